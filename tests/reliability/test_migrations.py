"""The revisions against the declared tables, and later revisions on a database with speeches in it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy
from sqlalchemy.dialects import postgresql

from ingest.loader import load_paths
from ingest.publication import publish_speeches
from schema import install
from schema import tables as declared  # noqa: F401
from schema.base import metadata
from schema.database import scalar, set_state
from schema.errors import HustingsError
from tests.reliability.corpus import tables, write_edition
from tests.reliability.trial import eventually

ADD = ["ALTER TABLE speech_texts ADD size integer", "UPDATE speech_texts SET size = length(text)"]


@pytest.fixture
def before(db, tmp_path):
    load_paths(db, [write_edition(tmp_path / "speeches.csv", 1)])
    with db.transaction():
        publish_speeches(db)
    return tables(db)


def definitions(conn):
    """Of the tables in the current schema, as Postgres words them."""
    query = """
        WITH own AS (SELECT oid, relname FROM pg_class WHERE relkind = 'r' AND relname <> 'alembic_version'
                     AND relnamespace = current_schema()::regnamespace)
        SELECT relname, concat_ws(' ', attname, format_type(atttypid, atttypmod), attnotnull, attcollation,
                                  pg_get_expr(adbin, adrelid), col_description(own.oid, attnum))
        FROM own JOIN pg_attribute ON attrelid = own.oid AND attnum > 0 AND NOT attisdropped
        LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
        UNION SELECT relname, obj_description(oid) FROM own
        UNION SELECT relname, conname || pg_get_constraintdef(c.oid) FROM own JOIN pg_constraint c ON conrelid = own.oid
        UNION SELECT relname, pg_get_indexdef(indexrelid, 0, true) FROM own JOIN pg_index ON indrelid = own.oid"""
    return set(conn.execute(query))


def test_the_revisions_make_the_declared_tables(db):
    migrated = definitions(db)
    statements = []
    metadata.create_all(sqlalchemy.create_mock_engine("postgresql://", lambda ddl, _: statements.append(ddl)))
    with db.transaction(force_rollback=True):
        db.execute("CREATE SCHEMA declared; SET LOCAL search_path TO declared")
        for statement in statements:
            db.execute(str(statement.compile(dialect=postgresql.dialect(paramstyle="named"))))
        assert migrated == definitions(db)
    assert {table for table, _ in migrated} == set(metadata.tables)


def test_all_revisions_apply_or_none(workspace, db, before, add_revision):
    add_revision(*ADD)
    failing = add_revision("DELETE FROM loaded_speeches", "SELECT 1 / 0")
    with pytest.raises(HustingsError, match="nothing was changed: division by zero"):
        workspace.connect()
    assert tables(db) == before

    failing.unlink()
    db.execute("CREATE VIEW my_speeches AS SELECT text FROM speeches")
    workspace.connect().close()
    assert scalar(db, "SELECT count(*) FROM speech_texts WHERE size = length(text)") == 18
    assert scalar(db, "SELECT count(*) FROM my_speeches") == 18
    assert tables(db, but=["size"]) | {"workspace_state": []} == before | {"workspace_state": []}


def test_an_upgrade_waits_for_a_run(workspace, db, before, add_revision, monkeypatch):
    said = []
    monkeypatch.setattr(install.log, "info", said.append)
    with ThreadPoolExecutor() as threads, workspace.connect_writer():
        add_revision(*ADD)
        upgrade = threads.submit(lambda: workspace.connect().close())
        eventually(lambda: said)
        assert tables(db) == before
    upgrade.result()
    assert scalar(db, "SELECT count(size) FROM speech_texts") == 18


@pytest.mark.parametrize("newer", ["revision", "program"])
def test_a_newer_database_is_refused_untouched(workspace, db, before, cli, newer):
    set_state(db, "schema", "a later one's")
    if newer == "revision":
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    else:
        set_state(db, "program", "99.0")
    untouched = tables(db)
    assert "newer Hustings" in cli("sql", "SELECT 1", check=False).err
    assert tables(db) == untouched


def test_statements_of_the_first_revision_are_kept_and_read_again(workspace, db, graph, cli, tmp_path):
    (tmp_path / "one.csv").write_text("id,text\n1,We must help the towns that lack nurses.\n")
    cli("run", tmp_path / "one.csv")
    db.execute(
        """ALTER TABLE statement_records DROP restrictive CASCADE; UPDATE alembic_version SET version_num = '0001';
           UPDATE models SET fingerprint = 'older rules' WHERE kind = 'statements'"""
    )
    set_state(db, "schema", "an earlier one's")
    workspace.connect().close()
    query = "SELECT restrictive FROM statements WHERE verb = 'lack'"
    assert db.execute(query).fetchall() == [(False,)]
    cli("run")
    assert db.execute(query).fetchall() == [(True,)]
