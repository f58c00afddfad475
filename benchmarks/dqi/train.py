"""Train the default model: python -m benchmarks.dqi.train DATA OUT.npz"""

from pathlib import Path

import click
import numpy as np

from analytics.dqi.evaluation import confusions
from analytics.dqi.labels import Labelled
from analytics.dqi.model import Model
from analytics.dqi.network import Arrays
from benchmarks.dqi.data import data_argument, load_split
from benchmarks.dqi.fitting import Recipe, calibrate, fit_network, make_batches
from hustings.workspace import open_workspace


def f1_scores(model: Model, labelled: Labelled) -> np.ndarray:
    return np.array([confusion.f1.value or 0 for confusion in confusions(model, labelled)])


def train_default(train: Labelled, teacher: Labelled, dev: Labelled) -> Model:
    def report(arrays: Arrays) -> None:
        click.echo(f"Mean F1 on dev, uncalibrated: {f1_scores(Model(arrays), dev).mean():.3f}", err=True)

    recipe = Recipe()
    return Model(calibrate(fit_network(*make_batches(train, teacher, recipe), recipe, report), dev))


@click.command(help=__doc__)
@data_argument
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--leave-out", metavar="LEGISLATURE", help="Learn nothing from this legislature, to measure transfer.")
def main(data: Path, out: Path, leave_out: str | None) -> None:
    with open_workspace().connect() as conn:
        splits = [load_split(conn, data, split) for split in ("train", "teacher", "dev")]
    out.write_bytes(train_default(*(split.where(split.legislatures() != leave_out) for split in splits)).to_bytes())


if __name__ == "__main__":
    main()
