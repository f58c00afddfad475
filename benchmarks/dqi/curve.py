"""What coding brings in a new legislature: python -m benchmarks.dqi.curve DATA MODEL.npz LEGISLATURE

MODEL.npz comes from `benchmarks.dqi.train --leave-out LEGISLATURE`, since the default has seen all these labels.
"""

from pathlib import Path

import click
import numpy as np

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.model import Model
from analytics.dqi.training import CURVE_SIZES, learning_curve
from analytics.dqi.vocabularies import respects_by_rule
from benchmarks.dqi.data import data_argument, load_split
from hustings.output import print_rows
from hustings.workspace import open_workspace

_REPEATS = 2
_RESPECT = INDICATORS.index("respect")


@click.command(help=__doc__)
@data_argument
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("legislature")
def main(data: Path, model: Path, legislature: str) -> None:
    with open_workspace().connect() as conn:
        labelled = load_split(conn, data, "train")
    labelled, base = labelled.where(labelled.legislatures() == legislature), Model.from_bytes(model.read_bytes())
    # Stands in for coders who define an indicator otherwise: here respect, by the paper's rule.
    redefined = labelled._replace(labels=np.full(labelled.labels.shape, np.nan))
    redefined.labels[:, _RESPECT] = [respects_by_rule(reading.text) for reading in labelled.readings]

    rows = []
    for name, turns, method in [
        ("adapted", labelled, "adapted"),
        ("paper", labelled, "paper"),
        ("adapted, respect redefined", redefined, "adapted"),
    ]:
        curves = []
        for seed in range(_REPEATS):
            order = np.random.default_rng(seed).permutation(len(turns.readings))
            training, held_out = map(turns.take, np.split(order, [CURVE_SIZES[-1]]))
            curve = learning_curve(base, training, held_out, method)
            curves.append(np.nanmean(np.array(list(curve.values()), float), axis=1))
        rows.append((name, len(held_out.readings), *np.mean(curves, axis=0)))
    print_rows(["mean F1", "held_out", "0", *map(str, CURVE_SIZES)], rows)


if __name__ == "__main__":
    main()
