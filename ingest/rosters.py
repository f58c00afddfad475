"""Stores users' rosters. They take effect at the next publication."""

import json
from collections.abc import Iterable
from pathlib import Path

from ingest.changes import lock
from ingest.files import InputFile, refusing
from ingest.formats import recognise, roster_entries
from ingest.options import ReadOptions
from ingest.publication import ROSTER_CHANGED
from ingest.turn import RosterEntry
from schema.database import Connection, copy_rows, set_state

_COLUMNS = ("entry", "legislature", "name", "speaker_key", "party", "valid_from", "valid_to", "attributes")


def load_roster(conn: Connection, path: Path, options: ReadOptions) -> int:
    file = InputFile(path.resolve(), path.resolve())
    with refusing(file):
        return store_roster(conn, str(file), roster_entries(file, recognise(file, options), options))


def store_roster(conn: Connection, roster: str, entries: Iterable[RosterEntry]) -> int:
    """Replace the roster of that name; no entries remove it. Returns how many rows were written or removed."""
    rows = list(entries)
    with conn.transaction():
        lock(conn)
        query = f"SELECT {', '.join(_COLUMNS)} FROM roster_entries WHERE roster = %s ORDER BY entry"
        stored = conn.execute(query, (roster,)).fetchall()
        if stored == rows:
            return 0
        conn.execute("DELETE FROM roster_entries WHERE roster = %s", (roster,))
        copied = ((roster, *row[:-1], json.dumps(row.attributes)) for row in rows)
        copy_rows(conn, "roster_entries", ("roster", *_COLUMNS), copied)
        set_state(conn, ROSTER_CHANGED, True)
    return len(rows) or len(stored)
