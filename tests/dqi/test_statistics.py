import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier

from analytics.dqi.correction import mean_error
from analytics.dqi.features import Terms
from analytics.dqi.metrics import Confusion, cohen_kappa, krippendorff_alpha
from analytics.dqi.paper import Forest
from analytics.dqi.vocabularies import respects_by_rule

pairs = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=2, max_size=40)


@given(pairs)
def test_scores_and_kappa_match_scikit_learn(codes):
    first, second = np.array([*codes, (1, 1), (0, 0)]).T
    found = Confusion.of(first, second)
    expected = metrics.precision_recall_fscore_support(first, second, average="binary")[:3]
    for interval, value in zip((found.precision, found.recall, found.f1), expected, strict=True):
        assert interval.value == pytest.approx(value)
        assert 0 <= interval.low <= interval.value <= interval.high <= 1
        assert interval.low < interval.high
    assert cohen_kappa(first, second) == pytest.approx(metrics.cohen_kappa_score(first, second))


def test_blanks_and_ties_count_neither_way():
    assert Confusion.of(np.array([1, np.nan, 0.5, 0]), np.ones(4)) == Confusion(2, found=1, false_alarms=1, missed=0)


@given(st.lists(st.lists(st.integers(0, 1), min_size=1, max_size=4), max_size=20))
def test_alpha_is_one_less_observed_over_expected_disagreement(units):
    units = [*units, [0, 1]]
    paired = [unit for unit in units if len(unit) > 1]
    values = [value for unit in paired for value in unit]
    expected = sum(a != b for a in values for b in values) / (len(values) - 1)
    within = sum(sum(a != b for a in unit for b in unit) / (len(unit) - 1) for unit in paired)
    assert krippendorff_alpha((unit.count(0), unit.count(1)) for unit in units) == pytest.approx(1 - within / expected)


def test_agreement_is_undefined_where_codes_never_vary():
    assert krippendorff_alpha([(2, 0), (3, 0), (0, 1)]) is None
    assert cohen_kappa(np.zeros(5), np.zeros(5)) is None


@pytest.mark.parametrize(("centre", "bias", "coded"), [(0, 1.5, 200), (-7, 1, 50), (-4, -2, 100)])
def test_corrected_intervals_cover_where_the_model_is_biased(centre, bias, coded):
    generator = np.random.default_rng(0)
    logits = generator.normal(centre, 3, 20_000)
    labels = generator.random(len(logits)) < 1 / (1 + np.exp(-logits))
    errors = labels - 1 / (1 + np.exp(-logits - bias))
    found = [mean_error(generator.choice(errors, coded, False), np.ones(coded), len(errors)) for _ in range(1000)]
    means, margins = np.array(found).T
    assert (np.abs(means - errors.mean()) <= margins).mean() >= 0.93
    assert margins.mean() < 4 * means.std()


def test_stored_forests_vote_as_scikit_learn_does():
    generator = np.random.default_rng(0)
    values = generator.poisson(1, (300, 8)).astype(np.float32) / 7
    fitted = RandomForestClassifier(20, class_weight="balanced", random_state=0)
    fitted.fit(values[:200], values[:200, 0] + generator.normal(0, 0.1, 200) > 0.3)
    forest = Forest.from_fitted(fitted, np.array(list("abcdefgh")), np.zeros(8))
    assert forest.votes(values[200:]) == pytest.approx(fitted.predict_proba(values[200:])[:, 1])


keys = st.sampled_from([0, 1, 5, 2**31, 2**32 - 1])


@given(st.lists(st.tuples(keys, st.integers(0, 2))), st.sets(keys))
def test_terms_are_looked_up_once_each(found, known):
    vocabulary = np.array(sorted(known), np.uint32)
    terms = Terms(np.array([key for key, _ in found], np.uint32), np.array([row for _, row in found], int), 3)
    matrix = terms.matrix(vocabulary).toarray()
    assert {(vocabulary[column], row) for row, column in np.argwhere(matrix)} == {t for t in found if t[0] in known}
    assert (matrix**2).sum(axis=1) == pytest.approx(matrix.any(axis=1).astype(float))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Thank you, Mr. Speaker.", True), ("An unwelcome Thanksgiving.", False), ("Unwelcome, so I apologize.", True)],
)
def test_the_papers_respect_rule_takes_whole_words(text, expected):
    assert respects_by_rule(text) is expected
