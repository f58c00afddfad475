"""The read-only role, on a private server of its own, reached as `hustings status` says."""

import psycopg
import pytest

from hustings.settings import Settings
from hustings.status import describe
from hustings.workspace import Workspace, open_workspace
from schema.catalog import read_catalog
from schema.database import scalar


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    workspace = Workspace(Settings(home=tmp_path_factory.mktemp("private")))
    workspace.connect().close()
    yield workspace
    workspace.stop()


def connect_without_the_safety_catch(workspace):
    conn = psycopg.connect(describe(workspace)["postgres_url"], autocommit=True)
    conn.execute("SET default_transaction_read_only = off")
    assert scalar(conn, "SHOW transaction_read_only") == "off"
    return conn


def assert_reads_all_and_writes_none(conn):
    for name, relation in read_catalog(conn).items():
        conn.execute(f"SELECT * FROM {name} LIMIT 1")
        writes = "INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER"
        assert not scalar(conn, "SELECT has_table_privilege(%s, %s)", (name, writes))
        if not relation.is_view:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                conn.execute(f"DELETE FROM {name}")


def test_it_reads_every_table_and_view_and_writes_none(private):
    with connect_without_the_safety_catch(private) as conn:
        assert_reads_all_and_writes_none(conn)


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO counters VALUES ('x', 1)",
        "UPDATE entities SET label = 'x'",
        "WITH gone AS (DELETE FROM counters RETURNING *) SELECT * FROM gone",
        "TRUNCATE counters",
        "DROP VIEW wide_dqi",
        "ALTER TABLE counters ADD COLUMN x int",
        "COMMENT ON VIEW speeches IS 'x'",
        "CREATE TABLE x ()",
        "CREATE TABLE public.x ()",
        "CREATE TEMP TABLE x ()",
        "CREATE SCHEMA x",
        "CREATE DATABASE x",
        "CREATE ROLE x",
        "SET ROLE hustings",
        "SELECT * FROM counters FOR UPDATE",
        "DO 'BEGIN LOCK speech_records IN EXCLUSIVE MODE; END'",
        "SELECT lo_from_bytea(0, 'x')",
        "SELECT lo_creat(-1)",
        "SELECT pg_logical_emit_message(false, 'x', 'x')",
        "SELECT pg_try_advisory_lock(1, 1)",
    ],
)
def test_a_write_is_refused_for_want_of_privilege(private, statement):
    with connect_without_the_safety_catch(private) as conn, pytest.raises(psycopg.errors.InsufficientPrivilege):
        conn.execute(statement)


@pytest.mark.parametrize("change", [{"dbname": "postgres"}, {"dbname": "template1"}, {"password": "wrong"}])
def test_another_database_or_password_is_refused(private, change):
    with pytest.raises(psycopg.OperationalError, match=r"permission denied|password authentication failed"):
        psycopg.connect(describe(private)["postgres_url"], **change)


@pytest.mark.parametrize("change", ["PASSWORD 'mine'", "SET search_path TO public"])
def test_a_reader_who_changes_their_own_role_locks_nobody_out(private, change):
    with connect_without_the_safety_catch(private) as conn:
        conn.execute(f"ALTER ROLE CURRENT_USER {change}")
    with private.connect_reader() as conn:
        assert scalar(conn, "SELECT count(*) FROM speeches") == 0


def test_connection_details_survive_a_restart(private):
    names = ("host", "port", "database", "user", "password", "postgres_url", "neo4j_url", "neo4j_password")
    before = describe(private)
    assert private.stop() == ["postgres"]
    again = Workspace(Settings(home=private.home))
    stopped = describe(again)
    again.connect().close()
    for facts in (stopped, describe(again)):
        assert [facts[name] for name in names] == [before[name] for name in names]
    with psycopg.connect(before["postgres_url"]) as conn:
        assert scalar(conn, "SELECT count(*) FROM wide_speeches") == 0


def test_on_a_shared_server_it_reads_its_own_workspace_alone(graph, workspace, db, servers):
    with connect_without_the_safety_catch(workspace) as conn:
        assert_reads_all_and_writes_none(conn)
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            conn.execute(f"SELECT * FROM {servers.settings.database_schema}.speeches")


def test_the_password_shown_works_after_a_takeover(graph, workspace, db, monkeypatch, tmp_path):
    monkeypatch.setenv("HUSTINGS_WORKSPACE_ID", workspace.id)
    monkeypatch.setenv("HUSTINGS_HOME", str(tmp_path))
    with connect_without_the_safety_catch(open_workspace()) as conn:
        assert scalar(conn, "SELECT count(*) FROM speeches") == 0
