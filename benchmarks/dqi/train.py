"""Train the default model: python -m benchmarks.dqi.train DATA OUT.npz"""

from pathlib import Path

import click
import numpy as np

from analytics.dqi.evaluation import confusions
from analytics.dqi.labels import Labelled
from analytics.dqi.model import Model
from analytics.dqi.network import Arrays
from benchmarks.dqi.data import data_argument, load_split
from benchmarks.dqi.fitting import Recipe, calibrate, fit_network, prepare
from hustings.workspace import open_workspace


def train_default(train: Labelled, teacher: Labelled, dev: Labelled, cache: Path) -> Model:
    def report(arrays: Arrays) -> None:
        scores = [confusion.f1.value or 0 for confusion in confusions(Model(arrays), dev)]
        click.echo(f"Mean F1 on dev, uncalibrated: {np.mean(scores):.3f}", err=True)

    recipe = Recipe()
    return Model(calibrate(fit_network(prepare(train, teacher, recipe, cache), recipe, report), dev))


@click.command(help=__doc__)
@data_argument
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--leave-out", metavar="LEGISLATURE", help="Learn nothing from this legislature, to measure transfer.")
@click.option("--no-teacher", is_flag=True, help="Learn from the labels alone, which needs only their turns tagged.")
def main(data: Path, out: Path, leave_out: str | None, no_teacher: bool) -> None:
    workspace = open_workspace()
    with workspace.connect() as conn:
        train, dev = (load_split(conn, data, split) for split in ("train", "dev"))
        teacher = train.where([False] * len(train.readings)) if no_teacher else load_split(conn, data, "teacher")
    train, teacher, dev = (split.where(split.legislatures() != leave_out) for split in (train, teacher, dev))
    out.write_bytes(train_default(train, teacher, dev, workspace.cache).to_bytes())


if __name__ == "__main__":
    main()
