"""`hustings backup` and `hustings restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hustings.terminal import printable
from schema.errors import HustingsError

if TYPE_CHECKING:
    from hustings.backup.contents import Manifest

_COUNTED = {"speech_records": "speeches", "dqi_label_records": "labels", "entity_corrections": "corrections"}


def _counts(manifest: Manifest) -> str:
    tables = manifest.tables
    return ", ".join(f"{tables[name].rows:,} {what}" for name, what in _COUNTED.items() if name in tables)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the workspace in one file: speeches, results, labels, corrections, models and settings, but no password.

    It is safe during a run, and never replaces a file.

    \b
    hustings backup corpus.zip
    """
    from hustings.backup.writing import write_backup
    from hustings.progress import show_progress
    from hustings.workspace import open_workspace

    with show_progress() as progress:
        manifest = write_backup(open_workspace(), file, progress)
    click.echo(printable(f"Saved {_counts(manifest)} in {file} ({file.stat().st_size / 1e6:,.1f} MB)."), err=True)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty workspace from a backup, and build its graph. Nothing is tagged again.

    \b
    HUSTINGS_HOME=new-folder hustings restore corpus.zip
    """
    from analytics.graph.projection import project
    from hustings.backup.restoring import restore_backup
    from hustings.progress import show_progress
    from hustings.workspace import open_workspace
    from schema.database import get_state, set_state

    workspace = open_workspace()
    with show_progress() as progress:
        manifest = restore_backup(workspace, file, progress)
    click.echo(printable(f"Restored {_counts(manifest)} into {workspace.home}."), err=True)
    try:
        with workspace.connect_writer() as conn, workspace.graph() as store:
            project(conn, store)
            set_state(conn, "projected", get_state(conn, "publication"))
    except HustingsError as error:
        raise HustingsError(
            f"{error}\nThe restore is complete but for the graph, which `hustings run` builds."
        ) from None
