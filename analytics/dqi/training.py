"""Train a legislature's model on its labels, and show what more labels would bring."""

from typing import NamedTuple

import numpy as np

from analytics.dqi.adaptation import Trial, adapt
from analytics.dqi.codebook import INDICATORS
from analytics.dqi.evaluation import confusions
from analytics.dqi.labels import Labelled
from analytics.dqi.model import Model
from analytics.dqi.paper import fit_forests
from analytics.dqi.vocabularies import RULES
from schema.errors import HustingsError
from schema.progress import Progress, no_progress

CURVE_SIZES = (50, 100, 200, 400, 800)
FEWEST_SPEECHES = 20
MOST_SPEECHES = 5000
_HELD_OUT_SHARE = 0.2


class Trained(NamedTuple):
    model: Model
    indicators: list[str]
    """Those that it predicts differently from the default."""
    trials: list[Trial]


def train(
    base: Model, labelled: Labelled, method: str, with_vectors: bool = False, progress: Progress = no_progress
) -> Trained:
    count = len(labelled.readings)
    if not FEWEST_SPEECHES <= count <= MOST_SPEECHES:
        raise HustingsError(
            f"Training takes {FEWEST_SPEECHES} to {MOST_SPEECHES:,} coded speeches of a legislature, not {count:,}. "
            "`hustings dqi samples` shows what there is."
        )
    if method == "paper":
        forests = fit_forests(*labelled, with_vectors, progress)
        own = [name for name in INDICATORS if name in forests or name in RULES]
        counts = zip(INDICATORS, (~np.isnan(labelled.labels)).sum(0), (labelled.labels == 1).sum(0), strict=True)
        trials = [Trial(name, int(coded), int(positives), adopted=name in own) for name, coded, positives in counts]
        return Trained(Model(base.network_arrays, forests=forests, uses_rules=True), own, trials)
    adapter, trials = adapt(base.network, *labelled, progress)
    return Trained(Model(base.network_arrays, adapter), [trial.indicator for trial in trials if trial.adopted], trials)


def learning_curve(
    base: Model, labelled: Labelled, held_out: Labelled, method: str, seed: int = 0, progress: Progress = no_progress
) -> dict[int, list[float | None]]:
    """Each indicator's F1 by the number of training labels, from 0 for the default.

    Without labels for evaluation, a fifth of those for training stand in.
    """
    order = np.random.default_rng(seed).permutation(len(labelled.readings))
    if not held_out.readings:
        kept_back, order = np.split(order, [int(len(order) * _HELD_OUT_SHARE)])
        held_out = labelled.take(kept_back)
    if len(order) < CURVE_SIZES[0]:
        raise HustingsError(f"A curve starts at {CURVE_SIZES[0]} speeches to train on, and there are {len(order)}.")
    sizes = [*(size for size in CURVE_SIZES if size < len(order)), len(order)][: len(CURVE_SIZES)]
    curve = {}
    for size in [0, *sizes]:
        model = train(base, labelled.take(order[:size]), method).model if size else base
        curve[size] = [found.f1.value if found.positives else None for found in confusions(model, held_out)]
        progress("Training", sum(curve), sum(sizes))
    return curve
