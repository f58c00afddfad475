"""HUSTINGS_DATABASE_URL and HUSTINGS_NEO4J_URL, on servers that others use too."""

import socket

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from hustings.servers.process import LOOPBACK
from hustings.workspace import open_workspace
from schema.database import scalar
from schema.errors import HustingsError


@pytest.fixture
def admin(servers):
    with servers.connect() as conn:
        yield conn


@pytest.mark.parametrize("theirs", [["speeches"], ["workspace_state", "alembic_version"]])
def test_a_schema_with_other_peoples_tables_is_refused_untouched(workspace, admin, theirs):
    name = workspace.settings.database_schema
    admin.execute(f"CREATE SCHEMA {name}")
    for table in theirs:
        admin.execute(f"CREATE TABLE {name}.{table} AS SELECT 1 AS theirs")
    with pytest.raises(HustingsError, match="not Hustings'"):
        workspace.connect()
    assert scalar(admin, "SELECT count(*) FROM pg_class WHERE relnamespace = %s::regnamespace", (name,)) == len(theirs)


def test_a_second_workspace_is_refused_the_schema_unless_it_takes_over(workspace, db, monkeypatch, tmp_path):
    monkeypatch.setenv("HUSTINGS_HOME", str(tmp_path))
    with pytest.raises(HustingsError, match=f"another workspace.*HUSTINGS_WORKSPACE_ID={workspace.id}"):
        open_workspace().connect()
    monkeypatch.setenv("HUSTINGS_WORKSPACE_ID", workspace.id)
    open_workspace().connect().close()


def test_an_account_without_privileges_works_beside_tables_with_our_names(workspace, admin, monkeypatch):
    admin.execute("CREATE ROLE guest LOGIN PASSWORD 'p@ss/word'; ALTER ROLE guest SET statement_timeout TO '1min'")
    admin.execute("CREATE DATABASE department")
    port = admin.info.port
    monkeypatch.setenv(
        "HUSTINGS_DATABASE_URL", f"postgresql+psycopg://guest:p%40ss%2Fword@{LOOPBACK}:{port}/department"
    )
    with pytest.raises(HustingsError, match="Ask for CREATE"):
        open_workspace().connect()
    with psycopg.connect(make_conninfo(workspace.database_url, dbname="department"), autocommit=True) as theirs:
        theirs.execute("GRANT CREATE ON DATABASE department TO guest")
        for table in ("speeches", "speech_records", "alembic_version"):
            theirs.execute(f"CREATE TABLE {table} AS SELECT 'theirs' AS version_num; GRANT ALL ON {table} TO guest")
        with open_workspace().connect_writer() as conn:
            assert scalar(conn, "SELECT count(*) FROM speeches") == 0
            assert scalar(conn, "SHOW statement_timeout") == "0"
        everything = "TABLE speeches UNION ALL TABLE speech_records UNION ALL TABLE alembic_version"
        assert theirs.execute(everything).fetchall() == [("theirs",)] * 3
    assert not (workspace.home / "postgres").exists()


def test_a_database_that_would_count_offsets_in_bytes_is_refused(workspace, admin, monkeypatch):
    admin.execute("CREATE DATABASE bytes ENCODING SQL_ASCII LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0")
    monkeypatch.setenv("HUSTINGS_DATABASE_URL", make_conninfo(workspace.database_url, dbname="bytes"))
    with pytest.raises(HustingsError, match="needs UTF8"):
        open_workspace().connect()


@pytest.mark.parametrize("password", ["hunter2", "hunter/2", "x@hunter2", "hunter#2", "hunter?2", "hunter%2"])
@pytest.mark.parametrize(
    ("variable", "scheme", "query"),
    [("HUSTINGS_DATABASE_URL", "postgresql", "sql"), ("HUSTINGS_NEO4J_URL", "bolt", "cypher")],
)
def test_an_error_never_quotes_a_password(shared_env, cli, monkeypatch, variable, scheme, query, password):
    with socket.socket() as closed:  # ours, and listened on by nobody
        closed.bind((LOOPBACK, 0))
        for name, value in shared_env.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv(variable, f"{scheme}://{LOOPBACK}:{password}@{LOOPBACK}:{closed.getsockname()[1]}/name")
        result = cli(query, "SELECT 1", check=False)
    assert result.code == 1
    assert "HUSTINGS_" in result.err
    assert "hunter" not in result.out + result.err


@pytest.fixture(scope="module")
def shared_env(new_workspace):
    return new_workspace()
