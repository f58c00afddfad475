"""The DQI stage: score every published speech whose wording, context or model has changed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import numpy as np

from analytics.dqi.codebook import BASE_SCORE, INDICATORS, SIGNS
from analytics.dqi.model import Model
from analytics.dqi.options import DqiOptions
from analytics.dqi.reading import Reading, read_turns
from analytics.dqi.turns import Turn, stream_turns
from analytics.dqi.versions import SCORING_VERSION, active_models, load_model, register_default
from analytics.dqi.vocabularies import asks_by_rule, respects_by_rule
from schema.database import Connection, copy_rows
from schema.progress import Progress, no_progress

_TURNS_AT_ONCE = 2000
_WORDS_AT_ONCE = 100_000
_ROWS_WORTH_ANALYZING = 2000
_COLUMNS = {
    "text_id": "int8",
    "model_id": "int4",
    "fingerprint": "int8",
    "has_context": "bool",
    "is_english": "bool",
    "words": "int4",
    "score": "int2",
    "expected_score": "float4",
    "paper_question": "bool",
    "paper_respect": "bool",
    "probabilities": "float4[]",
    "evidence": "int8[]",
}


def _digest(*parts: Any) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


class _Scorer:
    def __init__(self, conn: Connection) -> None:
        self._conn = conn
        self._default_id = register_default(conn)
        self._active = active_models(conn)
        query = "SELECT model_id FROM dqi_model_records WHERE method = 'paper'"
        self._paper_ids = {model_id for (model_id,) in conn.execute(query)}
        self._load = lru_cache(maxsize=8)(partial(load_model, conn))

    def _model_id(self, turn: Turn) -> int:
        return self._active.get(turn.legislature, self._default_id)

    def _fingerprint(self, turn: Turn) -> int:
        model_id = self._model_id(turn)
        since_opening = turn.since_opening if model_id in self._paper_ids else None
        before = [tuple(earlier) for earlier in turn.before]
        return _digest(SCORING_VERSION, model_id, turn.is_chair, turn.has_context, before, since_opening)

    def stale_batches(self, turns: Sequence[Turn]) -> Iterator[list[Turn]]:
        """Those of the turns that were tagged and lack a current prediction."""
        rows = self._conn.execute(
            """SELECT text_id, t.words, d.fingerprint FROM tagged_texts t LEFT JOIN dqi_records d USING (text_id)
               WHERE text_id = ANY(%s::bigint[]) AND t.error IS NULL""",
            ([turn.text_id for turn in turns],),
            prepare=False,
        )
        tagged = {text_id: (words, fingerprint) for text_id, words, fingerprint in rows.fetchall()}
        batch, words = [], 0
        for turn in turns:
            if turn.text_id in tagged and tagged[turn.text_id][1] != self._fingerprint(turn):
                batch.append(turn)
                words += tagged[turn.text_id][0]
                if words >= _WORDS_AT_ONCE:
                    yield batch
                    batch, words = [], 0
        if batch:
            yield batch

    def score(self, turns: Sequence[Turn]) -> None:
        by_model: dict[int | None, list[Reading]] = defaultdict(list)
        for reading in read_turns(self._conn, turns):
            by_model[self._active.get(reading.turn.legislature)].append(reading)
        results: dict[int, tuple[Any, ...]] = {}
        for model_id, readings in by_model.items():
            results |= _results(self._load(model_id), readings)
        # An empty turn has no indicator. Since it has no English either, it stays out of shares and means.
        empty = (False, 0, BASE_SCORE, BASE_SCORE, False, False, [0.0] * len(INDICATORS), [0] * len(INDICATORS))
        stale = "DELETE FROM dqi_records WHERE text_id = ANY(%s::bigint[])"
        self._conn.execute(stale, ([turn.text_id for turn in turns],), prepare=False)
        with self._conn.cursor().copy(f"COPY dqi_records ({', '.join(_COLUMNS)}) FROM STDIN (FORMAT BINARY)") as copy:
            copy.set_types(list(_COLUMNS.values()))
            for turn in turns:
                origin = turn.text_id, self._model_id(turn), self._fingerprint(turn), turn.has_context
                copy.write_row(origin + results.get(turn.text_id, empty))


def _results(model: Model, readings: Sequence[Reading]) -> dict[int, tuple[Any, ...]]:
    probabilities, values, best = model.predict(readings)
    scores = (BASE_SCORE + values @ SIGNS).tolist()
    expected = (BASE_SCORE + probabilities @ SIGNS).round(4).tolist()
    counts = np.array([len(reading.sentences) for reading in readings])
    sentence_ids = np.array([sentence.sentence_id for reading in readings for sentence in reading.sentences])
    evidence = (sentence_ids[best + (counts.cumsum() - counts)[:, None]] * values).tolist()
    results = {}
    for reading, score, mean, *arrays in zip(readings, scores, expected, probabilities.tolist(), evidence, strict=True):
        text, words = reading.text, reading.words
        is_english = 2 * sum([len(sentence.tags) for sentence in reading.sentences if sentence.is_english]) > words
        rules = asks_by_rule(text), respects_by_rule(text)
        results[reading.turn.text_id] = (is_english, words, score, mean, *rules, *arrays)
    return results


def outdated_sittings(conn: Connection) -> list[tuple[str, int | None, int]]:
    """Each with its new fingerprint (None if it is gone) and its number of turns."""
    models_digest = _digest(SCORING_VERSION, register_default(conn), sorted(active_models(conn).items()))
    return conn.execute(
        """SELECT sitting, now.fingerprint, coalesce(now.turns, 0) FROM (
               SELECT sitting, count(*) AS turns, bit_xor(hash_record_extended(
                          ROW(text_id, legislature, is_chair, position, speaker_id, debate), %s)) AS fingerprint
               FROM speech_records GROUP BY sitting) now
           FULL JOIN dqi_scored_sittings scored USING (sitting)
           WHERE now.fingerprint IS DISTINCT FROM scored.fingerprint""",
        (models_digest,),
    ).fetchall()


def mark_scored(conn: Connection, sittings: list[tuple[str, int | None, int]]) -> None:
    conn.execute("DELETE FROM dqi_scored_sittings WHERE sitting = ANY(%s)", ([sitting for sitting, _, _ in sittings],))
    scored = ((sitting, fingerprint) for sitting, fingerprint, turns in sittings if turns)
    copy_rows(conn, "dqi_scored_sittings", ("sitting", "fingerprint"), scored)


def score_speeches(conn: Connection, options: DqiOptions, progress: Progress = no_progress) -> dict[str, int]:
    counts = {"speeches_scored": 0, "without_context": 0}
    with conn.transaction():
        changed = outdated_sittings(conn)
        if not changed:
            return counts
        scorer = _Scorer(conn)
        sittings = [sitting for sitting, _, _ in changed]
        done, total = 0, sum(turns for _, _, turns in changed)
        with closing(stream_turns(conn, sittings)) as stream:
            while turns := list(islice(stream, _TURNS_AT_ONCE)):
                for batch in scorer.stale_batches(turns):
                    scorer.score(batch)
                    counts["speeches_scored"] += len(batch)
                    counts["without_context"] += sum(not turn.has_context for turn in batch)
                done += len(turns)
                progress("Scoring discourse quality", done, total)
        mark_scored(conn, changed)
        if counts["speeches_scored"] >= _ROWS_WORTH_ANALYZING:
            conn.execute("ANALYZE dqi_records")
    return counts
