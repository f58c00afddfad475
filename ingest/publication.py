"""Shows analysts the speeches that have been loaded. Runs inside the one publishing transaction."""

from ingest.changes import SPEECH_COLUMNS, listed, lock
from ingest.people.publication import publish_speakers
from schema.database import Connection, get_state, set_state

ROSTER_CHANGED = "roster_changed"
_COPIED = ("text_id", *SPEECH_COLUMNS)


def publish_speeches(conn: Connection) -> dict[str, int]:
    lock(conn)
    roster_changed = get_state(conn, ROSTER_CHANGED)
    added, changed, withdrawn, legislatures = conn.execute(
        """SELECT count(*) FILTER (WHERE r.speech_id IS NULL), count(r.speech_id) FILTER (WHERE NOT i.withdrawn),
                  count(*) FILTER (WHERE i.withdrawn),
                  array_agg(DISTINCT i.legislature) || array_agg(DISTINCT r.legislature) FILTER (WHERE r.speech_id > 0)
           FROM incoming_speeches i LEFT JOIN speech_records r USING (speech_id)"""
    ).fetchall()[0]
    counts = {"speeches_added": added, "speeches_changed": changed, "speeches_withdrawn": withdrawn}
    if legislatures:
        _apply(conn, analyze=added > 2_000)
    if roster_changed:
        legislatures = [row[0] for row in conn.execute("SELECT DISTINCT legislature FROM speech_records")] + (
            legislatures or []
        )
        set_state(conn, ROSTER_CHANGED, False)
    return counts | publish_speakers(conn, sorted(set(legislatures or ()), key=lambda name: name or ""))


def _apply(conn: Connection, analyze: bool) -> None:
    conn.execute(
        """CREATE TEMP TABLE applied AS
           SELECT i.speech_id, i.sitting, r.sitting AS old_sitting, r.text_id AS old_text_id
           FROM incoming_speeches i LEFT JOIN speech_records r USING (speech_id)"""
    )
    conn.execute("ANALYZE applied")
    conn.execute("DELETE FROM speech_records r USING incoming_speeches i WHERE i.speech_id = r.speech_id AND withdrawn")
    conn.execute(
        f"""INSERT INTO speech_records (party_label, {listed(_COPIED)})
            SELECT party, {listed(_COPIED)} FROM incoming_speeches WHERE NOT withdrawn ORDER BY speech_id
            ON CONFLICT (speech_id) DO UPDATE
            SET (party_label, {listed(_COPIED)}) = (excluded.party_label, {listed(_COPIED, "excluded.")})"""
    )
    conn.execute("DELETE FROM incoming_speeches")
    if analyze:
        conn.execute("ANALYZE speech_records")
    conn.execute(
        """DELETE FROM speech_texts t USING applied a
           WHERE t.text_id = a.old_text_id AND NOT EXISTS (SELECT FROM speech_records r WHERE r.text_id = t.text_id)"""
    )
    # The pieces of a sitting can arrive in any order, so their turns are numbered only here.
    conn.execute(
        """UPDATE speech_records r SET position = numbered.position FROM (
               SELECT speech_id,
                      row_number() OVER (PARTITION BY sitting ORDER BY part COLLATE "C", position) AS position
               FROM loaded_speeches WHERE part IS NOT NULL AND NOT withdrawn
               AND sitting IN (SELECT sitting FROM applied UNION SELECT old_sitting FROM applied)) numbered
           WHERE r.speech_id = numbered.speech_id AND r.position IS DISTINCT FROM numbered.position"""
    )
    conn.execute("DROP TABLE applied")
