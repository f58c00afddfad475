"""Turns the temporary tables `staged` and `matched` into changes that wait for publication."""

from schema.database import Connection, reserve_ids, scalar

SPEECH_COLUMNS = (
    "speech_id", "source", "source_id", "source_key", "sitting", "edition", "legislature", "chamber", "date", "debate",
    "position", "speaker_label", "party", "is_chair",
)  # fmt: skip
_LOADED = (*SPEECH_COLUMNS, "part", "speaker_key", "speaker_name", "digest", "characters", "withdrawn")
_OPTIONAL = (
    "edition", "legislature", "chamber", "date", "debate", "position", "speaker_label", "party", "part", "speaker_key",
    "speaker_name",
)  # fmt: skip
_NO_FILE = 0


def listed(columns: tuple[str, ...], prefix: str = "") -> str:
    return ", ".join(prefix + column for column in columns)


def lock(conn: Connection) -> None:
    """Let one transaction at a time change this workspace's speeches. Readers never wait for it."""
    conn.execute("SELECT pg_advisory_xact_lock('loaded_speeches'::regclass::oid::integer, 0)")


def drop_earlier_editions(conn: Connection, source: str) -> int:
    """Name a transcript's sittings, and drop its turns where a later edition is at hand. Returns how many."""
    conn.execute("UPDATE staged SET sitting = concat_ws('/', %s::text, legislature, chamber, date, sitting)", (source,))
    return conn.execute(
        """DELETE FROM staged s USING (
               SELECT DISTINCT ON (sitting, part) sitting, part, edition FROM (
                   SELECT sitting, part, edition FROM staged UNION
                   SELECT sitting, part, edition FROM loaded_speeches WHERE sitting IN (SELECT sitting FROM staged)
               ) known WHERE edition IS NOT NULL ORDER BY sitting, part, length(edition) DESC, edition DESC) latest
           WHERE s.sitting = latest.sitting AND s.part IS NOT DISTINCT FROM latest.part
           AND s.edition <> latest.edition"""
    ).rowcount


def queue(conn: Connection, file_id: int, source: str, transcript: bool, complete: bool) -> dict[str, int]:
    _restate(conn, source, transcript)
    if transcript:
        _withdraw_from_sittings(conn, file_id if complete else None)
    elif complete:
        _withdraw_from_table(conn, file_id)
    _forget_outdated_files(conn, file_id, transcript)
    conn.execute("DELETE FROM restated WHERE unchanged")
    counts = conn.execute(
        """SELECT count(*) FILTER (WHERE is_new), count(*) FILTER (WHERE NOT is_new AND NOT withdrawn),
                  count(*) FILTER (WHERE withdrawn) FROM restated"""
    ).fetchall()[0]
    if any(counts):
        _store_texts(conn)
        _store(conn, file_id)
    if transcript:
        conn.execute(
            """UPDATE loaded_speeches SET file_id = %(file)s
               WHERE speech_id IN (SELECT speech_id FROM matched) AND file_id <> %(file)s""",
            {"file": file_id},
        )
    conn.execute("DROP TABLE restated")
    return dict(zip(("new", "changed", "withdrawn"), counts, strict=True))


def withdraw_speeches(conn: Connection, source: str, source_ids: list[str]) -> int:
    """Queue the withdrawal of a source's speeches with these ids, or without ids of them all."""
    with conn.transaction():
        lock(conn)
        count = conn.execute(
            f"""CREATE TEMP TABLE restated AS
                SELECT false AS unknown, false AS unchanged, true AS withdrawn, {listed(_LOADED[:-1])}
                FROM loaded_speeches
                WHERE source = %(source)s AND NOT withdrawn AND (%(all)s OR source_id = ANY(%(ids)s))""",
            {"source": source, "all": not source_ids, "ids": source_ids},
        ).rowcount
        _forget_outdated_files(conn, _NO_FILE, transcript=False)
        _store(conn, _NO_FILE)
        conn.execute("DROP TABLE restated")
    return count


def _restate(conn: Connection, source: str, transcript: bool) -> None:
    """Make `restated`: each staged turn as it will be stored. A column that a table lacks keeps its stored value."""
    conn.execute("ANALYZE matched")
    *filled, has_chairs, new = conn.execute(
        f"""SELECT {", ".join(f"count({name}) > 0" for name in (*_OPTIONAL, "is_chair"))},
                   count(*) - (SELECT count(*) FROM matched) FROM staged"""
    ).fetchall()[0]
    value = {name: f"{'s' if transcript or has else 'l'}.{name}" for name, has in zip(_OPTIONAL, filled, strict=True)}
    place = ", ".join(value[name] for name in ("legislature", "chamber", "date"))
    same_place = f"({place}) IS NOT DISTINCT FROM (l.legislature, l.chamber, l.date)"
    if transcript:  # One form of a sitting may come with a list of members and another without.
        same_speaker = "s.speaker_label = l.speaker_label OR s.speaker_key = l.speaker_key"
        for name in ("party", "speaker_key", "speaker_name"):
            value[name] = f"coalesce(s.{name}, CASE WHEN {same_speaker} THEN l.{name} END)"
    value |= {
        "speech_id": "coalesce(l.speech_id, %(first)s - 1 + count(*) FILTER (WHERE l.speech_id IS NULL) OVER lines)",
        "source": "coalesce(l.source, %(source)s)",
        "source_id": "s.source_id" if transcript else "coalesce(l.source_id, s.source_id)",
        "source_key": "coalesce(l.source_key, s.source_id, left(encode(sha256(convert_to("
        "concat_ws('/', s.sitting, to_char(s.date, 'YYYYMMDD'), s.speaker_label, s.digest), 'UTF8')), 'hex'), 24))",
        "sitting": "s.sitting"
        if transcript
        else f"CASE WHEN l.speech_id IS NOT NULL AND s.sitting IS NULL AND {same_place} THEN l.sitting "
        f"ELSE concat_ws('/', coalesce(l.source, %(source)s), {place}, s.sitting) END",
        "is_chair": "coalesce(s.is_chair, s.label_is_chair)"
        if transcript or has_chairs
        else f"CASE WHEN {value['speaker_label']} IS NOT DISTINCT FROM l.speaker_label "
        "THEN coalesce(l.is_chair, false) ELSE s.label_is_chair END",
        "digest": "s.digest",
        "characters": "s.characters",
        "withdrawn": "false",
    }
    compared = tuple(name for name in _LOADED if name not in ("speech_id", "source", "source_key"))
    conn.execute(
        f"""CREATE TEMP TABLE restated AS
            SELECT s.line, l.speech_id IS NULL AS unknown, coalesce(l.withdrawn, true) AS is_new,
                   ({", ".join(value[name] for name in compared)}) IS NOT DISTINCT FROM ({listed(compared, "l.")})
                       AS unchanged,
                   {", ".join(f"{value[name]} AS {name}" for name in _LOADED)}
            FROM staged s LEFT JOIN matched m USING (line) LEFT JOIN loaded_speeches l USING (speech_id)
            WINDOW lines AS (ORDER BY s.line)""",
        {"source": source, "first": reserve_ids(conn, "speech_id", new)},
    )
    conn.execute("ANALYZE restated (speech_id, line, sitting, unknown, unchanged)")
    # Someone may say the same words twice, and a new edition may give an old id to another turn.
    conn.execute(
        """UPDATE restated SET source_key = source_key || '~' || speech_id WHERE line IN (
               SELECT line FROM restated r JOIN loaded_speeches USING (source, source_key) WHERE r.unknown
               UNION ALL
               SELECT line FROM (SELECT line, row_number() OVER (PARTITION BY source_key ORDER BY line) AS nth
                                 FROM restated WHERE unknown) numbered WHERE nth > 1)"""
    )


def _withdraw(conn: Connection, condition: str, parameters: dict[str, object] | None = None) -> None:
    kept = _LOADED[:-1]
    conn.execute(
        f"""INSERT INTO restated (unknown, is_new, unchanged, withdrawn, {listed(kept)})
            SELECT false, false, false, true, {listed(kept)} FROM loaded_speeches l
            WHERE NOT withdrawn AND NOT EXISTS (SELECT FROM matched m WHERE m.speech_id = l.speech_id)
            AND {condition}""",
        parameters,
    )


def _withdraw_from_sittings(conn: Connection, file_id: int | None) -> None:
    """Withdraw what the pieces at hand no longer hold, and the pieces that this file no longer holds."""
    _withdraw(
        conn,
        """sitting IN (SELECT sitting FROM staged) AND (file_id = %(file)s
           OR (sitting, coalesce(part, '')) IN (SELECT sitting, coalesce(part, '') FROM staged))""",
        {"file": file_id},
    )


def _withdraw_from_table(conn: Connection, file_id: int) -> None:
    """Withdraw rows deleted from a table, if this is that table edited and not other speeches under its name."""
    rows, known, unchanged, first_day = conn.execute(
        """SELECT count(*), count(*) FILTER (WHERE l.file_id = %s),
                  count(*) FILTER (WHERE l.file_id = %s AND l.digest = r.digest), min(r.date)
           FROM restated r LEFT JOIN loaded_speeches l USING (speech_id)""",
        (file_id, file_id),
    ).fetchall()[0]
    if not unchanged or 2 * known < rows:
        return
    stored = scalar(conn, "SELECT count(*) FROM loaded_speeches WHERE file_id = %s AND NOT withdrawn", (file_id,))
    # An export of the latest weeks drops its oldest days as it gains new ones; those days were not withdrawn.
    _withdraw(
        conn,
        """file_id = %(file)s AND source IN (SELECT source FROM restated)
           AND (sitting IN (SELECT sitting FROM restated) OR %(mostly_kept)s AND (date < %(since)s) IS NOT TRUE)""",
        {"file": file_id, "mostly_kept": 2 * known >= stored, "since": first_day if rows > known else None},
    )


def _forget_outdated_files(conn: Connection, file_id: int, transcript: bool) -> None:
    """A file whose speeches were changed by another is no longer skipped as already loaded."""
    changed = "FROM restated r JOIN loaded_speeches l USING (speech_id) WHERE NOT r.unchanged"
    conn.execute(
        f"""UPDATE loaded_files SET fingerprint = NULL WHERE file_id <> %s AND fingerprint IS NOT NULL
            AND (file_id IN (SELECT l.file_id {changed}) OR NOT %s AND source IN (SELECT l.source {changed}))""",
        (file_id, transcript),
    )


def _store_texts(conn: Connection) -> None:
    unwritten = """FROM restated r JOIN staged s USING (line) WHERE r.unknown
                   OR NOT EXISTS (SELECT FROM speech_texts t WHERE t.speech_id = r.speech_id AND t.digest = r.digest)"""
    conn.execute(
        f"""INSERT INTO speech_texts (text_id, speech_id, digest, text)
            SELECT w.text_id, w.speech_id, s.digest, s.text FROM staged s JOIN (
                SELECT line, r.speech_id, %s - 1 + row_number() OVER (ORDER BY line) AS text_id {unwritten}
            ) w USING (line)""",
        (reserve_ids(conn, "text_id", scalar(conn, f"SELECT count(*) {unwritten}")),),
    )


def _store(conn: Connection, file_id: int) -> None:
    conn.execute(
        f"""INSERT INTO loaded_speeches (file_id, {listed(_LOADED)}) SELECT %s, {listed(_LOADED)} FROM restated
            ON CONFLICT (speech_id) DO UPDATE SET ({listed(_LOADED[1:])}) = ({listed(_LOADED[1:], "excluded.")})""",
        (file_id,),
    )
    conn.execute("DELETE FROM incoming_speeches WHERE speech_id IN (SELECT speech_id FROM restated WHERE NOT unknown)")
    conn.execute(
        f"""INSERT INTO incoming_speeches (text_id, withdrawn, {listed(SPEECH_COLUMNS)})
            SELECT t.text_id, r.withdrawn, {listed(SPEECH_COLUMNS, "r.")}
            FROM restated r JOIN speech_texts t USING (speech_id, digest) WHERE NOT r.withdrawn
            UNION ALL
            SELECT p.text_id, r.withdrawn, {listed(SPEECH_COLUMNS, "r.")}
            FROM restated r JOIN speech_records p USING (speech_id) WHERE r.withdrawn"""
    )
    conn.execute(
        """DELETE FROM speech_texts t WHERE speech_id IN (SELECT speech_id FROM restated WHERE NOT unknown)
           AND NOT EXISTS (SELECT FROM incoming_speeches i WHERE i.text_id = t.text_id)
           AND NOT EXISTS (SELECT FROM speech_records p WHERE p.text_id = t.text_id)"""
    )
    if scalar(conn, "SELECT count(*) FROM restated") > 2_000:  # the next file's plans must not assume empty tables
        conn.execute("ANALYZE loaded_speeches, incoming_speeches, speech_texts (text_id, speech_id, digest)")
