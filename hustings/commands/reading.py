"""The options that say how files are read, for every command that reads them."""

import codecs
from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def _columns(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as NAME=HEADER, such as text=doc")
    return {name.strip().lower(): header for name, _, header in (pair.partition("=") for pair in pairs)}


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}") from None


_OPTIONS = {
    "columns": click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="NAME=HEADER",
        callback=_columns,
        help="Read a header as one of our columns: text=doc. With no header, leave the column unread.",
    ),
    "date_order": click.option(
        "--date-order", type=click.Choice(["dmy", "mdy", "ymd"]), help="The order of dates such as 01/02/2024."
    ),
    "encoding": click.option("--encoding", callback=_encoding, help="For text that is not Unicode or Windows-1252."),
    "sheet": click.option("--sheet", help="The one sheet of a workbook to read."),
    "legislature": click.option("--legislature", help="The legislature of rows that name none."),
    "chamber": click.option("--chamber", help="The chamber of speeches that name none."),
    "source": click.option("--source", help="The collection that the ids belong to; found from the rows by default."),
    "in_order": click.option("--in-order", is_flag=True, help="Rows without a position are in speaking order."),
}


def reading_options(*only: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds the options, and passes them to the command as `read`, a ReadOptions."""
    names = only or tuple(_OPTIONS)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_options(**arguments: Any) -> None:
            from pydantic import ValidationError

            from ingest.options import ReadOptions

            try:
                read = ReadOptions(**{name: arguments.pop(name) for name in names})
            except ValidationError as error:
                raise click.UsageError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
            command(read=read, **arguments)

        for name in reversed(names):
            with_options = _OPTIONS[name](with_options)
        return with_options

    return decorate
