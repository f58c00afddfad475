"""Bring a workspace's Postgres schema to this program's version, in one transaction."""

import hashlib
from pathlib import Path

import psycopg
from psycopg import sql

from schema.database import Connection, get_state, scalar, set_state
from schema.errors import HustingsError
from schema.views import FOLDER as VIEWS
from schema.views import install_views

MIGRATIONS = Path(__file__).parent / "migrations"


def _fingerprint() -> str:
    """Tells whether the database is current without importing Alembic, which would slow every command."""
    digest = hashlib.sha256()
    for path in sorted([*MIGRATIONS.glob("versions/*.py"), *VIEWS.glob("*.sql")]):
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
    owner = get_state(conn, "workspace_id") if {"workspace_state", "alembic_version"} <= relations else None
    if owner is None:
        raise HustingsError(f"The Postgres schema {schema_name} holds tables that are not Hustings'. {advice}.")
    if owner != workspace_id:
        raise HustingsError(
            f"The Postgres schema {schema_name} belongs to another workspace. {advice}, "
            f"or, to take it over from a workspace whose folder is gone, set HUSTINGS_WORKSPACE_ID={owner}."
        )
    return bool(get_state(conn, "schema") == _fingerprint())


def ensure_schema(conn: Connection, conninfo: str, schema_name: str, workspace_id: str) -> bool:
    """Create or upgrade the schema if `conn` finds it out of date. Returns whether it did."""
    if _is_current(conn, schema_name, workspace_id):
        return False

    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory
    from sqlalchemy import NullPool, create_engine

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known_revisions = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    raw = psycopg.connect(conninfo)
    with create_engine("postgresql+psycopg://", creator=lambda: raw, poolclass=NullPool).begin() as transaction:
        raw.execute(sql.SQL("SET search_path TO {}").format(sql.Identifier(schema_name)))
        raw.execute("SELECT pg_advisory_xact_lock(hashtext('hustings schema'), hashtext(%s))", (schema_name,))
        if _is_current(raw, schema_name, workspace_id):
            return False
        if not scalar(raw, "SELECT true FROM pg_namespace WHERE nspname = %s", (schema_name,)):
            raw.execute(sql.SQL("CREATE SCHEMA {}").format(sql.Identifier(schema_name)))
        if scalar(raw, "SELECT to_regclass('alembic_version')"):
            revision = scalar(raw, "SELECT version_num FROM alembic_version")
            if revision not in known_revisions:
                raise HustingsError(
                    f"This workspace was written by a newer Hustings (schema revision {revision}) "
                    "and has been left untouched. Upgrade Hustings to open it."
                )
        config.attributes["connection"] = transaction
        command.upgrade(config, "head")
        install_views(raw)
        set_state(raw, "workspace_id", workspace_id)
        set_state(raw, "schema", _fingerprint())
    return True
