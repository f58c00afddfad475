"""`hustings roster`: parties and other attributes that the speeches lack."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hustings.commands.reading import reading_options
from hustings.output import format_option, print_cursor
from schema.errors import HustingsError

if TYPE_CHECKING:
    from ingest.options import ReadOptions


@click.group()
def roster() -> None:
    """Lists of members: name, party, from, to and any other columns."""


@roster.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@reading_options("legislature", "date_order", "encoding", "sheet")
def add(file: Path, read: ReadOptions) -> None:
    """Load a roster, or load it again after an edit, then bring everything up to date."""
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace
    from ingest.rosters import load_roster

    workspace = open_workspace()
    with workspace.connect() as conn:
        load_roster(conn, file, read)
    refresh(workspace)


@roster.command()
@click.argument("file", type=click.Path(path_type=Path))
def remove(file: Path) -> None:
    """Forget a roster, named as `hustings roster list` shows it, and all that it filled in."""
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace
    from ingest.rosters import store_roster

    workspace = open_workspace()
    with workspace.connect() as conn:
        if not store_roster(conn, str(file.resolve()), ()):
            raise HustingsError(f"{file} is not a roster here. `hustings roster list` names them.")
    refresh(workspace)


@roster.command("list")
@format_option
def list_(output_format: str) -> None:
    """Show the rosters in use."""
    from hustings.workspace import open_workspace

    with open_workspace().connect() as conn:
        query = (
            "SELECT roster, count(*) AS rows, count(DISTINCT name) AS names FROM roster_entries GROUP BY 1 ORDER BY 1"
        )
        print_cursor(conn.execute(query), output_format)
