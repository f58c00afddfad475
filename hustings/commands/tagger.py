"""`hustings tagger`: train the tagger, and score it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hustings.output import format_option, print_rows

if TYPE_CHECKING:
    from analytics.tagger.options import TaggerOptions

_files = click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
_weights = click.option(
    "--weights", type=click.Path(path_type=Path), help="A folder of weights to use instead of the workspace's."
)


def _setup(**overrides: Any) -> tuple[TaggerOptions, Path]:
    from hustings.settings import load_settings

    settings = load_settings()
    given = {name: value for name, value in overrides.items() if value is not None}
    return settings.tagger.model_copy(update=given | {"scheduler": None}), settings.cache


@click.group()
def tagger() -> None:
    """Train the tagger on labelled sentences, or score it."""


@tagger.command()
@_files
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder for the weights.")
@_weights
@click.option("--from-scratch", is_flag=True, help="Start from all-MiniLM-L6-v2 instead of fine-tuning the weights.")
@click.option("--epochs", type=click.IntRange(min=1), help="Passes over the files.  [default: 2, or 20 from scratch]")
@click.option(
    "--learning-rate",
    type=click.FloatRange(min=0, min_open=True),
    help="The encoder's peak rate.  [default: 3e-5, or 4e-4 from scratch]",
)
@click.option("--batch-pieces", type=click.IntRange(min=1), default=2000, show_default=True, help="Word pieces a step.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True, help="Seeds every random choice.")
def train(
    files: tuple[Path, ...],
    out: Path,
    weights: Path | None,
    from_scratch: bool,
    epochs: int | None,
    learning_rate: float | None,
    batch_pieces: int,
    seed: int,
) -> None:
    """Fine-tune the tagger on FILES of labelled sentences, in JSON Lines."""
    from analytics.tagger import training
    from hustings.progress import show_progress

    epochs = epochs or (20 if from_scratch else 2)
    learning_rate = learning_rate or (4e-4 if from_scratch else 3e-5)
    recipe = training.Recipe(from_scratch, epochs, learning_rate, batch_pieces, seed)
    with show_progress() as progress:
        training.train(files, out, recipe, *_setup(weights=weights), progress)
    click.echo(
        f"Wrote {out.resolve()}. Score it with `hustings tagger evaluate --weights`, and to use it, set `weights` "
        "to that path under [tagger] in hustings.toml.",
        err=True,
    )


@tagger.command()
@_files
@_weights
@click.option("--precision", type=click.Choice(["fast", "full"]), help="Instead of the workspace's precision.")
@format_option
def evaluate(files: tuple[Path, ...], weights: Path | None, precision: str | None, output_format: str) -> None:
    """Score the tagger against FILES of labelled sentences."""
    from analytics.tagger import evaluation
    from analytics.tagger.backends import open_backend
    from analytics.tagger.examples import read_examples
    from analytics.tagger.pieces import PieceEncoder
    from hustings.progress import show_progress

    options, cache = _setup(weights=weights, precision=precision)
    examples = read_examples(files, PieceEncoder(cache))
    with show_progress() as progress:
        scores = evaluation.evaluate(open_backend(options, cache), examples, progress)
    print_rows(evaluation.Score._fields, scores, output_format)
