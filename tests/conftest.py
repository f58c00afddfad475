"""Real servers, started once for the whole run, and an empty workspace on them for each test that asks."""

import itertools
import json
import os
import subprocess
import sys

import pytest
from hypothesis import settings as hypothesis_settings

from hustings.settings import Settings
from hustings.workspace import Workspace, open_workspace

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
hypothesis_settings.load_profile("seeded")

# The tests must never reach the workspace or servers of whoever runs them.
for _name in [name for name in os.environ if name.startswith("HUSTINGS_") and name != "HUSTINGS_CACHE"]:
    del os.environ[_name]

_schema_numbers = itertools.count()


@pytest.fixture(scope="session", autouse=True)
def _default_home(tmp_path_factory):
    os.environ["HUSTINGS_HOME"] = str(tmp_path_factory.mktemp("default-home"))


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """The workspace whose private Postgres and Neo4j the other workspaces borrow."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("HUSTINGS_") and name != "HUSTINGS_CACHE"]:
            patch.delenv(name)
        host = Workspace(Settings(home=tmp_path_factory.mktemp("servers")))
    with host.connect() as conn:  # syncing the files of hundreds of schemas takes a minute, and no test cuts the power
        conn.execute("ALTER SYSTEM SET fsync = off")
        conn.execute("SELECT pg_reload_conf()")
    yield host
    host.stop()


@pytest.fixture(scope="session")
def cache(servers):
    return servers.cache


@pytest.fixture(scope="session")
def new_workspace(servers, tmp_path_factory):
    """Make the environment of an empty workspace on the shared servers; for fixtures of any scope."""

    def make():
        servers.connect().close()
        return {
            "HUSTINGS_HOME": str(tmp_path_factory.mktemp("workspace")),
            "HUSTINGS_DATABASE_URL": servers.database_url,
            "HUSTINGS_DATABASE_SCHEMA": f"test_{next(_schema_numbers)}",
            "HUSTINGS_NEO4J_URL": servers.neo4j_url,
        }

    return make


@pytest.fixture
def workspace(new_workspace, monkeypatch):
    """An empty workspace, which is also the one that `open_workspace` and commands find."""
    for name, value in new_workspace().items():
        monkeypatch.setenv(name, value)
    return open_workspace()


@pytest.fixture
def db(workspace):
    with workspace.connect() as conn:
        yield conn


@pytest.fixture(scope="session")
def wipe_graph(servers):
    def wipe():
        with servers.graph() as store:
            store.driver.execute_query("MATCH (n) DETACH DELETE n", database_=store.database)

    return wipe


@pytest.fixture
def graph(wipe_graph, workspace):
    """An empty Neo4j. A test that runs the whole pipeline needs this too, since a graph has one owner."""
    wipe_graph()
    with workspace.graph() as store:
        yield store


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process, which is quick. The result has `code`, `out`, `err` and `rows()` for JSON."""
    from hustings.cli import main

    def run(*arguments, check=True):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["hustings", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_info:
            main()
        result = Result(exit_info.value.code or 0, *capsys.readouterr())
        assert not check or result.code == 0, result.err
        return result

    return run


@pytest.fixture(scope="session")
def command():
    """Run a command as a process of its own, as a user does."""

    def run(*arguments, env=None, check=True):
        line = [sys.executable, "-m", "hustings", *map(str, arguments)]
        done = subprocess.run(line, capture_output=True, text=True, env=os.environ | (env or {}))
        assert not check or done.returncode == 0, done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    return run


class Result:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err

    def rows(self):
        return json.loads(self.out)
