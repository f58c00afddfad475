"""`hustings withdraw`."""

import click

from schema.errors import HustingsError


@click.command()
@click.argument("source")
@click.argument("ids", nargs=-1)
def withdraw(source: str, ids: tuple[str, ...]) -> None:
    """Take out the speeches of a SOURCE, or those with these IDS, and all that came from them.

    SOURCE and IDS are `source` and `source_id` in the view `speeches`. Your DQI labels are kept, and apply again if
    the speeches are loaded again, as they will be if their file is still in a watched folder.
    """
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace
    from ingest.changes import withdraw_speeches
    from schema.locks import become_writer

    workspace = open_workspace()
    with workspace.connect() as conn:
        become_writer(conn, lambda: click.echo("Waiting for another run to finish.", err=True))
        if not withdraw_speeches(conn, source, list(ids)):
            known = [row[0] for row in conn.execute("SELECT DISTINCT source FROM speech_records ORDER BY 1 LIMIT 20")]
            raise HustingsError(f"There are no such speeches. Sources here: {', '.join(known) or 'none'}.")
    refresh(workspace)
