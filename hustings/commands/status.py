"""`hustings status`."""

import json

import click

from hustings.terminal import printable


@click.command()
@click.option("--format", "output_format", type=click.Choice(["table", "json"]), default="table")
def status(output_format: str = "table") -> None:
    """Show what the workspace holds, and how psql, BI tools and Cypher clients connect.

    It starts nothing. The passwords shown are those of the read-only role and of the private Neo4j.
    """
    from hustings.status import describe
    from hustings.workspace import open_workspace

    facts = describe(open_workspace())
    if output_format == "json":
        click.echo(json.dumps([facts], default=str))
        return
    width = max(map(len, facts))
    for name, value in facts.items():
        shown = f"{value:,}" if isinstance(value, int) else printable(str(value))
        click.echo(f"{name.replace('_', ' '):<{width}}  {shown}")
