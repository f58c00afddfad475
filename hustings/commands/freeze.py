"""`hustings freeze`."""

import click

from hustings.output import format_option, print_cursor

_LIST = """
    SELECT name, created_at::date AS made, pinned->>'version' AS hustings, pinned->>'corpus' AS corpus,
           coalesce(name = (SELECT value #>> '{}' FROM workspace_state WHERE key = 'freeze'), false) AS in_force
    FROM freezes ORDER BY created_at"""


@click.command()
@click.argument("name", required=False)
@click.option("--use", metavar="NAME", help="Go back to an earlier freeze.")
@click.option("--release", is_flag=True, help="Let the vocabulary, models and settings change again.")
@format_option
def freeze(name: str | None, use: str | None, release: bool, output_format: str) -> None:
    """Pin the vocabulary, corrections, models and settings under NAME, which exports cite. Alone, lists freezes."""
    from analytics import freezing
    from hustings.workspace import open_workspace

    if sum(map(bool, (name, use, release))) > 1:
        raise click.UsageError("Give only one of NAME, --use and --release.")
    workspace = open_workspace()
    if not (name or use or release):
        with workspace.connect() as conn:
            print_cursor(conn.execute(_LIST), output_format)
        return

    from hustings.pipeline import refresh

    if name:
        refresh(workspace, quiet=True)  # so that what is pinned is what is published
    with workspace.connect_writer() as conn:
        if name:
            freezing.create_freeze(conn, name, workspace.settings.narratives)
        elif use:
            freezing.use_freeze(conn, use)
        else:
            freezing.release_freeze(conn)
    if not name:
        refresh(workspace)
    with workspace.connect() as conn:
        click.echo(freezing.citation(conn))
