"""The method of Fournier-Tombs and MacKenzie (2021): a random forest for each indicator, and two rules."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.reading import Reading
from analytics.dqi.vocabularies import RULES, VOCABULARIES
from analytics.tagger.labels import TAGS
from schema.progress import Progress, no_progress

KEPT_FEATURES = 500
_TREES = 100
# Trees ignore a column's scale, so the vocabulary is weighted up by being offered to them more often.
_VOCABULARY_COPIES = 10
_LENGTH_CLASSES = (250, 1000)
_WORD = re.compile(r"\w{1,40}")
_TEXT_KINDS = ("word", "word n-gram")
_VECTOR = "sentence vector"

Description = Mapping[str, float]
"""A turn's features, each named `kind|name`."""


def _runs(kind: str, items: Sequence[str]) -> list[str]:
    pairs = [f"{kind}|{first} {second}" for first, second in pairwise(items)]
    return pairs + [f"{pair} {third}" for pair, third in zip(pairs, items[2:], strict=False)]


def describe(reading: Reading, with_vectors: bool) -> Description:
    text = reading.text
    words = _WORD.findall(text.lower())
    found = Counter([f"word|{word}" for word in words] + _runs("word n-gram", words))
    found.update(_runs("tag n-gram", [TAGS[tag] for sentence in reading.sentences for tag in sentence.tags]))
    for indicator, phrases in VOCABULARIES.items():
        found[f"vocabulary|{indicator}"] = sum(found[f"{_TEXT_KINDS[' ' in phrase]}|{phrase}"] for phrase in phrases)
    asked = [ending.has_question_mark for ending in reading.endings]
    found["length|characters"] = len(text)
    found["length|low, medium or high"] = sum(len(text) > limit for limit in _LENGTH_CLASSES)
    members = [asks for asks, other in zip(asked, reading.turn.before, strict=True) if not other.is_chair]
    found["structure|the turn before is a question"] = members[:1] == [True]
    found["structure|the turn before is a response"] = members[:2] == [False, True]
    found["structure|turns since the opening question"] = reading.turn.since_opening
    if with_vectors:
        mean = np.split(np.frombuffer(reading.vector, "<f2"), 2)[0]
        return dict(found) | {f"{_VECTOR}|{index}": value for index, value in enumerate(mean.tolist())}
    return found


def _columns(described: Sequence[Description], terms: Sequence[str], idf: np.ndarray) -> sparse.csr_array:
    """A column for each term: its count where `idf` is 0, and otherwise its share of the words times `idf`."""
    index = {term: position for position, term in enumerate(dict.fromkeys(terms))}
    counts = sparse.lil_array((len(described), len(index)), dtype=np.float32)
    for row, features in enumerate(described):
        cells = sorted((index[term], value) for term, value in features.items() if term in index)
        counts.rows[row], counts.data[row] = [column for column, _ in cells], [float(value) for _, value in cells]
    words = [sum(count for term, count in features.items() if term.startswith("word|")) for features in described]
    matrix = counts.tocsr()[:, [index[term] for term in terms]].tocoo()
    weights = idf[matrix.col]
    matrix.data *= np.where(weights > 0, weights / np.maximum(words, 1)[matrix.row], 1)
    return matrix.tocsr()


class Forest(NamedTuple):
    """The nodes of all trees, end to end. A leaf is its own left and right child."""

    terms: np.ndarray
    idf: np.ndarray
    importances: np.ndarray
    roots: np.ndarray
    left: np.ndarray
    right: np.ndarray
    column: np.ndarray
    threshold: np.ndarray
    share: np.ndarray

    @classmethod
    def from_fitted(cls, fitted: Any, terms: np.ndarray, idf: np.ndarray) -> Forest:
        trees = [estimator.tree_ for estimator in fitted.estimators_]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum(sizes) - sizes
        nodes, offsets = np.arange(sum(sizes)), np.repeat(roots, sizes)
        left, right, column, threshold, value = (
            np.concatenate([getattr(tree, name) for tree in trees])
            for name in ("children_left", "children_right", "feature", "threshold", "value")
        )
        left, right = (np.where(children < 0, nodes, children + offsets) for children in (left, right))
        share = value[:, 0, 1] / value[:, 0].sum(axis=1)
        return cls(terms, idf, fitted.feature_importances_, roots, left, right, np.maximum(column, 0), threshold, share)

    def votes(self, values: np.ndarray) -> np.ndarray:
        rows = np.arange(len(values))[:, None]
        nodes = np.tile(self.roots, (len(values), 1))
        while (self.left[nodes] != nodes).any():
            goes_left = values[rows, self.column[nodes]] <= self.threshold[nodes]
            nodes = np.where(goes_left, self.left[nodes], self.right[nodes])
        return np.asarray(self.share[nodes].mean(axis=1))

    def ranked_features(self) -> list[tuple[str, str, float]]:
        """Each feature's class, name and importance, the most important first."""
        totals: dict[tuple[str, str], float] = {}
        for term, idf, importance in zip(self.terms.tolist(), self.idf, self.importances.tolist(), strict=True):
            kind, _, name = term.partition("|")
            key = (f"{kind} {'TF-IDF' if idf else 'count'}" if kind in _TEXT_KINDS else kind, name)
            totals[key] = totals.get(key, 0) + importance
        return sorted(((*key, importance) for key, importance in totals.items()), key=lambda row: (-row[2], row))


def fit_forests(
    readings: Sequence[Reading], labels: np.ndarray, with_vectors: bool = False, progress: Progress = no_progress
) -> dict[str, Forest]:
    """A forest for each indicator that has no rule, and has labels of both kinds."""
    from sklearn.ensemble import RandomForestClassifier

    def fit(values: Any, truth: np.ndarray) -> Any:
        return RandomForestClassifier(_TREES, class_weight="balanced", random_state=0).fit(values, truth)

    described = [describe(reading, with_vectors) for reading in readings]
    turns_with = Counter(term for features in described for term in features)
    counted = sorted(term for term, turns in turns_with.items() if turns > 1)
    weighted = [term for term in counted if term.partition("|")[0] in _TEXT_KINDS]
    terms = counted + weighted
    idf = np.array([0] * len(counted) + [np.log(len(described) / turns_with[term]) + 1 for term in weighted])
    values = _columns(described, terms, idf)
    values.indices, values.indptr = values.indices.astype(np.int32), values.indptr.astype(np.int32)
    is_vocabulary = np.array([term.startswith("vocabulary|") for term in terms])

    forests = {}
    for position, (indicator, column) in enumerate(zip(INDICATORS, labels.T, strict=True)):
        progress("Growing forests", position, len(INDICATORS))
        coded = np.flatnonzero((column == 0) | (column == 1))
        truth = column[coded].astype(int)
        if indicator in RULES or len(set(truth)) < 2:
            continue
        candidates = np.flatnonzero(~is_vocabulary)
        importances = fit(values[coded][:, candidates], truth).feature_importances_
        best = candidates[np.argsort(-importances, kind="stable")[: KEPT_FEATURES - 1]]
        kept = np.append(best, [terms.index(f"vocabulary|{indicator}")] * _VOCABULARY_COPIES)
        fitted = fit(values[coded][:, kept].toarray(), truth)
        forests[indicator] = Forest.from_fitted(fitted, np.array([terms[index] for index in kept]), idf[kept])
    return forests


def forest_votes(forests: Mapping[str, Forest], readings: Sequence[Reading]) -> dict[str, np.ndarray]:
    """For each forest, the share of its trees that find the indicator in each turn."""
    if not forests:
        return {}
    terms = [term for forest in forests.values() for term in forest.terms.tolist()]
    with_vectors = any(term.startswith(_VECTOR) for term in terms)
    described = [describe(reading, with_vectors) for reading in readings]
    values = _columns(described, terms, np.concatenate([forest.idf for forest in forests.values()])).toarray()
    ends = np.cumsum([len(forest.terms) for forest in forests.values()])
    parts = np.split(values, ends[:-1], axis=1)
    return {name: forest.votes(part) for (name, forest), part in zip(forests.items(), parts, strict=True)}
