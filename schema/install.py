"""Bring a workspace's Postgres schema to this program's version, in one transaction."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import psycopg
from psycopg import sql

from schema.database import Connection, get_state, scalar, set_state
from schema.errors import HustingsError
from schema.locks import become_writer
from schema.views import FOLDER as VIEWS
from schema.views import install_views

if TYPE_CHECKING:
    from schema.migration import Migration

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parent / "migrations"
_OLDEST_POSTGRES = 15


def _fingerprint() -> str:
    """Tells whether the database is current without importing Alembic, which would slow every command."""
    digest = hashlib.sha256()
    for path in [*sorted(MIGRATIONS.glob("versions/*.py")), *sorted(VIEWS.glob("*.sql"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _is_current(conn: Connection, schema_name: str, workspace_id: str) -> bool:
    """Refuses a schema that holds anybody else's tables."""
    relations = {
        name
        for (name,) in conn.execute(
            "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = %s",
            (schema_name,),
        )
    }
    if not relations:
        return False
    advice = "Set HUSTINGS_DATABASE_SCHEMA to a name that is not in use"
    owner = None
    if {"workspace_state", "alembic_version"} <= relations:
        with suppress(psycopg.errors.UndefinedColumn, psycopg.errors.UndefinedTable, psycopg.DataError):
            owner = get_state(conn, "workspace_id")
    if owner is None:
        raise HustingsError(f"The Postgres schema {schema_name} holds tables that are not Hustings'. {advice}.")
    if owner != workspace_id:
        raise HustingsError(
            f"The Postgres schema {schema_name} belongs to another workspace. {advice}, "
            f"or, to take it over from a workspace whose folder is gone, set HUSTINGS_WORKSPACE_ID={owner}."
        )
    return bool(get_state(conn, "schema") == _fingerprint())


def _refuse_unfit_server(conn: Connection) -> None:
    if conn.info.server_version < _OLDEST_POSTGRES * 10_000:
        raise HustingsError(f"Hustings needs PostgreSQL {_OLDEST_POSTGRES} or newer. Check HUSTINGS_DATABASE_URL.")
    # In SQL_ASCII, Postgres would count offsets in bytes, and quote the wrong words.
    if (encoding := conn.info.parameter_status("server_encoding")) != "UTF8":
        raise HustingsError(
            f"The database {conn.info.dbname} stores text as {encoding}, and Hustings needs UTF8. "
            "Make one with CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0."
        )


def complete(migration: Migration, workspace_id: str) -> None:
    """Apply the remaining revisions and the views, and sign the schema."""
    from importlib.metadata import version

    migration.upgrade(migration.head)
    install_views(migration.conn)
    for key, value in {"workspace_id": workspace_id, "schema": _fingerprint(), "program": version("hustings")}.items():
        set_state(migration.conn, key, value)


def _upgrade(conninfo: str, schema_name: str, workspace_id: str) -> None:
    from schema.migration import migrating, stored_revision

    with migrating(conninfo, schema_name, MIGRATIONS) as migration:
        conn = migration.conn
        if _is_current(conn, schema_name, workspace_id):
            return
        if not scalar(conn, "SELECT true FROM pg_namespace WHERE nspname = %s", (schema_name,)):
            conn.execute(sql.SQL("CREATE SCHEMA {}").format(sql.Identifier(schema_name)))
        if revision := stored_revision(conn):
            migration.refuse_newer("This workspace", revision, get_state(conn, "program"))
            if revision != migration.head:
                become_writer(conn, lambda: log.info("Waiting for a run to finish before upgrading the database."))
        complete(migration, workspace_id)


def ensure_schema(conn: Connection, conninfo: str, schema_name: str, workspace_id: str) -> None:
    """Create or upgrade the schema if `conn` finds it out of date."""
    _refuse_unfit_server(conn)
    try:
        if not _is_current(conn, schema_name, workspace_id):
            _upgrade(conninfo, schema_name, workspace_id)
    except psycopg.errors.InsufficientPrivilege as error:
        raise HustingsError(
            f"{conn.info.user} may not create or change the Postgres schema {schema_name}: {error}. Ask for CREATE "
            "on the database, or for an empty schema of your own and name it in HUSTINGS_DATABASE_SCHEMA."
        ) from None
