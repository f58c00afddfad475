"""Restore a backup into an empty workspace, in one transaction."""

import logging
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
import tomlkit
from psycopg import sql

from analytics.tagger.weights import load_weights
from hustings.backup import contents
from hustings.backup.archive import Archive
from hustings.servers.record import write_private
from hustings.settings import SETTINGS_FILE
from hustings.workspace import Workspace
from schema import install
from schema.catalog import read_catalog
from schema.database import Connection
from schema.errors import HustingsError
from schema.migration import Migration, migrating
from schema.progress import Progress, no_progress
from schema.views import load_views

log = logging.getLogger(__name__)

# How to drop, and then make again, each index and foreign key: far quicker than keeping them up row by row.
_DEFERRED = """
    WITH restored AS (SELECT quote_ident(name)::regclass AS id FROM unnest(%s::text[]) name)
    SELECT 1, format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index JOIN restored ON id = indrelid WHERE NOT indisunique
    UNION ALL
    SELECT 2, format('ALTER TABLE %%s DROP CONSTRAINT %%I', id, conname),
           format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', id, conname, pg_get_constraintdef(oid))
    FROM pg_constraint JOIN restored ON id = conrelid WHERE contype = 'f' ORDER BY 1, 2"""


def _make_tables(migration: Migration, archive: Archive) -> None:
    """Replace the empty tables with those of the backup's revision, so that its rows migrate as a database's do."""
    conn, manifest = migration.conn, archive.manifest
    try:
        conn.execute(f"DROP VIEW {', '.join(view.name for view in load_views())}")
        conn.execute(f"DROP TABLE alembic_version, {', '.join(contents.own_tables())}")
    except psycopg.errors.DependentObjectsStillExist as error:
        raise HustingsError(
            f"Objects of yours are built on this workspace: {error.diag.message_detail}. Restore into a new one."
        ) from None
    theirs = read_catalog(conn)
    migration.upgrade(manifest.revision)
    made = {
        name: sorted(c.name for c in table.columns) for name, table in read_catalog(conn).items() if name not in theirs
    }
    if made != {name: sorted(table.columns) for name, table in manifest.tables.items()}:
        raise archive.refusal(f"its tables are not those of schema revision {manifest.revision}")


def _load_table(conn: Connection, archive: Archive, name: str) -> None:
    table = archive.manifest.tables[name]
    columns = sql.SQL(", ").join(map(sql.Identifier, table.columns))
    with conn.cursor() as cursor:
        with cursor.copy(sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(name), columns)) as copy:
            for chunk in archive.read(contents.table_member(name)):
                copy.write(chunk)
        if cursor.rowcount != table.rows:
            raise archive.refusal(f"the table {name} has {cursor.rowcount:,} of its {table.rows:,} rows")
    conn.execute(sql.SQL("ANALYZE {}").format(sql.Identifier(name)))


@contextmanager
def without_indexes(conn: Connection, tables: list[str], progress: Progress = no_progress) -> Iterator[None]:
    """For filling tables within a transaction, whose rollback restores them after a failure."""
    deferred = conn.execute(_DEFERRED, (tables,)).fetchall()
    for _, drop, _ in deferred:
        conn.execute(drop)
    yield
    for done, (_, _, make) in enumerate(deferred, 1):
        conn.execute(make)
        progress("Indexing", done, len(deferred))


def _load_tables(conn: Connection, archive: Archive, progress: Progress) -> None:
    names = list(archive.manifest.tables)
    try:
        with without_indexes(conn, names, progress):
            for done, name in enumerate(names, 1):
                _load_table(conn, archive, name)
                progress("Restoring", done, len(names))
    except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.SyntaxError) as error:
        raise archive.refusal(f"its rows do not fit ({error.diag.message_primary})") from None
    conn.execute(f"DELETE FROM workspace_state WHERE {contents.LOCAL_STATE}")


def _unpack_tagger(archive: Archive, folder: Path) -> None:
    folder.mkdir()
    for name in contents.TAGGER_FILES:
        with (folder / name).open("wb") as file:
            file.writelines(archive.read(contents.tagger_member(name)))
    load_weights(folder)


def _write_settings(path: Path, restored: dict[str, Any]) -> None:
    """The backup's settings replace those that decide results. This machine's own stay, with their comments."""
    document: Any = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    for name in ("narratives", "dqi"):
        document.pop(name, None)
    for name in ("weights", "precision"):
        document.get("tagger", {}).pop(name, None)
    for section, values in restored.items():
        if values:
            document[section] = dict(document.get(section, {})) | values
    write_private(path, tomlkit.dumps(document))


def _refuse_data(conn: Connection, workspace: Workspace) -> None:
    if contents.has_data(conn):
        raise HustingsError(
            f"The workspace {workspace.home} has data, which a restore never overwrites. Set HUSTINGS_HOME to a new "
            "folder and, on a shared server, HUSTINGS_DATABASE_SCHEMA to a new name."
        )


def restore_backup(workspace: Workspace, path: Path, progress: Progress = no_progress) -> contents.Manifest:
    with closing(Archive(path)) as archive, workspace.connect_writer() as writer, ExitStack() as on_failure:
        _refuse_data(writer, workspace)
        manifest = archive.manifest
        with migrating(workspace.database_url, workspace.settings.database_schema, install.MIGRATIONS) as migration:
            migration.refuse_newer(str(path), manifest.revision, manifest.program)
            settings = archive.settings()
            if manifest.has_tagger:
                folder = workspace.home / f"tagger-{secrets.token_hex(4)}"
                on_failure.callback(shutil.rmtree, folder, ignore_errors=True)
                _unpack_tagger(archive, folder)
                settings["tagger"]["weights"] = folder.name
            _make_tables(migration, archive)
            _load_tables(migration.conn, archive, progress)
            install.complete(migration, workspace.id)
            # Before the commit: data without its settings would be worked out anew, and refuse a second restore.
            _write_settings(workspace.home / SETTINGS_FILE, settings)
            on_failure.pop_all()
    for name, source in settings["sources"].items():
        log.info("The source %s (%s) will be read by the next run.", name, source.get("path", source["kind"]))
    return manifest
