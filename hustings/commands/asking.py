"""What `hustings narratives` and `hustings graph` share: options for a topic and a contrast, and printing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from analytics.analyses.topic import Topic
from analytics.queries import Answer
from hustings.commands.filters import Command
from hustings.output import print_rows
from hustings.terminal import printable
from schema.errors import HustingsError

if TYPE_CHECKING:
    from schema.database import Connection

versus_option = click.option("--versus", metavar="NAME", help="The side to compare with. Default: the largest other.")
significant_option = click.option("--significant", is_flag=True, help="Only leans with q at most 0.05.")


def limit_option(default: int, counted: str) -> Any:
    return click.option(
        "--limit",
        "--top",
        "-n",
        type=click.IntRange(min=0),
        default=default,
        callback=lambda _context, _option, value: value or None,
        help=f"How many {counted}; 0 for all. Default: {default}.",
    )


def topic_options(command: Command) -> Command:
    """Adds the options that pick narratives, and passes them as `topic: Topic`."""

    @click.option("--narrative", multiple=True, metavar="WORDS", help="Only this narrative (words or id); repeatable.")
    @click.option("--entity", metavar="LABEL", help="Only narratives with this agent or patient.")
    @click.option("--agent", metavar="LABEL", help="Only narratives in which this entity acts.")
    @click.option("--verb", metavar="LEMMA", help="Only narratives with this verb, such as cut or not-cut.")
    @click.option("--patient", metavar="LABEL", help="Only narratives in which this entity is acted on.")
    @wraps(command)
    def with_topic(*arguments: Any, **given: Any) -> Any:
        topic = Topic(*(given.pop(name) for name in ("narrative", "entity", "agent", "verb", "patient")))
        return command(*arguments, topic=topic, **given)

    return with_topic


@contextmanager
def connect() -> Iterator[Connection]:
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        require_speeches(conn)
        yield conn


def require_speeches(conn: Connection) -> None:
    if conn.execute("SELECT FROM speech_records LIMIT 1").fetchone() is None:
        raise HustingsError(
            "This workspace has no speeches yet: they appear once a run has analysed them. "
            "If none is under way, start one with `hustings run FILE` or `hustings demo`."
        )


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def show(answer: Answer, output_format: str, *, hidden: tuple[str, ...] = (), empty: str | None = None) -> None:
    """A table leaves out the `hidden` columns, to fit a screen. CSV and JSON have them all."""
    print_rows(*(answer.without(*hidden) if output_format == "table" else answer), output_format)
    if not answer.rows:
        note(empty or "No narrative recurs often enough here. The view `statements` has all that is said.")


def show_leans(leans: Answer, output_format: str) -> None:
    """A table for each pair, since its counts are headed by the sides' names."""
    if output_format != "table" or not leans.rows:
        show(leans, output_format, empty="No narrative leans either way as far as was asked.")
        return
    pairs: dict[tuple[str | None, str, str], list[tuple[Any, ...]]] = {}
    for lean in leans.records():
        counts = [f"{lean[f'{side}_statements']} by {lean[f'{side}_speakers']}" for side in ("party", "versus")]
        tests = (lean[name] for name in ("log_odds", "z", "q"))
        row = (lean["leans_to"], lean["narrative"], *tests, "yes" if lean["significant"] else "no", *counts)
        pairs.setdefault((lean["legislature"], lean["party"], lean["versus"]), []).append(row)
    for (legislature, party, versus), rows in pairs.items():
        place = f" in {legislature}" if legislature else ""
        click.echo(printable(f"{party} (+) against {versus} (-){place}; counts are tellings by distinct speakers"))
        print_rows(["leans_to", "narrative", "log_odds", "z", "q", "significant", party, versus], rows)
        click.echo()
