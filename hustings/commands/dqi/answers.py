"""`hustings dqi shares` and `lengths`."""

import click

from analytics.dqi.codebook import INDICATORS
from analytics.filters import Filters
from hustings.commands.dqi.options import indicator_option, with_chair_option
from hustings.commands.filters import speech_filter_options
from hustings.output import format_option, print_cursor, print_rows

_SHARE_COLUMNS = "indicator speeches sittings mean low high adjusted_mean adjusted_low adjusted_high".split()


@click.command()
@click.option(
    "--by",
    default="legislature",
    metavar="GROUPING",
    help="legislature (the default), party, speaker, debate, year, month, or a roster's column such as gender.",
)
@indicator_option((*INDICATORS, "score"))
@click.option("--corrected", is_flag=True, help="Remove the model's bias, using the coded random samples.")
@with_chair_option
@speech_filter_options
@format_option
def shares(
    by: str, indicators: list[str], corrected: bool, with_chair: bool, filters: Filters, output_format: str
) -> None:
    """Each indicator's share of turns, and the mean score, with 95% intervals.

    Longer turns score higher; the adjusted columns compare turns of the same length.

    \b
    hustings dqi shares --by party --indicator score --indicator disrespect
    """
    from analytics.dqi import shares as queries
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        selection = queries.select_groups(conn, by, filters, with_chair)
        if corrected:
            from analytics.dqi.correction import FEWEST_CODED, Corrected, corrected_shares

            found = corrected_shares(conn, selection, indicators)
            if any(row.corrected is None for row in found):
                click.echo(f"Groups with fewer than {FEWEST_CODED} coded speeches are left uncorrected.", err=True)
            if any(row.not_covered for row in found):
                click.echo("Rows leave out the speeches that no coded sample was drawn from: not_covered.", err=True)
            columns, rows = list(Corrected._fields[2:]), [tuple(row) for row in found]
        else:
            columns, rows = _SHARE_COLUMNS, queries.shares(conn, selection, indicators)
    if selection.group_column == "legislature":
        print_rows(["legislature", *columns], [row[1:] for row in rows], output_format)
    else:
        print_rows(["legislature", selection.group_column, *columns], rows, output_format)


@click.command()
@with_chair_option
@speech_filter_options
@format_option
def lengths(with_chair: bool, filters: Filters, output_format: str) -> None:
    """The length of turns with (1) and without (0) each indicator."""
    from analytics.dqi import explanation
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        print_cursor(explanation.lengths(conn, filters, with_chair), output_format)
