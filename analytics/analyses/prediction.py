"""How well a speaker's narratives, and how well their entities, give away their party."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from scipy.stats import binomtest
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from analytics.analyses.partisanship import Contrast, compare
from analytics.analyses.scope import snapshot, sql_file
from analytics.filters import Filters
from analytics.queries import Answer
from schema.database import Connection
from schema.errors import HustingsError

FOLDS = 5
_COLUMNS = "legislature party versus features speakers accuracy ci_low ci_high balanced_accuracy majority".split()

Uses = dict[int, dict[str, dict[str, int]]]


def _held_out(counts: list[dict[str, int]], sides: list[str]) -> tuple[float, ...]:
    """Accuracy, its Wilson interval, and balanced accuracy. No step is fitted on the speakers it is tried on."""
    model = make_pipeline(
        DictVectorizer(), TfidfTransformer(sublinear_tf=True), LogisticRegression(alpha=0.1, class_weight="balanced")
    )
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    guesses = cross_val_predict(model, counts, np.array(sides), cv=folds)
    right = binomtest(int((guesses == sides).sum()), len(sides))
    interval = right.proportion_ci(method="wilson")
    return tuple(map(float, (right.statistic, *interval, balanced_accuracy_score(sides, guesses))))


def predict_party(
    conn: Connection, filters: Filters = Filters(), contrast: Contrast = Contrast(), *, min_statements: int = 5
) -> Answer:
    """Among speakers with at least `min_statements` tellings who stay on one of the two sides throughout."""
    with snapshot(conn):
        comparison = compare(conn, filters, contrast)
        terms = comparison.scope.ask(
            f"""SELECT t.* FROM ({sql_file("party_terms")}) t JOIN speaker_records p USING (speaker_id)
                ORDER BY p.speaker, speaker_id"""
        )
    uses: Uses = defaultdict(lambda: defaultdict(dict))
    affiliations: dict[int, set[tuple[str | None, str]]] = defaultdict(set)
    for legislature, party, speaker_id, features, id_, count in terms.rows:
        uses[speaker_id][features][str(id_)] = count
        affiliations[speaker_id].add((legislature, party))

    rows: list[tuple[Any, ...]] = []
    for legislature, *pair in comparison.pairs:
        sides = {
            speaker_id: party
            for speaker_id, held in affiliations.items()
            for party in pair
            if held == {(legislature, party)} and sum(uses[speaker_id]["narratives"].values()) >= min_statements
        }
        sizes = Counter(sides.values())
        if min(sizes[party] for party in pair) < FOLDS:
            continue
        for features in ("narratives", "entities"):
            scores = _held_out([uses[speaker_id][features] for speaker_id in sides], list(sides.values()))
            rows.append((legislature, *pair, features, len(sides), *scores, max(sizes.values()) / len(sides)))
    if not rows:
        raise HustingsError(
            f"Too few speakers to hold any out: each side needs {FOLDS} named speakers with at least "
            f"{min_statements} tellings. Widen the filters, or lower --min-statements."
        )
    return Answer(_COLUMNS, rows)
