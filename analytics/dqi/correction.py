"""Shares freed of the model's bias by a random coded sample: prediction-powered inference.

The estimate is the mean prediction over all speeches, plus the mean of label minus prediction over the sample
(Angelopoulos, Bates, Fannjiang, Jordan and Zrnic 2023).
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from analytics.dqi.codebook import BASE_SCORE, INDICATORS, SIGNS
from analytics.dqi.labels import consensus
from analytics.dqi.metrics import Interval
from analytics.dqi.shares import Selection
from schema.database import Connection
from schema.errors import HustingsError

MEASURES = (*INDICATORS, "score")
FEWEST_CODED = 20
# A small sample often holds none of a rare indicator's errors, and would then claim a far too narrow interval.
_UNSEEN_SQUARED_ERROR = 1.0

Group = tuple[str | None, str | None, str | None]


class Corrected(NamedTuple):
    legislature: str | None
    label: str | None
    indicator: str
    speeches: int
    """Those that the samples stand for, which is what the row is about."""
    not_covered: int
    coded: int
    uncorrected: float | None
    corrected: float | None
    low: float | None
    high: float | None


def mean_error(errors: np.ndarray, weights: np.ndarray, population: int) -> tuple[float, float]:
    """The population's mean of label minus prediction, and the margin of its 95% interval."""
    count = len(errors)
    shares = weights / weights.sum()
    mean = float(shares @ errors)
    effective = 1 / (shares @ shares)
    variance = shares**2 @ (errors - mean) ** 2 * count / (count - 1) + _UNSEEN_SQUARED_ERROR / effective**2
    # Each speech is known to the extent that it was sure to be drawn; the least likely sets the bound.
    unsampled = max(0.0, 1 - 1 / (population * shares.max()))
    return mean, float(stdtrit(max(effective - 1, 1), 0.975) * np.sqrt(variance * unsampled))


def _with_scores(labels: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
    return {speech_id: np.append(row, BASE_SCORE + row @ SIGNS) for speech_id, row in labels.items()}


class _RandomSamples:
    """Several samples may overlap, or each be coded for other indicators."""

    def __init__(self, conn: Connection) -> None:
        rows = conn.execute(
            """SELECT frame, population, ARRAY(SELECT DISTINCT speech_id FROM dqi_items WHERE sample_id = s.sample_id)
               FROM dqi_samples s WHERE purpose = 'evaluation' AND draw = 'random' ORDER BY sample_id"""
        ).fetchall()
        labels = _with_scores(consensus(conn, "evaluation"))
        self.labels: dict[int, np.ndarray] = {}
        self._frames = np.zeros((len(rows), 8 * max((len(row[0]) for row in rows), default=0)), bool)
        self._rates = np.zeros((len(rows), len(MEASURES)))
        for frame, rates, (bits, population, drawn) in zip(self._frames, self._rates, rows, strict=True):
            frame[: 8 * len(bits)] = np.unpackbits(np.frombuffer(bits, np.uint8), bitorder="little")
            for speech_id in drawn:
                if speech_id in labels and speech_id < len(frame) and frame[speech_id]:
                    self.labels[speech_id] = labels[speech_id]
                    rates += ~np.isnan(labels[speech_id]) / population

    def coverage(self, measure: int) -> np.ndarray:
        return np.asarray(self._frames[self._rates[:, measure] > 0].any(axis=0))

    def weights(self, speech_ids: Sequence[int], measure: int) -> np.ndarray:
        return np.asarray(1 / (self._rates[:, measure] @ self._frames[:, speech_ids]))


def _totals(conn: Connection, selection: Selection, covered: np.ndarray, measure: int) -> list[tuple[Any, ...]]:
    return conn.execute(
        f"""{selection.prefix}
            SELECT legislature, key, label, count(*) FILTER (WHERE is_covered), count(*) FILTER (WHERE NOT is_covered),
                   sum((probabilities || expected_score)[%(ordinal)s::integer]::float8) FILTER (WHERE is_covered)
            FROM (SELECT *, CASE WHEN speech_id < %(bits)s THEN get_bit(%(covered)b, speech_id) = 1 ELSE false END
                            AS is_covered FROM dqi_groups) g
            GROUP BY legislature, key, label ORDER BY legislature, label, key""",
        selection.parameters
        | {"ordinal": measure + 1, "bits": len(covered), "covered": np.packbits(covered, bitorder="little").tobytes()},
        prepare=False,
    ).fetchall()


def _errors(predicted: dict[int, list[float]], labels: dict[int, np.ndarray], measure: int) -> dict[int, float]:
    errors = {id_: labels[id_][measure] - row[measure] for id_, row in predicted.items() if id_ in labels}
    return {id_: error for id_, error in errors.items() if not np.isnan(error)}


def corrected_shares(conn: Connection, selection: Selection, indicators: Sequence[str]) -> list[Corrected]:
    """Speeches coded for training count with their labels, since the model's errors on them are not typical."""
    samples = _RandomSamples(conn)
    if not samples.labels:
        raise HustingsError(
            "Correcting takes a coded random sample. Draw one with `hustings dqi sample --for evaluation`, "
            "code it and import it."
        )
    trained_on = _with_scores(consensus(conn, "training"))
    predicted: dict[Group, dict[int, list[float]]] = defaultdict(dict)
    for legislature, key, label, speech_id, values in conn.execute(
        f"""{selection.prefix} SELECT legislature, key, label, speech_id, probabilities || expected_score
            FROM dqi_groups WHERE speech_id = ANY(%(coded)s::bigint[]) ORDER BY speech_id""",
        selection.parameters | {"coded": [*samples.labels, *trained_on]},
    ):
        predicted[legislature, key, label][speech_id] = values

    rows: dict[Group, list[Corrected]] = defaultdict(list)
    for indicator in indicators:
        measure = MEASURES.index(indicator)
        covered = samples.coverage(measure)
        for legislature, key, label, count, others, total in _totals(conn, selection, covered, measure):
            group = legislature, key, label
            if not count:
                continue
            errors = _errors(predicted[group], samples.labels, measure)
            known = _errors(predicted[group], trained_on, measure)
            exact = [error for id_, error in known.items() if id_ < len(covered) and covered[id_]]
            interval = Interval(None, None, None)
            if len(errors) >= FEWEST_CODED:
                rest = count - len(exact)
                bias, margin = mean_error(np.array([*errors.values()]), samples.weights([*errors], measure), rest)
                ends = (total + sum(exact) + rest * (bias + np.array([0, -margin, margin]))) / count
                interval = Interval(*ends.clip(0, len(INDICATORS) if indicator == "score" else 1).tolist())
            found = Corrected(legislature, label, indicator, count, others, len(errors), total / count, *interval)
            rows[group].append(found)
    return [row for group in rows.values() for row in group]
