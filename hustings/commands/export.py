"""`hustings export` and `hustings dictionary`."""

from pathlib import Path

import click

from analytics.filters import Filters
from hustings.commands.filters import speech_filter_options
from hustings.output import print_rows
from hustings.terminal import printable
from schema.stances import STANCES


@click.command()
@click.argument("view", required=False)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="A .csv or .parquet file.")
@speech_filter_options
@click.option(
    "--stance",
    "stances",
    multiple=True,
    type=click.Choice([*STANCES, "all"], case_sensitive=False),
    help="Only this stance; repeatable.",
)
@click.option("--search", metavar="WORDS", help="Only speeches with these words, as in `hustings search`.")
def export(view: str | None, out: Path | None, filters: Filters, stances: tuple[str, ...], search: str | None) -> None:
    """Write a view as CSV or Parquet. Without VIEW, list the views.

    Filters keep or drop the view's rows; they do not work out its totals again.

    \b
    hustings export wide_speeches --out speeches.parquet --since 2002
    """
    from analytics.export import Selection, export_view
    from hustings.workspace import open_workspace
    from schema.views import load_views

    if view is None and out is None:
        print_rows(["view", "one row is"], sorted((each.name, each.description) for each in load_views()))
        return
    if view is None or out is None:
        raise click.UsageError("Name a view and a file: hustings export narratives --out narratives.csv")
    selection = Selection(filters, () if "all" in stances else stances, search)
    with open_workspace().connect_reader() as conn:
        rows = export_view(conn, view, out, selection)
    click.echo(printable(f"Wrote {rows:,} rows to {out}."), err=True)


@click.command()
def dictionary() -> None:
    """Print the data dictionary, with diagrams, as Markdown."""
    from hustings.workspace import open_workspace
    from schema.dictionary import data_dictionary

    with open_workspace().connect_reader() as conn:
        click.echo(data_dictionary(conn), nl=False)
