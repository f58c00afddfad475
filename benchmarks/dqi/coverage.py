"""Whether corrected shares cover the truth, by simulation: python -m benchmarks.dqi.coverage DATA

The population is the training split, whose labels stand for the coders'. A second model, with the default's
odds multiplied by 5, stands in for a legislature to which the default transfers badly.
"""

from pathlib import Path

import click
import numpy as np

from analytics.dqi.correction import mean_error
from analytics.dqi.model import default_model
from benchmarks.dqi.data import data_argument, load_split
from hustings.output import print_rows
from hustings.workspace import open_workspace

_DRAWS = 1000
_SIZES = (20, 50, 200, 800)


def simulate(errors: np.ndarray, size: int) -> tuple[np.ndarray, float]:
    """Each indicator's coverage, and the mean margin."""
    generator, weights = np.random.default_rng(0), np.ones(size)
    draws = (errors[generator.choice(len(errors), size, replace=False)] for _ in range(_DRAWS))
    found = np.array([[mean_error(column, weights, len(errors)) for column in draw.T] for draw in draws])
    means, margins = found[..., 0], found[..., 1]
    return (np.abs(means - errors.mean(axis=0)) <= margins).mean(axis=0), float(margins.mean())


@click.command(help=__doc__)
@data_argument
def main(data: Path) -> None:
    with open_workspace().connect() as conn:
        turns = load_split(conn, data, "train")
    labels, default = turns.labels, default_model().predict(turns.readings).probabilities
    rows = []
    for name, probabilities in {"default": default, "biased": 5 * default / (1 + 4 * default)}.items():
        errors = labels - probabilities
        for size in _SIZES:
            coverage, margin = simulate(errors, size)
            alone = simulate(labels, size)[1]
            rows.append(
                (name, np.abs(errors.mean(axis=0)).mean(), size, coverage.mean(), coverage.min(), margin, alone)
            )
    print_rows(["model", "bias", "coded", "coverage", "lowest", "margin", "margin_of_labels_alone"], rows)


if __name__ == "__main__":
    main()
