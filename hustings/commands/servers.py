"""`hustings up` and `hustings down`."""

import click

from hustings.commands.status import status


@click.command()
@click.option("--no-ui", is_flag=True, help="Start only Postgres and Neo4j, without the Dagster UI and schedules.")
@click.pass_context
def up(context: click.Context, no_ui: bool) -> None:
    """Start the servers, the Dagster UI and its schedules, in the background."""
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    workspace.launch_graph()
    workspace.connect().close()
    if not no_ui:
        workspace.ensure(workspace.dagster)
        workspace.dagster.start_scheduler()
    with workspace.graph():
        context.invoke(status)


@click.command()
def down() -> None:
    """Stop this workspace's private servers. Its data stays."""
    from hustings.workspace import open_workspace

    stopped = open_workspace().stop()
    click.echo(f"Stopped {', '.join(stopped)}." if stopped else "Nothing was running.", err=True)


@click.command()
def migrate() -> None:
    """Create or upgrade the tables, views and read-only role. Any other command does this too, when it must."""
    from hustings.servers.dagster import dagster_home
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    workspace.connect().close()
    dagster_home(workspace.home)
    click.echo("The database is up to date.", err=True)
