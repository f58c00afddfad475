"""`hustings dqi train`, `evaluate`, `curve`, `features`, `models`, `use` and `rollback`."""

from typing import TYPE_CHECKING, Any

import click

from analytics.dqi.codebook import INDICATORS
from analytics.names import choose
from hustings.commands.dqi.options import legislature_option, method_option
from hustings.output import format_option, print_cursor, print_rows
from hustings.terminal import printable
from schema.errors import HustingsError

if TYPE_CHECKING:
    from analytics.dqi.labels import Labelled
    from hustings.workspace import Workspace
    from schema.database import Connection

_model_option = click.option("--model", "model_id", type=int, help="A version from `models`, not the active one.")


def _say(message: str) -> None:
    click.echo(printable(message), err=True)


def _called(legislature: str) -> str:
    return legislature or "speeches without a legislature"


def _spelling(conn: Connection, legislature: str | None) -> str | None:
    known = (
        "SELECT legislature FROM speech_records WHERE legislature <> '' UNION SELECT legislature FROM dqi_activations"
    )
    return legislature and choose("legislature", legislature, sorted(name for (name,) in conn.execute(known)))


def _labelled(conn: Connection, purpose: str, legislature: str | None) -> dict[str, Labelled]:
    from analytics.dqi.labels import load_labelled
    from schema.database import scalar

    changed = scalar(
        conn,
        """SELECT count(*) FROM (SELECT FROM dqi_labels WHERE purpose = %s GROUP BY speech_id
                                 HAVING NOT bool_or(is_current)) speeches""",
        (purpose,),
    )
    if changed:
        _say(f"Left out: {changed:,} speeches corrected or withdrawn since they were coded. Their labels are kept.")
    labelled, wanted = load_labelled(conn, purpose), _spelling(conn, legislature)
    names = labelled.legislatures()
    found = {name: labelled.where(names == name) for name in sorted(set(names.tolist())) if wanted in (None, name)}
    if not found:
        raise HustingsError(
            f"No speech{f' of {wanted}' if wanted else ''} is coded for {purpose}. "
            f"Draw some with `hustings dqi sample --for {purpose}`, code them and import them."
        )
    return found


def _publish(workspace: Workspace, changes: dict[str, int | None]) -> None:
    from hustings.pipeline import refresh

    for legislature, model_id in changes.items():
        _say(f"{f'Model {model_id}' if model_id else 'The default model'} now scores {_called(legislature)}.")
    refresh(workspace)


@click.command()
@legislature_option
@method_option
@click.option("--with-vectors", is_flag=True, help="Offer the paper's forests the tagger's sentence vectors too.")
@format_option
def train(legislature: str | None, method: str, with_vectors: bool, output_format: str) -> None:
    """Train on the labels drawn for training, and score the legislature again. Nothing is tagged again.

    An adapted indicator is adopted only where it beats the default in cross-validation.
    """
    from analytics.dqi import training, versions
    from analytics.dqi.adaptation import Trial
    from analytics.dqi.model import default_model
    from hustings.progress import show_progress
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    rows: list[tuple[Any, ...]] = []
    changes: dict[str, int | None] = {}
    with workspace.connect() as conn:
        coded = _labelled(conn, "training", legislature)
        enough = {name: some for name, some in coded.items() if len(some.readings) >= training.FEWEST_SPEECHES}
        for name in coded.keys() - enough.keys() if enough else ():
            _say(f"Passing over {_called(name)}, with fewer than {training.FEWEST_SPEECHES} coded speeches.")
        with show_progress() as progress:
            trained = {
                name: training.train(default_model(), labelled, method, with_vectors, progress)
                for name, labelled in (enough or coded).items()
            }
        with conn.transaction():
            for name, (model, indicators, trials) in trained.items():
                speeches = len(coded[name].readings)
                saved = versions.save_model(conn, model, name, method, indicators, speeches) if indicators else None
                versions.activate(conn, name, saved)
                changes[name] = saved
                rows += [(name or None, *trial) for trial in trials if trial.labelled or trial.adopted]
                if not indicators:
                    _say(f"No indicator did better than the default on the labels of {_called(name)}.")
    print_rows(["legislature", *Trial._fields], rows, output_format)
    _publish(workspace, changes)


@click.command()
@legislature_option
@_model_option
@format_option
def evaluate(legislature: str | None, model_id: int | None, output_format: str) -> None:
    """Precision, recall and F1 with 95% intervals, on the labels drawn for evaluation.

    The last column says whether F1 reaches 0.70: `likely` and `unlikely` where its interval includes 0.70.
    """
    from analytics.dqi import evaluation, versions
    from hustings.workspace import open_workspace

    rows: list[tuple[Any, ...]] = []
    with open_workspace().connect() as conn:
        if model_id is not None and not legislature:
            legislature = versions.legislature_of(conn, model_id)
        for name, labelled in _labelled(conn, "evaluation", legislature).items():
            used = versions.active_models(conn).get(name) if model_id is None else model_id
            found = evaluation.evaluate(versions.load_model(conn, used), labelled)
            rows += [(name or None, str(used or "default"), *row) for row in found]
    columns = ["legislature", "model", *evaluation.Evaluation._fields]
    if output_format == "table":
        columns = [*columns[:5], "precision", "recall", "f1", *columns[-2:]]
        rows = [(*row[:5], *(_with_interval(*row[at : at + 3]) for at in (5, 8, 11)), *row[-2:]) for row in rows]
    print_rows(columns, rows, output_format)


def _with_interval(value: float | None, low: float, high: float) -> str:
    return "" if value is None else f"{value:.2f} ({low:.2f}-{high:.2f})"


@click.command()
@legislature_option
@method_option
@format_option
def curve(legislature: str | None, method: str, output_format: str) -> None:
    """F1 after training on 50, 100, 200, 400 and 800 of your labels; 0 is the default. Changes nothing.

    It is measured on the labels drawn for evaluation or, without any, on a fifth of the others.
    """
    from statistics import fmean

    from analytics.dqi.labels import load_labelled
    from analytics.dqi.model import default_model
    from analytics.dqi.training import learning_curve
    from hustings.progress import show_progress
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        coded, held_out = _labelled(conn, "training", legislature), load_labelled(conn, "evaluation")
    if len(coded) > 1:
        raise HustingsError(f"Give one --legislature: {'; '.join(map(_called, coded))}.")
    [(name, labelled)] = coded.items()
    with show_progress() as progress:
        own = held_out.where(held_out.legislatures() == name)
        found = learning_curve(default_model(), labelled, own, method, progress=progress)
    rows = [row for row in zip(INDICATORS, *found.values(), strict=True) if row[1] is not None]
    means = [("mean", *map(fmean, list(zip(*rows, strict=True))[1:]))] if rows else []
    print_rows(["indicator", *(f"f1_at_{size}" for size in found)], rows + means, output_format)


@click.command()
@_model_option
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, help="Features for each indicator.")
@click.option("--by-class", is_flag=True, help="Total the importance of each class of feature.")
@format_option
def features(model_id: int | None, top: int, by_class: bool, output_format: str) -> None:
    """The most important features of forests trained with --method paper."""
    from analytics.dqi import explanation, versions
    from hustings.workspace import open_workspace

    rows: list[tuple[Any, ...]] = []
    with open_workspace().connect() as conn:
        for used in versions.active_models(conn).values() if model_id is None else [model_id]:
            model, name = versions.load_model(conn, used), versions.legislature_of(conn, used)
            found = explanation.importance_by_class(model) if by_class else explanation.top_features(model, top)
            rows += [(name or None, *row) for row in found]
    if not rows:
        raise HustingsError(
            "Only the paper's forests rank features: `hustings dqi train --method paper`. "
            "For any model, the view dqi_evidence shows the sentence behind each prediction."
        )
    columns = ["legislature", "indicator", "class", "features" if by_class else "feature", "importance"]
    print_rows(columns, rows, output_format)


@click.command()
@format_option
def models(output_format: str) -> None:
    """List the models trained here. A legislature with no active one uses the default."""
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        query = """SELECT model_id, legislature, method, speeches, is_active, created_at::timestamp(0) AS trained_at,
                          array_to_string(indicators, ', ') AS indicators FROM dqi_models ORDER BY model_id"""
        print_cursor(conn.execute(query), output_format)


@click.command()
@click.argument("model")
@click.option("--legislature", metavar="NAME", help="With `default`: only this one.")
def use(model: str, legislature: str | None) -> None:
    """Score with MODEL, a number from `models` or the word `default`."""
    from analytics.dqi import versions
    from hustings.workspace import open_workspace

    if model != "default" and not model.isdecimal():
        raise click.UsageError("MODEL is a number from `hustings dqi models`, or the word default.")
    workspace = open_workspace()
    with workspace.connect() as conn, conn.transaction():
        wanted = _spelling(conn, legislature)
        changes: dict[str, int | None]
        if model == "default":
            changes = dict.fromkeys([wanted] if wanted else versions.active_models(conn))
        else:
            changes = {versions.legislature_of(conn, int(model)): int(model)}
            if wanted and wanted not in changes:
                raise HustingsError(f"Model {model} was trained for {_called(*changes)}, not for {wanted}.")
        for name, model_id in changes.items():
            versions.activate(conn, name, model_id)
    _publish(workspace, changes)


@click.command()
@click.option("--legislature", metavar="NAME", help="The latest change in this one.")
def rollback(legislature: str | None) -> None:
    """Undo the latest change of model. Models and labels are kept."""
    from analytics.dqi.versions import roll_back
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    with workspace.connect() as conn:
        name, model_id = roll_back(conn, _spelling(conn, legislature))
    _publish(workspace, {name: model_id})
