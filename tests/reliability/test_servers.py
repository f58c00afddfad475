"""The private servers' lives. Every process that these tests signal, they started."""

import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import neo4j
import psutil
import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from hustings.servers import postgres, process, programs
from hustings.servers.process import LOOPBACK, Daemon
from hustings.servers.record import ServerRecord
from hustings.status import describe
from schema.database import get_state, scalar, set_state
from schema.errors import HustingsError
from tests.reliability.corpus import write_edition
from tests.reliability.trial import eventually, living_members


@pytest.fixture
def bystander(tmp_path):
    sleeper = subprocess.Popen(["sleep", "600"], cwd=tmp_path)
    yield sleeper
    assert sleeper.poll() is None
    sleeper.kill()
    sleeper.wait()


@pytest.fixture(scope="module")
def lasting(open_private, tmp_path_factory):
    workspace = open_private(tmp_path_factory.mktemp("lasting") / "a home's name")
    try:
        with workspace.connect() as conn:
            set_state(conn, "note", "kept")
        yield workspace
    finally:
        workspace.stop()


def note(workspace):
    with workspace.connect() as conn:
        return get_state(conn, "note")


def test_commands_start_one_server_together_beside_another_workspaces(private, open_private, lasting, command):
    env = {"HUSTINGS_HOME": str(private.home)}
    shutil.rmtree(private.home)
    query = "SELECT pg_postmaster_start_time()::text"
    with ThreadPoolExecutor() as threads:
        assert len(set(threads.map(lambda _: command("sql", query, env=env).out, range(2)))) == 1
    server = private.postgres.daemon.find()
    family = [server, *server.children()]
    private = open_private(private.home)
    assert (note(private), note(lasting)) == (None, "kept")
    assert command("down", env=env).err == "Stopped postgres.\n"
    assert all(map(process._has_ended, family))
    assert describe(private)["postgres"].startswith("stopped")
    assert private.stop() == []
    assert lasting.postgres.daemon.find()


def test_a_wrong_password_is_refused(lasting, servers):
    note(lasting)
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(make_conninfo(lasting.database_url, password="wrong"))
    with servers.graph():
        address = f"bolt://{LOOPBACK}:{servers.record.ports['neo4j']}"
    for auth in (("neo4j", "neo4j"), None):
        with neo4j.GraphDatabase.driver(address, auth=auth) as driver, pytest.raises(neo4j.exceptions.AuthError):
            driver.verify_connectivity()
    with servers.graph():  # a success also resets Neo4j's count of failures
        pass


def test_secrets_are_for_the_owner_alone(lasting, open_private):
    record = ServerRecord.path(lasting.home)
    for path in (
        lasting.home,
        record,
        lasting.home / "hustings.toml",
        lasting.home / "postgres",
        lasting.home / "logs",
    ):
        assert not path.stat().st_mode & 0o077, path
    record.chmod(0o644)
    open_private(lasting.home)
    assert not record.stat().st_mode & 0o077


def test_a_lost_or_foreign_record_is_reported_at_once(lasting, open_private):
    path, kept = ServerRecord.path(lasting.home), ServerRecord.path(lasting.home).read_text()
    try:
        path.write_text(kept.replace(lasting.record.postgres_password, "another"))
        with pytest.raises(HustingsError, match="refuses the password"):
            open_private(lasting.home).connect()
        path.write_text(kept[:-3])
        with pytest.raises(HustingsError, match="damaged") as error:
            open_private(lasting.home)
        assert lasting.record.neo4j_password[:8] not in str(error.value)
        path.unlink()
        with pytest.raises(HustingsError, match=r"no servers\.json"):
            open_private(lasting.home)
    finally:
        path.write_text(kept)


def test_a_stale_pid_file_gets_nobody_killed(lasting, bystander):
    lasting.stop()
    started = Daemon._started(psutil.Process(bystander.pid))
    pid_file = lasting.home / "run" / "postgres.pid"
    for stale in ("", "rubbish", f"{bystander.pid} 1.0 {lasting.home}", f"{bystander.pid} {started} {lasting.home}"):
        pid_file.write_text(stale)
        assert lasting.stop() == []
    (lasting.home / "postgres" / "postmaster.pid").write_text("")
    assert note(lasting) == "kept"


def test_a_copy_of_a_running_workspace_leaves_the_original_alone(lasting, open_private, tmp_path):
    note(lasting)
    original = lasting.postgres.daemon.find()
    shutil.copytree(lasting.home, tmp_path / "copy", ignore=shutil.ignore_patterns("postgres"))
    assert open_private(tmp_path / "copy").stop() == []
    assert lasting.postgres.daemon.find() == original


def test_a_moved_workspace_opens(lasting, open_private, tmp_path):
    note(lasting)
    moved = open_private(lasting.home.rename(tmp_path / "moved"))
    try:
        assert moved.stop() == ["postgres"]
        assert note(moved) == "kept"
    finally:
        moved.stop()
        moved.home.rename(lasting.home)


def test_postgres_starts_after_a_kill_that_leaves_a_busy_backend(lasting):
    with lasting.connect() as conn:
        backend = psutil.Process(conn.info.backend_pid)
        backend.suspend()  # as one in a long query is, it is deaf to the postmaster's death
        lasting.postgres.daemon.find().kill()
        assert note(lasting) == "kept"
        assert process._has_ended(backend)
        conn.close()


def test_a_server_whose_pid_file_is_lost_is_replaced(lasting):
    note(lasting)
    lost, port = lasting.postgres.daemon.find(), lasting.record.ports["postgres"]
    (lasting.home / "run" / "postgres.pid").unlink()
    assert note(lasting) == "kept"
    assert process._has_ended(lost)
    assert lasting.record.ports["postgres"] == port


def test_a_server_that_runs_out_of_sight_is_not_started_twice(lasting, monkeypatch):
    lasting.stop()
    monkeypatch.setattr(process, "_SECONDS_TO_LET_GO", 0.2)
    with (lasting.home / "run" / "postgres.lock").open("ab") as lock:
        assert process.try_lock(lock)
        with pytest.raises(HustingsError, match="another machine or container"):
            lasting.connect()


def test_a_taken_port_is_left_to_its_taker(lasting, open_private):
    lasting.stop()
    opened_earlier, port = open_private(lasting.home), lasting.record.ports["postgres"]
    with socket.create_server((LOOPBACK, port)):
        assert note(lasting) == note(opened_earlier) == "kept"
        assert describe(lasting)["port"] != str(port)


_DIES_BEFORE_RECORDING = """
import os, sys, pathlib
from hustings.servers.process import Daemon
def die(path, text, **_):
    print(text.split()[0], flush=True)
    os.kill(os.getpid(), 9)
pathlib.Path.write_text = die
Daemon("server", pathlib.Path(sys.argv[1])).start(["/bin/sh", "-c", "touch ran; sleep 30"], cwd=sys.argv[1])
"""


def test_a_server_never_runs_unrecorded(tmp_path):
    starter = subprocess.run([sys.executable, "-c", _DIES_BEFORE_RECORDING, tmp_path], capture_output=True, text=True)
    assert (starter.returncode, starter.stdout.strip().isdigit()) == (-signal.SIGKILL, True)
    Daemon("server", tmp_path).clear_remains()
    assert not (tmp_path / "ran").exists()


def test_a_workspace_keeps_the_versions_that_it_began_with(private, open_private, monkeypatch):
    path = ServerRecord.path(private.home)
    path.write_text(path.read_text().replace(f'"{private.record.postgres_version}"', '"17"'))

    def refuse(cache, version):
        raise HustingsError(f"asked for {version}")

    monkeypatch.setattr(postgres, "postgres_programs", refuse)
    with pytest.raises(HustingsError, match="asked for 17"):
        open_private(private.home).connect()


def test_an_installation_cut_short_is_done_again(tmp_path):
    def cut_short(folder):
        folder.mkdir()
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        programs.install_once(tmp_path / "program", "it", cut_short)
    programs.install_once(tmp_path / "program", "it", Path.mkdir)
    assert not (programs.install_once(tmp_path / "program", "it", cut_short) / "half").exists()


def test_postgres_finishes_when_neo4j_cannot_be_installed(workspace, db, cli, monkeypatch, tmp_path):
    def no_network(*_):
        raise HustingsError("Could not install Java.")

    monkeypatch.delenv("HUSTINGS_NEO4J_URL")
    monkeypatch.setattr("hustings.servers.neo4j.java_prefix", no_network)
    result = cli("run", write_edition(tmp_path / "speeches.csv", 1), check=False)
    assert (result.code, result.err.splitlines()[-1]) == (1, "Error: Could not install Java.")
    assert scalar(db, "SELECT count(*) FROM narratives") > 0
    assert cli("status", "--format", "json").rows()[0]["graph"].startswith("behind")


@pytest.mark.long
def test_neo4j_starts_after_a_kill_during_its_first_start(private):
    private.launch(private.neo4j)
    eventually(lambda: any((private.home / "neo4j" / "data" / "databases" / "system").glob("neostore*")), 300)
    private.neo4j.daemon.find().kill()
    with private.graph() as store:
        assert store.driver.execute_query("RETURN 1").records[0][0] == 1


@pytest.mark.long
def test_up_listens_on_loopback_alone_and_down_leaves_nothing(private, command):
    env = {"HUSTINGS_HOME": str(private.home)}
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda _: command("up", env=env), range(2)))
    daemons = (private.postgres.daemon, private.neo4j.daemon, private.dagster.daemon, private.dagster.scheduler)
    sessions = [daemon.find().pid for daemon in daemons]
    eventually(lambda: private.dagster.scheduler.find().children(), 300)
    addresses = []
    for member in (member for session in sessions for member in living_members(session)):
        with suppress(psutil.NoSuchProcess):
            addresses += [c.laddr.ip for c in member.net_connections() if c.status == psutil.CONN_LISTEN]
    assert [address.removeprefix("::ffff:") for address in addresses] == [LOOPBACK] * 3
    command("down", env=env)
    for other in psutil.process_iter(["cwd"]):
        assert not (other.info["cwd"] or "").startswith(str(private.home)), other.cmdline()
