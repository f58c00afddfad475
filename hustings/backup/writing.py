"""Write a backup."""

import logging
import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from analytics.tagger.weights import weights_file
from hustings.backup import contents
from hustings.backup.contents import Manifest, TableEntry
from hustings.workspace import Workspace
from schema.catalog import read_catalog
from schema.database import Connection
from schema.errors import HustingsError
from schema.migration import stored_revision
from schema.progress import Progress, no_progress
from schema.views import load_views

log = logging.getLogger(__name__)

# One moment of the workspace, also while a run writes to it, and in words that any server reads the same way.
_SNAPSHOT = """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout TO 0;
               SET LOCAL DateStyle TO ISO; SET LOCAL extra_float_digits TO 3; SET LOCAL bytea_output TO hex"""
_BYTES_AT_ONCE = 2**20


def _write_table(conn: Connection, archive: ZipFile, table: str, columns: list[str]) -> TableEntry:
    listed = ", ".join(f'"{column}"' for column in columns)
    condition = f"NOT ({contents.LOCAL_STATE})" if table == "workspace_state" else "true"
    with archive.open(contents.table_member(table), "w", force_zip64=True) as member, conn.cursor() as cursor:
        waiting = bytearray()
        with cursor.copy(f"COPY (SELECT {listed} FROM {table} WHERE {condition}) TO STDOUT") as copy:
            for row in copy:
                waiting += row
                if len(waiting) >= _BYTES_AT_ONCE:
                    member.write(waiting)
                    waiting.clear()
        member.write(waiting)
        return TableEntry(columns=columns, rows=cursor.rowcount)


def _name_what_stays(conn: Connection, workspace: Workspace) -> None:
    ours = {*contents.own_tables(), *(view.name for view in load_views())}
    if theirs := sorted(read_catalog(conn).keys() - ours):
        log.warning("Tables and views that Hustings did not make are not in the backup: %s.", ", ".join(theirs))
    for name, source in workspace.settings.sources.items():
        if addresses := sorted(source.model_fields_set & contents.SOURCE_ADDRESSES):
            log.warning("After a restore, set these again for the source %s: %s.", name, ", ".join(addresses))


def _fill(archive: ZipFile, workspace: Workspace, progress: Progress) -> Manifest:
    weights, tables, entries = workspace.settings.tagger.weights, contents.own_tables(), {}
    if weights:
        for name in contents.TAGGER_FILES:
            archive.write(weights_file(weights).with_name(name), contents.tagger_member(name))
    with workspace.connect() as conn, conn.transaction():
        conn.execute(_SNAPSHOT)
        if not contents.has_data(conn):
            raise HustingsError(f"The workspace {workspace.home} is empty. Is HUSTINGS_HOME the one that you mean?")
        _name_what_stays(conn, workspace)
        for done, (table, columns) in enumerate(tables.items(), 1):
            entries[table] = _write_table(conn, archive, table, columns)
            progress("Backing up", done, len(tables))
        manifest = Manifest(
            format="hustings backup 1",
            program=version("hustings"),
            revision=stored_revision(conn) or "",
            tables=entries,
            settings=contents.portable_settings(workspace.settings),
            has_tagger=weights is not None,
        )
    archive.writestr(contents.MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


def write_backup(workspace: Workspace, path: Path, progress: Progress = no_progress) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise HustingsError(f"{path} exists, and a backup never replaces a file. Choose another name.")
    if not path.parent.is_dir():
        raise HustingsError(f"There is no folder {path.parent} to hold the backup.")
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                manifest = _fill(archive, workspace, progress)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return manifest
