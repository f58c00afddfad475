"""`hustings run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hustings.commands.reading import reading_options
from hustings.output import format_option, print_rows
from hustings.terminal import printable
from schema.errors import HustingsError

if TYPE_CHECKING:
    from ingest.options import ReadOptions
    from ingest.turn import Document


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@reading_options()
@click.option("--dry-run", is_flag=True, help="Show how the files would be read, and load nothing.")
@format_option
def run(paths: tuple[Path, ...], read: ReadOptions, dry_run: bool, output_format: str) -> None:
    """Ingest files or folders, then bring everything up to date.

    Without PATHS, the sources of `hustings sources` are read. With --dry-run, --format csv or json prints every speech.
    """
    if not paths and (dry_run or read.model_dump(exclude_defaults=True)):
        raise click.UsageError("Name the files or folders to read.")
    if dry_run:
        _preview(list(paths), read, output_format)
        return
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    if paths:
        refresh(workspace, {"paths": [str(path.resolve()) for path in paths], "read": read.model_dump_json()})
    else:
        refresh(workspace, {"sources": list(workspace.settings.sources)})


def _preview(paths: list[Path], read: ReadOptions, output_format: str) -> None:
    from ingest.documents import for_each_document
    from ingest.preview import COLUMNS, describe, preview_rows

    rows: list[tuple[Any, ...]] = []
    refusals: list[HustingsError] = []

    def show(document: Document) -> None:
        if output_format == "table":
            click.echo(printable("\n".join(describe(document, read))))
        else:
            rows.extend(list(preview_rows(document, read)))

    for_each_document(paths, read, show, refusals.append)
    if rows or (output_format != "table" and not refusals):
        print_rows(COLUMNS, rows, output_format)
    if refusals:
        raise HustingsError("\n".join(map(str, refusals)))
