"""`hustings run`."""

from pathlib import Path

import click


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def run(paths: tuple[Path, ...]) -> None:
    """Ingest files or folders, then bring everything up to date."""
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace

    refresh(open_workspace(), {"paths": [str(path.resolve()) for path in paths]})
