"""The options that narrow an analysis, the same in every command."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from analytics.filters import Filters, parse_period
from schema.stances import DEFAULT_STANCES, STANCES

Command = Callable[..., Any]

_SPEECH_OPTIONS = [
    click.option("--legislature", multiple=True, metavar="NAME", help="Only this legislature; repeat for several."),
    click.option("--party", multiple=True, metavar="NAME", help="Only this party; repeat for several."),
    click.option("--speaker", multiple=True, metavar="NAME", help="Only this speaker (name or id); repeatable."),
    click.option("--since", "--from", "since", metavar="DATE", help="From the start of 2002, 2002-10 or 2002-10-08."),
    click.option("--until", "--to", "until", metavar="DATE", help="To the end of this year, month or day."),
    click.option("--period", metavar="DATE", help="Only this year, month or day."),
]
_STANCE_OPTION = click.option(
    "--stance",
    multiple=True,
    type=click.Choice([*STANCES, "all"], case_sensitive=False),
    help="Count this stance; repeat for several. Default: stated and modal.",
)


def _take_filters(given: dict[str, Any]) -> Filters:
    period, since, until, stances = given.pop("period"), given.pop("since"), given.pop("until"), given.pop("stance", ())
    if period and (since or until):
        raise click.UsageError("Give --period, or --since and --until, but not both.")
    return Filters(
        legislatures=given.pop("legislature"),
        parties=given.pop("party"),
        speakers=given.pop("speaker"),
        since=parse_period(since or period)[0] if since or period else None,
        until=parse_period(until or period)[1] if until or period else None,
        stances=STANCES if "all" in stances else stances or DEFAULT_STANCES,
    )


def _with_filters(command: Command, options: Sequence[Callable[[Any], Any]]) -> Command:
    @wraps(command)
    def with_filters(*arguments: Any, **given: Any) -> Any:
        filters = _take_filters(given)
        return command(*arguments, filters=filters, **given)

    decorated: Command = with_filters
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def filter_options(command: Command) -> Command:
    """Adds legislature, party, speaker, period and stance options, and passes them as `filters: Filters`."""
    return _with_filters(command, [*_SPEECH_OPTIONS, _STANCE_OPTION])


def speech_filter_options(command: Command) -> Command:
    """The same without stance, for analyses of whole speeches."""
    return _with_filters(command, _SPEECH_OPTIONS)
