"""Adapt the default to a user's labels: a penalised logistic regression that corrects the default's log-odds.

With no evidence the correction is nil, so a few labels shift the base rate and many can change the definition.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.features import Terms, extract_features
from analytics.dqi.metrics import Confusion, log_losses
from analytics.dqi.network import Network, Outputs
from analytics.dqi.reading import Reading
from schema.progress import Progress, no_progress

FEWEST_OF_EACH_KIND = 5
_FOLDS = 5


class _Prior(NamedTuple):
    """Standard deviations of the correction's weights."""

    base_rate: float
    own_logit: float
    summary: float
    terms: float


# For coders who read the codebook as the default does, and for those who mean something else by an indicator.
_PRIORS = (_Prior(1.0, 0.15, 0.1, 2.0), _Prior(3.0, 0.7, 0.5, 15.0))


class Adapter(NamedTuple):
    """A column for each indicator, all zeros where the default stands."""

    vocabulary: np.ndarray
    term_weights: np.ndarray
    summary_weights: np.ndarray
    slopes: np.ndarray
    intercepts: np.ndarray

    def correct(self, outputs: Outputs, terms: Terms) -> np.ndarray:
        words = terms.matrix(self.vocabulary) @ self.term_weights
        shift = outputs.logits * self.slopes + self.intercepts + _summary(outputs) @ self.summary_weights + words
        return np.asarray(outputs.logits + shift)


class Trial(NamedTuple):
    """How the adapted model did on labels that it was not fitted to."""

    indicator: str
    labelled: int
    positives: int
    default_f1: float | None = None
    adapted_f1: float | None = None
    default_log_loss: float | None = None
    adapted_log_loss: float | None = None
    adopted: bool = False


def _summary(outputs: Outputs) -> np.ndarray:
    return np.column_stack([expit(outputs.logits), outputs.hidden])


def fit_correction(design: np.ndarray, offset: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The most probable weights under a standard normal prior. scikit-learn's regression takes no offset."""
    from scipy.optimize import minimize

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = offset + design @ weights
        loss = log_losses(labels, logits).sum() + weights @ weights / 2
        return loss, design.T @ (expit(logits) - labels) + weights

    found = minimize(objective, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    return np.asarray(found.x)


def _held_out_logits(design: np.ndarray, offset: np.ndarray, labels: np.ndarray) -> np.ndarray:
    folds = np.empty(len(labels), int)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % _FOLDS
    logits = offset.copy()
    for fold in range(_FOLDS):
        fitted = folds != fold
        logits[~fitted] += design[~fitted] @ fit_correction(design[fitted], offset[fitted], labels[fitted])
    return logits


def _judge(trial: Trial, labels: np.ndarray, default: np.ndarray, adapted: np.ndarray, threshold: np.ndarray) -> Trial:
    """Better means a higher F1, and probabilities closer to the labels by more than a standard error."""
    before, after = (Confusion.of(labels, expit(logits) >= threshold).f1.value or 0 for logits in (default, adapted))
    losses = log_losses(labels, default), log_losses(labels, adapted)
    gains = losses[0] - losses[1]
    return trial._replace(
        default_f1=before,
        adapted_f1=after,
        default_log_loss=float(losses[0].mean()),
        adapted_log_loss=float(losses[1].mean()),
        adopted=bool(gains.mean() > gains.std(ddof=1) / np.sqrt(len(gains)) and after > before),
    )


def _shared_terms(terms: Terms) -> np.ndarray:
    vocabulary = np.unique(terms.keys)
    return vocabulary[np.diff(terms.matrix(vocabulary).tocsc().indptr) > 1]


def _compress(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The rows in no more columns than there are rows, and the means of turning weights on those back."""
    variances, directions = np.linalg.eigh((matrix @ matrix.T).toarray().astype(np.float64))
    kept = variances > 1e-4
    return directions[:, kept] * np.sqrt(variances[kept]), directions[:, kept] / np.sqrt(variances[kept])


def adapt(
    network: Network, readings: Sequence[Reading], labels: np.ndarray, progress: Progress = no_progress
) -> tuple[Adapter, list[Trial]]:
    """`labels` has a column for each indicator: 0, 1, 0.5 where coders are tied, or NaN where it is blank."""
    features = extract_features(readings)
    outputs = network.run(features)
    terms = features.turn_terms()
    vocabulary = _shared_terms(terms)
    matrix = terms.matrix(vocabulary)
    compressed, expansion = _compress(matrix)
    summary = _summary(outputs)
    centre = summary.mean(axis=0)

    count = len(INDICATORS)
    shapes = (len(vocabulary), count), (len(centre), count), (count,), (count,)
    adapter = Adapter(vocabulary, *(np.zeros(shape) for shape in shapes))
    trials = []
    for index, indicator in enumerate(INDICATORS):
        progress("Adapting", index, count)
        coded = ~np.isnan(labels[:, index])
        truth, offset = labels[coded, index], outputs.logits[coded, index]
        trial = Trial(indicator, len(truth), int((truth == 1).sum()))
        if min(trial.positives, (truth == 0).sum()) >= FEWEST_OF_EACH_KIND:
            design = np.column_stack([np.ones(len(truth)), offset, summary[coded] - centre, compressed[coded]])
            scales = [np.repeat(prior, [1, 1, len(centre), compressed.shape[1]]) for prior in _PRIORS]
            held_out = [_held_out_logits(design * scale, offset, truth) for scale in scales]
            best = int(np.argmin([log_losses(truth, logits).sum() for logits in held_out]))
            trial = _judge(trial, truth, offset, held_out[best], network.thresholds(features.has_context)[coded, index])
            if trial.adopted:
                weights = fit_correction(design * scales[best], offset, truth) * scales[best]
                (intercept, slope), on_summary, on_terms = np.split(weights, [2, 2 + len(centre)])
                adapter.intercepts[index], adapter.slopes[index] = intercept - centre @ on_summary, slope
                adapter.summary_weights[:, index] = on_summary
                adapter.term_weights[:, index] = matrix.T @ (expansion @ on_terms)
        trials.append(trial)
    return adapter, trials
