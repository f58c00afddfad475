"""Store the statements of every published speech that the current rules have not read."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from analytics.narratives.phrases import Phrase
from analytics.narratives.statements import Statement, extract_statements
from analytics.parallel import ordered_map, usable_cores
from analytics.tagger.store import Packed, fetch_packed, unpack
from schema.database import Connection, copy_rows, register_model, reserve_ids
from schema.progress import Progress

# Raise it with any change to what the rules give, and the next run reads every stored sentence again.
RULES = {"name": "statement rules", "version": 5}

_SENTENCES_PER_BATCH = 4000
_MOST_WORKERS = 6
_COLUMNS = (
    "statement_id", "text_id", "speech_id", "agent_phrase_id", "patient_phrase_id", "sentence_id", "frame_id",
    "agent_start", "agent_end", "agent_form", "agent_name_type",
    "patient_start", "patient_end", "patient_form", "patient_name_type",
    "verb_start", "verb_end", "sentiment", "negated", "verb", "preposition", "modal", "stance", "time_phrase",
    "resolved_pronoun", "flag", "restrictive",
)  # fmt: skip

_Row = tuple[Any, ...]
_Extracted = list[tuple[int, str | None, list[_Row]]]
"""For each text: its id, any error, and rows that begin with the agent's and the patient's phrase."""


def _phrase_columns(phrase: Phrase | None) -> _Row:
    return (phrase.start_char, phrase.end_char, phrase.form, phrase.kind) if phrase else (None,) * 4


def _row(found: Statement) -> _Row:
    sentence = found.sentence
    return (
        found.agent and found.agent.key, found.patient and found.patient.key, sentence.sentence_id, found.frame_id,
        *_phrase_columns(found.agent), *_phrase_columns(found.patient),
        sentence.starts[found.predicate], sentence.ends[found.predicate], sentence.sentiment, found.negated,
        found.verb, found.preposition, found.modal, found.stance, found.time_phrase, found.resolved_pronoun, found.flag,
        found.restrictive,
    )  # fmt: skip


def _extract_batch(packed: Packed) -> _Extracted:
    texts: _Extracted = []
    for text_id, sentences in unpack(packed).items():
        try:
            texts.append((text_id, None, [_row(found) for found in extract_statements(sentences)]))
        except Exception as error:  # stored and counted: one strange parse must not stop a run
            texts.append((text_id, f"{type(error).__name__}: {error}", []))
    return texts


def _batches(conn: Connection, waiting: list[_Row]) -> Iterator[Packed]:
    text_ids, filled = [], 0
    for text_id, _, sentences in waiting:
        text_ids.append(text_id)
        filled += sentences + 1
        if filled >= _SENTENCES_PER_BATCH:
            yield fetch_packed(conn, text_ids)
            text_ids, filled = [], 0
    if text_ids:
        yield fetch_packed(conn, text_ids)


def _phrase_ids(conn: Connection, phrases: set[str]) -> dict[str | None, int]:
    query = "SELECT phrase, phrase_id FROM phrase_records WHERE phrase = ANY(%s)"
    known: dict[str | None, int] = dict(conn.execute(query, (list(phrases),), prepare=False).fetchall())
    new = sorted(phrase for phrase in phrases if phrase not in known)
    numbered = list(enumerate(new, reserve_ids(conn, "phrase_id", len(new))))
    copy_rows(conn, "phrase_records", ("phrase_id", "phrase"), numbered)
    return known | {phrase: phrase_id for phrase_id, phrase in numbered}


def _write(conn: Connection, texts: _Extracted, speech_of: dict[int, int], model_id: int) -> int:
    found = [(text_id, row) for text_id, _, rows in texts for row in rows]
    ids = _phrase_ids(conn, {phrase for _, row in found for phrase in row[:2] if phrase})
    marks = ((text_id, model_id, error) for text_id, error, _ in texts)
    copy_rows(conn, "extracted_texts", ("text_id", "model_id", "error"), marks)
    rows = (
        (statement_id, text_id, speech_of[text_id], ids.get(row[0]), ids.get(row[1]), *row[2:])
        for statement_id, (text_id, row) in enumerate(found, reserve_ids(conn, "statement_id", len(found)))
    )
    copy_rows(conn, "statement_records", _COLUMNS, rows)
    return len(found)


def update_statements(conn: Connection, progress: Progress) -> dict[str, int]:
    model_id = register_model(conn, "statements", RULES)
    conn.execute("DELETE FROM extracted_texts WHERE model_id <> %s", (model_id,))
    waiting = conn.execute(
        """SELECT text_id, speech_id, sentences FROM speech_records JOIN tagged_texts t USING (text_id)
           WHERE NOT EXISTS (SELECT FROM extracted_texts x WHERE x.text_id = t.text_id) ORDER BY text_id"""
    ).fetchall()
    counts = {"speeches_read": len(waiting), "added": 0, "failed": 0}
    speech_of = {text_id: speech_id for text_id, speech_id, _ in waiting}
    workers = min(usable_cores(), _MOST_WORKERS, sum(row[2] for row in waiting) // (2 * _SENTENCES_PER_BATCH))
    done = 0
    # Foreign keys are checked by a cached plan, which would scan for ever if made while the tables were small.
    conn.execute("SET LOCAL enable_seqscan = off")
    with closing(ordered_map(_extract_batch, _batches(conn, waiting), workers)) as batches:
        for texts in batches:
            counts["added"] += _write(conn, texts, speech_of, model_id)
            counts["failed"] += sum(error is not None for _, error, _ in texts)
            done += len(texts)
            progress("Finding statements", done, len(waiting))
    conn.execute("SET LOCAL enable_seqscan = on")
    if counts["added"] > 1000:
        conn.execute("ANALYZE extracted_texts, statement_records, phrase_records")
    return counts
