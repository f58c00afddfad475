"""Keeps a sitting from counting twice when two sources give an account of it.

Two accounts split and word their turns differently, so they cannot be matched one by one. The first stays.
"""

import logging

from schema.database import Connection, get_state, scalar, set_state

logger = logging.getLogger(__name__)

_LONG_TURN = 400  # characters; shorter turns open with formulas
# Between two tables, fewer than this may be a motion or a petition that was read out in two places.
_SHARED_BY_TABLES = 5
_OPENING = "left(regexp_replace(lower(left(text, 300)), '[^[:alpha:]]', '', 'g'), 150)"
_IS_SURE = "(%(is_transcript)s OR source = ANY(%(publishers)s))"
_HELD = f"""
    FROM loaded_speeches JOIN speech_texts USING (speech_id, digest)
    WHERE date = ANY(%(days)s::date[]) AND NOT withdrawn AND characters >= {_LONG_TURN}
      AND source <> %(source)s AND ({_IS_SURE} OR NOT %(is_named)s)"""
_NEW_DAYS = "SELECT array_agg(DISTINCT date) FROM staged LEFT JOIN matched USING (line) WHERE speech_id IS NULL"
_DROP = f"""
    WITH held AS (SELECT date, {_OPENING} AS opening, min(source) AS source, bool_or({_IS_SURE}) AS is_sure
                  {_HELD} GROUP BY 1, 2),
    long_turns AS (
        SELECT line, legislature, chamber, s.date, opening, is_sure,
               CASE WHEN speech_id IS NULL THEN source END AS source
        FROM staged s LEFT JOIN matched USING (line) LEFT JOIN held ON held.date = s.date AND opening = {_OPENING}
        WHERE characters >= {_LONG_TURN} AND s.date IN (SELECT date FROM held)),
    days AS (
        SELECT legislature, chamber, date, min(source) AS source, 2 * count(source) > count(*) AS is_held
        FROM long_turns GROUP BY 1, 2, 3
        HAVING bool_or(is_sure AND source IS NOT NULL)
            OR count(DISTINCT opening) FILTER (WHERE source IS NOT NULL) >= {_SHARED_BY_TABLES})
    DELETE FROM staged s USING days d
    WHERE s.date = d.date AND (s.legislature, s.chamber) IS NOT DISTINCT FROM (d.legislature, d.chamber)
      AND NOT EXISTS (SELECT FROM matched m WHERE m.line = s.line)
      AND (is_held OR line IN (SELECT line FROM long_turns WHERE source IS NOT NULL))
    RETURNING d.source, d.date"""


def drop_held_turns(conn: Connection, file: str, source: str, *, is_transcript: bool, is_named: bool) -> int:
    """Drop the long turns that another source holds, and their whole day where it holds most. Returns how many.

    A table whose source the user has named is kept apart from other tables.
    """
    publishers = get_state(conn, "publishers") or []
    if is_transcript and source not in publishers:
        set_state(conn, "publishers", sorted([*publishers, source]))
    parameters = {"source": source, "is_transcript": is_transcript, "is_named": is_named, "publishers": publishers}
    parameters["days"] = scalar(conn, _NEW_DAYS)
    # Not EXISTS, whose plan expects an early hit and is quadratic without one.
    if not scalar(conn, f"SELECT count(*) {_HELD}", parameters):
        return 0
    dropped = conn.execute(_DROP, parameters).fetchall()
    if dropped:
        logger.warning(
            "%s: %d turns are left out, since the source %r already holds that sitting (%s). "
            "To use this file instead, withdraw that source and load it again.",
            file, len(dropped), *min(dropped),
        )  # fmt: skip
    return len(dropped)
