"""Alembic's revisions, applied in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from packaging.version import Version
from psycopg import sql

from schema.database import Connection, scalar
from schema.errors import HustingsError


def stored_revision(conn: Connection) -> str | None:
    is_installed = scalar(conn, "SELECT to_regclass('alembic_version')")
    return scalar(conn, "SELECT version_num FROM alembic_version") if is_installed else None


class Migration:
    def __init__(self, conn: Connection, transaction: sqlalchemy.Connection, folder: Path) -> None:
        self.conn = conn
        self._config = Config(attributes={"connection": transaction})
        self._config.set_main_option("script_location", str(folder).replace("%", "%%"))
        self._revisions = [script.revision for script in ScriptDirectory.from_config(self._config).walk_revisions()]
        self.head = self._revisions[0]

    def refuse_newer(self, what: str, revision: str | None, program: str | None) -> None:
        """A later release may change views or the meaning of rows without a revision, so its version counts too."""
        is_unknown = revision is not None and revision not in self._revisions
        if is_unknown or Version(program or "0") > Version(version("hustings")):
            raise HustingsError(
                f"{what} was written by a newer Hustings (version {program}, schema revision {revision}) "
                "and has been left untouched. Upgrade Hustings to open it."
            )

    def upgrade(self, revision: str) -> None:
        try:
            command.upgrade(self._config, revision)
        except sqlalchemy.exc.DBAPIError as error:
            raise HustingsError(
                f"Upgrading the database to schema revision {revision} failed, and nothing was changed: {error.orig}"
            ) from error


@contextmanager
def migrating(conninfo: str, schema_name: str, folder: Path) -> Iterator[Migration]:
    """One transaction, on a connection of its own. Others that would change the schema wait for it."""
    with psycopg.connect(conninfo, client_encoding="utf8", connect_timeout=15) as conn:
        engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: conn, poolclass=sqlalchemy.NullPool)
        with engine.begin() as transaction:
            conn.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET statement_timeout TO 0")
            conn.execute(sql.SQL("SET search_path TO {}").format(sql.Identifier(schema_name)))
            conn.execute("SELECT pg_advisory_xact_lock(hashtext('hustings schema'), hashtext(%s))", (schema_name,))
            yield Migration(conn, transaction, folder)
