"""Verify that stored offsets point at the words that they claim to."""

from schema.database import Connection, get_state, scalar, set_state

_STATE = "offsets_verified_to"
_ALWAYS_VERIFIED = 20_000
_SENTENCES = """
    SELECT x.speech_id, x.text, s.starts, s.ends, s.texts
    FROM (SELECT text_id, array_agg(start_char) AS starts, array_agg(end_char) AS ends, array_agg(text) AS texts
          FROM sentence_records WHERE sentence_id > %s AND sentence_id <= %s GROUP BY text_id) s
    JOIN speech_texts x USING (text_id)
"""
_OUTSIDE_THEIR_SENTENCE = """
    SELECT x.speech_id FROM sentence_records s JOIN frame_records f USING (sentence_id)
    JOIN speech_texts x USING (text_id)
    WHERE s.sentence_id > %(after)s AND f.sentence_id > %(after)s
      AND (s.start_char > ANY(f.start_chars || f.verb_start) OR s.end_char < ANY(f.end_chars || f.verb_start))
    UNION
    SELECT t.speech_id FROM sentence_records s JOIN statement_records t USING (sentence_id)
    WHERE s.sentence_id > %(after)s AND t.sentence_id > %(after)s
      AND (least(agent_start, verb_start, patient_start) < s.start_char
           OR greatest(agent_end, verb_end, patient_end) > s.end_char)
"""


def find_bad_offsets(conn: Connection) -> tuple[int, list[int]]:
    """How many sentences were verified (those not yet passed, and always the newest), and the speeches at fault."""
    newest = scalar(conn, "SELECT coalesce(max(sentence_id), 0) FROM sentence_records")
    after = max(0, min(get_state(conn, _STATE) or 0, newest - _ALWAYS_VERIFIED))
    faulty = {speech_id for (speech_id,) in conn.execute(_OUTSIDE_THEIR_SENTENCE, {"after": after})}
    verified = 0
    for first in range(after, newest, _ALWAYS_VERIFIED):
        bounds = first, first + _ALWAYS_VERIFIED
        for speech_id, text, starts, ends, texts in conn.execute(_SENTENCES, bounds, binary=True, prepare=False):
            verified += len(texts)
            if any(text[start:end] != stored for start, end, stored in zip(starts, ends, texts, strict=True)):
                faulty.add(speech_id)
    if not faulty:
        set_state(conn, _STATE, newest)
    return verified, sorted(faulty)
