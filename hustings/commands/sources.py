"""`hustings sources`: watched folders and feeds."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hustings.commands.reading import reading_options
from hustings.output import format_option, print_rows
from schema.errors import HustingsError

if TYPE_CHECKING:
    from ingest.options import ReadOptions

_DAY = click.DateTime(["%Y-%m-%d"])


@click.group()
def sources() -> None:
    """Folders to watch and feeds to fetch. `hustings up` keeps them fresh."""


@contextmanager
def _editing_sources() -> Iterator[Any]:
    """The `sources` table of hustings.toml, written back with the user's comments intact."""
    import tomlkit

    from hustings.servers.record import write_private
    from hustings.settings import SETTINGS_FILE
    from hustings.workspace import open_workspace

    path = open_workspace().home / SETTINGS_FILE
    document = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    if "sources" not in document:
        document["sources"] = tomlkit.table(is_super_table=True)
    yield document["sources"]
    write_private(path, tomlkit.dumps(document))


@sources.command()
@click.argument("kind", type=click.Choice(["folder", "govinfo", "theyworkforyou", "ourcommons"]))
@click.argument("path", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--name", help="What to call it; by default the folder's name or the kind.")
@click.option("--since", type=_DAY, help="The first sitting day to fetch; by default a week ago.")
@click.option("--schedule", help="When to fetch, as a cron line in UTC.  [default: 0 6 * * *]")
@click.option("--section", help="TheyWorkForYou: debates, lordspages or westminhall.")
@click.option("--session", help="ourcommons: the session to begin with, such as 44-1.")
@click.option(
    "--key-variable", help="govinfo: the environment variable that holds the key.  [default: GOVINFO_API_KEY]"
)
@click.option("--url", help="The address of a mirror of the service.")
@reading_options()
def add(
    kind: str,
    path: Path | None,
    name: str | None,
    since: datetime.datetime | None,
    read: ReadOptions,
    **given: str | None,
) -> None:
    """Declare a source: `add folder PATH`, or `add govinfo`, `add theyworkforyou`, `add ourcommons`."""
    from pydantic import ValidationError

    from ingest.options import SOURCE_NAME, SourceOptions

    name = name or (re.sub(r"[^A-Za-z0-9]+", "_", path.resolve().name).strip("_")[:50] if path else "") or kind
    if not re.fullmatch(SOURCE_NAME, name):
        raise click.UsageError("A source's name has up to 50 letters, digits, hyphens and underscores.")
    stated = given | {"path": path and path.resolve(), "since": since and since.date(), "read": read}
    try:
        source = SourceOptions.model_validate({"kind": kind} | {key: value for key, value in stated.items() if value})
    except ValidationError as error:
        fault = error.errors()[0]
        raise click.UsageError(
            ": ".join([*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")])
        ) from None
    table = source.model_dump(mode="json", exclude_defaults=True)
    with _editing_sources() as declared:
        if name in declared and declared[name] != table:
            raise HustingsError(f"There is already a source {name!r}. Remove it, or give this one a --name.")
        declared[name] = table
    click.echo(f"Added {name}. `hustings up` keeps it fresh; `hustings run` reads it now.", err=True)


@sources.command()
@click.argument("name")
def remove(name: str) -> None:
    """Stop reading a source. Its speeches stay; `hustings withdraw` takes them out."""
    with _editing_sources() as declared:
        if name not in declared:
            raise HustingsError(f"There is no source {name!r}. Declared: {', '.join(declared) or 'none'}.")
        del declared[name]


@sources.command("list")
@format_option
def list_(output_format: str) -> None:
    """Show each source, when it was last read, and what went wrong."""
    from hustings.workspace import open_workspace
    from ingest.feeds.client import shown_address
    from ingest.sources import last_check

    workspace = open_workspace()
    rows = []
    with workspace.connect() as conn:
        for name, source in workspace.settings.sources.items():
            where = source.path or (source.url and shown_address(source.url))
            rows.append((name, source.kind, where, None if source.path else source.schedule, *last_check(conn, name)))
    print_rows(("name", "kind", "where", "schedule", "last_read", "problems"), rows, output_format)


@sources.command()
@click.argument("names", nargs=-1, required=True)
@click.option("--from", "first_day", type=_DAY, help="Backfill: fetch the sittings from this day again.")
@click.option("--to", "last_day", type=_DAY, help="The last day of the backfill; by default today.")
def fetch(names: tuple[str, ...], **days: datetime.datetime | None) -> None:
    """Read these sources now, then bring everything up to date."""
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace

    refresh(open_workspace(), {"sources": list(names)} | {end: str(day.date()) for end, day in days.items() if day})
