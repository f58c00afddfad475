"""The default against the paper's method: python -m benchmarks.dqi.accuracy DATA [--split test]"""

from pathlib import Path

import click
import numpy as np
from scipy.stats import spearmanr

from analytics.dqi.codebook import BASE_SCORE, INDICATORS, SIGNS
from analytics.dqi.labels import Labelled
from analytics.dqi.metrics import Confusion
from analytics.dqi.model import default_model
from analytics.dqi.training import train
from benchmarks.dqi.data import data_argument, load_split, without_context
from hustings.output import print_rows
from hustings.workspace import open_workspace

_RESPECT = INDICATORS.index("respect")


def paper_values(training: Labelled, held_out: Labelled) -> np.ndarray:
    values = np.zeros(held_out.labels.shape, bool)
    for name in np.unique(held_out.legislatures()):
        model = train(default_model(), training.where(training.legislatures() == name), "paper").model
        own = held_out.legislatures() == name
        values[own] = model.predict(held_out.where(own).readings).values
    return values


def f1_scores(labels: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.array([Confusion.of(*pair).f1.value or 0 for pair in zip(labels.T, values.T, strict=True)])


@click.command(help=__doc__)
@data_argument
@click.option("--split", type=click.Choice(["dev", "test"]), default="dev")
def main(data: Path, split: str) -> None:
    with open_workspace().connect() as conn:
        training, held_out = load_split(conn, data, "train"), load_split(conn, data, split)
    labels, found = held_out.labels, default_model().predict(held_out.readings)
    methods = {
        "paper": paper_values(training, held_out),
        "default": found.values,
        "without_order": default_model().predict(without_context(held_out.readings)).values,
    }
    scores = np.column_stack([f1_scores(labels, values) for values in methods.values()])
    rows = []
    for index, name in enumerate(INDICATORS):
        own = Confusion.of(labels[:, index], found.values[:, index])
        shares = labels[:, index].mean(), found.probabilities[:, index].mean()
        details = own.f1.low, own.f1.high, own.precision.value, own.recall.value
        rows.append((name, own.positives, *scores[index], *details, *shares))
    print_rows(["indicator", "positives", *methods, "low", "high", "precision", "recall", "share", "predicted"], rows)

    resamples = np.random.default_rng(0).integers(len(labels), size=(1000, len(labels)))
    for (name, values), column in zip(methods.items(), scores.T, strict=True):
        low, high = np.quantile([f1_scores(labels[rows], values[rows]).mean() for rows in resamples], [0.025, 0.975])
        rest = np.delete(column, _RESPECT).mean()
        print(f"{name}: mean F1 {column.mean():.3f} ({low:.3f} to {high:.3f}); without respect {rest:.3f}")
    coded, predicted = (BASE_SCORE + table @ SIGNS for table in (labels, found.values))
    words = [reading.words for reading in held_out.readings]
    print(f"Score: exact in {(coded == predicted).mean():.3f}, within 1 in {(abs(coded - predicted) <= 1).mean():.3f}")
    print(f"Rank correlation with length: coded {spearmanr(words, coded)[0]:.2f}, {spearmanr(words, predicted)[0]:.2f}")


if __name__ == "__main__":
    main()
