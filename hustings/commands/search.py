"""`hustings search`."""

import click

from analytics.filters import Filters
from hustings.commands.filters import speech_filter_options
from hustings.output import format_option, print_rows


@click.command()
@click.argument("words")
@speech_filter_options
@click.option("--limit", type=click.IntRange(0), default=20, show_default=True, help="Speeches to show; 0 for all.")
@format_option
def search(words: str, filters: Filters, limit: int, output_format: str) -> None:
    """Find the speeches that use some words, in any inflection. Each side of `or` is a whole query.

    \b
    hustings search '"health care" -veterans or medicare -veterans'
    """
    from analytics.search import search_speeches
    from hustings.workspace import open_workspace

    with open_workspace().connect_reader() as conn:
        answer, total = search_speeches(conn, words, filters, limit or None)
    print_rows(*answer, output_format)
    click.echo(f"Shown: {len(answer.rows):,} of {total:,} matching speeches.", err=True)
