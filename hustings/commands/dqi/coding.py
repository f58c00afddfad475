"""`hustings dqi sample`, `samples`, `code`, `import` and `agreement`."""

from pathlib import Path

import click

from analytics.filters import Filters
from hustings.commands.dqi.options import indicator_option, with_chair_option
from hustings.commands.filters import speech_filter_options
from hustings.output import format_option, print_cursor, print_rows
from hustings.terminal import printable
from schema.errors import HustingsError

_PURPOSES = click.Choice(["evaluation", "training"])
_ID = click.IntRange(1, 2**31 - 1)


@click.command()
@click.option("--for", "purpose", type=_PURPOSES, help="Evaluation is drawn at random, and never trained on.")
@click.option("--size", type=click.IntRange(1), default=200, show_default=True, help="Number of speeches.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv, an .xlsx, or a .json for Label Studio. Not needed for `hustings dqi code`.",
)
@click.option("--random", "at_random", is_flag=True, help="For training: at random, not where the model is unsure.")
@click.option("--again", type=_ID, metavar="SAMPLE", help="Write an earlier sample out again, for a second coder.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="Changes the draw.")
@indicator_option()
@with_chair_option
@speech_filter_options
def sample(
    purpose: str | None,
    size: int,
    out: Path | None,
    at_random: bool,
    again: int | None,
    seed: int,
    indicators: list[str],
    with_chair: bool,
    filters: Filters,
) -> None:
    """Draw speeches to code, with the turns before them.

    \b
    hustings dqi sample --for evaluation --size 200 --out check.xlsx
    """
    from analytics.dqi.samples import draw_sample, sample_items
    from analytics.dqi.sheets import write_sheet
    from hustings.workspace import open_workspace

    if bool(purpose) == bool(again):
        raise click.UsageError("Give --for evaluation, --for training, or --again with a sample's number.")
    if again and (not out or filters.limits_speeches):
        raise click.UsageError("--again writes a whole sample to --out, and takes no filters.")
    with open_workspace().connect() as conn, conn.transaction():
        sample_id = again or draw_sample(
            conn,
            str(purpose),
            size,
            filters,
            at_random=at_random,
            with_chair=with_chair,
            indicators=indicators,
            seed=seed,
        )
        items = sample_items(conn, sample_id)
        written = write_sheet(out, items, indicators) if out else []
    if written:
        advice = f"Wrote {' and '.join(map(str, written))}. Once coded: hustings dqi import FILE --coder NAME"
    else:
        advice = f"Code it with: hustings dqi code --sample {sample_id} --coder NAME"
    click.echo(printable(f"Sample {sample_id} has {len(items):,} speeches. {advice}"), err=True)


@click.command()
@format_option
def samples(output_format: str) -> None:
    """List the samples, and how much of each is coded."""
    from analytics.dqi.samples import list_samples
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        print_cursor(list_samples(conn), output_format)


@click.command()
@click.option("--coder", required=True, metavar="NAME", help="Who you are.")
@click.option("--sample", "sample_id", type=_ID, metavar="SAMPLE", help="By default, the latest.")
@click.option("--for", "purpose", type=_PURPOSES, help="First draw a new sample for this purpose.")
@click.option("--size", type=click.IntRange(1), default=50, show_default=True, help="Of a new sample.")
@indicator_option()
@with_chair_option
@speech_filter_options
def code(
    coder: str,
    sample_id: int | None,
    purpose: str | None,
    size: int,
    indicators: list[str],
    with_chair: bool,
    filters: Filters,
) -> None:
    """Code a sample in the terminal. Stop at any time: it goes on where you left off."""
    from analytics.dqi.labels import coder_name
    from analytics.dqi.samples import draw_sample
    from hustings.commands.dqi.interview import code_sample
    from hustings.workspace import open_workspace
    from schema.database import scalar

    if (purpose and sample_id) or (not purpose and filters.limits_speeches):
        raise click.UsageError("Give --sample to go on with one, or --for and any filters to draw a new one.")
    coder = coder_name(coder)
    with open_workspace().connect() as conn:
        if purpose:
            sample_id = draw_sample(conn, purpose, size, filters, with_chair=with_chair, indicators=indicators)
        sample_id = sample_id or scalar(conn, "SELECT max(sample_id) FROM dqi_samples WHERE seed IS NOT NULL")
        if sample_id is None:
            raise HustingsError("No sample has been drawn. Add --for evaluation or --for training to draw one.")
        code_sample(conn, sample_id, coder, indicators)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--coder", metavar="NAME", help="Who coded it, unless the file says.")
@click.option("--revise", is_flag=True, help="Accept labels that differ from this coder's earlier ones.")
@click.option("--skip-unknown", is_flag=True, help="Pass over rows whose speech is not in this workspace.")
@click.option("--for", "purpose", type=_PURPOSES, default="training", help="Of speeches not drawn here; training.")
@click.option("--random", "at_random", is_flag=True, help="You drew those at random from all that pass the filters.")
@with_chair_option
@speech_filter_options
def import_(
    file: Path,
    coder: str | None,
    revise: bool,
    skip_unknown: bool,
    purpose: str,
    at_random: bool,
    with_chair: bool,
    filters: Filters,
) -> None:
    """Store the labels in a CSV, a workbook or a Label Studio export. A blank is not a 0.

    Labels made elsewhere need a column `source_id` (or `id`), and a column for each indicator coded.
    """
    from analytics.dqi.labels import import_labels
    from analytics.dqi.samples import find_frame
    from analytics.dqi.sheets import read_sheet
    from hustings.workspace import open_workspace

    if not at_random and (filters.limits_speeches or with_chair):
        raise click.UsageError("Filters say what a --random sample was drawn from. They do not pick rows to import.")
    rows = read_sheet(file)
    with open_workspace().connect() as conn:
        frame = find_frame(conn, filters, with_chair) if at_random else None
        counts = import_labels(
            conn, rows, str(file), coder=coder, purpose=purpose, frame=frame, revise=revise, skip_unknown=skip_unknown
        )
    said = [f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items() if count or name == "new"]
    click.echo(f"Labels: {', '.join(said)}.", err=True)


@click.command()
@click.option("--sample", "sample_id", type=_ID, metavar="SAMPLE", help="Only this sample.")
@format_option
def agreement(sample_id: int | None, output_format: str) -> None:
    """Krippendorff's alpha and Cohen's kappa between coders."""
    from analytics.dqi.agreement import Agreement, measure_agreement
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        rows = measure_agreement(conn, sample_id)
    if not rows:
        raise HustingsError(
            "No speech has two coders. Give a second one the same sample: hustings dqi sample --again 1 --out FILE"
        )
    print_rows(Agreement._fields, rows, output_format)
