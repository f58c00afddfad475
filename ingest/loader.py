"""Loads documents: each in one transaction that queues only what differs from what is stored."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any

from ingest import changes, identity
from ingest.cleaning import clean_field, clean_turns
from ingest.documents import OnError, for_each_document, stop
from ingest.files import refusing
from ingest.options import ReadOptions
from ingest.overlaps import drop_held_turns
from ingest.people.labels import fold, is_chair
from ingest.rosters import store_roster
from ingest.turn import Document, Turn
from schema.database import Connection, copy_rows, get_state, reserve_ids, scalar, set_state
from schema.progress import Progress, no_progress

logger = logging.getLogger(__name__)

COUNTS = ("files", "unchanged_files", "read", "new", "changed", "withdrawn", "superseded", "held_elsewhere")
_STAGED = {
    "line": "integer PRIMARY KEY", "source_id": "text", "legislature": "text", "chamber": "text",
    "date": "date", "debate": "text", "position": "integer", "speaker_label": "text", "party": "text",
    "is_chair": "boolean", "label_is_chair": "boolean", "speaker_key": "text", "speaker_name": "text",
    "edition": "text", "sitting": "text", "part": "text", "digest": "text", "characters": "integer", "text": "text",
}  # fmt: skip


def load_paths(
    conn: Connection,
    paths: Iterable[Path | str],
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
    on_error: OnError = stop,
) -> dict[str, int]:
    """Load files, folders and archives. A bad file is refused whole and goes to `on_error`, which by default raises."""
    options = options or ReadOptions()
    totals = Counter(dict.fromkeys(COUNTS, 0))

    def load(document: Document) -> None:
        totals.update(load_document(conn, document, options))

    for_each_document([Path(path) for path in paths], options, load, on_error, progress)
    return dict(totals)


def load_turns(conn: Connection, turns: Iterable[Turn], file: str = "turns") -> dict[str, int]:
    """Load turns as if they were the rows of a table called `file`. Turns left out of a later call stay."""
    document = Document(file, "turns", lambda: (replace(turn) for turn in turns), complete=False)
    return load_document(conn, document, ReadOptions())


def _fingerprint(document: Document, options: ReadOptions) -> str | None:
    with refusing(document.file):
        stamps = [version("hustings"), options.model_dump_json(), *(file.stamp() for file in document.files)]
    return hashlib.sha256(ascii(stamps).encode()).hexdigest() if document.files else None


def load_document(conn: Connection, document: Document, options: ReadOptions) -> dict[str, int]:
    counts = dict.fromkeys(COUNTS, 0) | {"files": 1}
    file = document.file.encode(errors="backslashreplace").decode()
    if document.roster:
        with refusing(document.file):
            return counts | {"roster_rows": store_roster(conn, file, document.roster())}
    fingerprint = _fingerprint(document, options)
    with conn.transaction():
        changes.lock(conn)
        known = conn.execute("SELECT file_id, fingerprint FROM loaded_files WHERE file = %s", (file,)).fetchone()
        if known and fingerprint and known[1] == fingerprint:
            return counts | {"unchanged_files": 1}
        file_id = known[0] if known else reserve_ids(conn, "file_id", 1)
        counts["read"] = _stage(conn, document, options)
        _unify_spellings(conn)
        publisher = document.publisher
        if publisher:
            source = publisher
            counts["superseded"] = changes.drop_earlier_editions(conn, source)
            identity.match_within_sittings(conn)
        else:
            _part_debates(conn)
            by_id = identity.match_by_id(conn, file, file_id, options.source, document.ids_are_names)
            by_content = identity.match_by_content(conn, file_id, options.source, document.ids_are_names)
            source = by_id or _source_without_ids(conn, by_content) or _new_source(conn, file, file_id)
        counts["held_elsewhere"] = drop_held_turns(
            conn, file, source, is_transcript=bool(publisher), is_named=bool(options.source)
        )
        conn.execute(
            """INSERT INTO loaded_files VALUES (%s, %s, %s, %s)
               ON CONFLICT (file_id) DO UPDATE SET source = excluded.source, fingerprint = excluded.fingerprint""",
            (file_id, file, source, None if counts["held_elsewhere"] else fingerprint),
        )
        counts |= changes.queue(conn, file_id, source, transcript=bool(publisher), complete=document.complete)
        conn.execute("DROP TABLE staged, matched")
    if counts["withdrawn"]:
        logger.warning("%s no longer holds %d of its speeches, so they are withdrawn.", file, counts["withdrawn"])
    return counts


def _stage(conn: Connection, document: Document, options: ReadOptions) -> int:
    conn.execute(f"CREATE TEMP TABLE staged ({', '.join(f'{name} {type_}' for name, type_ in _STAGED.items())})")
    conn.execute("CREATE TEMP TABLE matched (line integer PRIMARY KEY, speech_id bigint UNIQUE)")
    copy_rows(conn, "staged", list(_STAGED), _staged_rows(clean_turns(document, options)))
    conn.execute("ANALYZE staged (line, source_id, date, digest, sitting)")
    count: int = scalar(conn, "SELECT count(*) FROM staged")
    return count


def _staged_rows(turns: Iterable[Turn]) -> Iterator[tuple[Any, ...]]:
    for line, turn in enumerate(turns, 1):
        yield (
            line, turn.id, turn.legislature, turn.chamber, turn.date, turn.debate, turn.position,
            turn.speaker, turn.party, turn.is_chair, is_chair(turn.speaker), turn.speaker_key, turn.speaker_name,
            turn.edition, turn.sitting, turn.part, hashlib.sha256(turn.text.encode()).hexdigest(), len(turn.text),
            turn.text,
        )  # fmt: skip


def _unify_spellings(conn: Connection) -> None:
    """CANADA and Canada are one legislature, under the spelling that the workspace met first or most."""
    known = get_state(conn, "spellings") or {}
    spellings = dict(known)
    for column in ("legislature", "chamber"):
        query = f"SELECT {column} FROM staged WHERE {column} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"
        for (name,) in conn.execute(query).fetchall():
            if (usual := spellings.setdefault(f"{column}: {fold(name) or name}", name)) != name:
                conn.execute(f"UPDATE staged SET {column} = %s WHERE {column} = %s", (usual, name))
    if spellings != known:
        set_state(conn, "spellings", spellings)


def _part_debates(conn: Connection) -> None:
    """Where positions start again in each debate, only a debate's turns have an order."""
    conn.execute(
        """UPDATE staged SET sitting = left(debate, 200) WHERE concat_ws('/', legislature, chamber, date) IN (
               SELECT concat_ws('/', legislature, chamber, date) FROM staged GROUP BY legislature, chamber, date
               HAVING count(DISTINCT position) < count(position) AND count(sitting) = 0
               AND count(DISTINCT (debate, position)) = count(*))"""
    )


def _source_without_ids(conn: Connection, source: str | None) -> str | None:
    """`source`, unless the file's new rows would bring it ids that it already uses for other speeches."""
    clash = """SELECT EXISTS (SELECT FROM staged s JOIN loaded_speeches l USING (source_id) WHERE l.source = %s
               AND NOT EXISTS (SELECT FROM matched m WHERE m.line = s.line))"""
    return source if source and not scalar(conn, clash, (source,)) else None


def _new_source(conn: Connection, file: str, file_id: int) -> str:
    """The file's own source, named after it."""
    earlier = scalar(conn, "SELECT source FROM loaded_files WHERE file_id = %s", (file_id,))
    if kept := _source_without_ids(conn, earlier):
        return kept
    name = PurePath(PurePath(file).name.removesuffix(".gz")).stem
    stem = (clean_field(name) or "speeches")[:100]
    query = """SELECT source FROM loaded_files WHERE starts_with(source, %(stem)s) UNION SELECT source
               FROM loaded_speeches WHERE source >= %(stem)s AND source < %(stem)s || ' )'"""
    taken = {row[0] for row in conn.execute(query, {"stem": stem})}
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem} ({n})" if n > 1 else stem) not in taken)
