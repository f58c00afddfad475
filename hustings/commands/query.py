"""`hustings sql` and `hustings cypher`."""

import re
import sys
from typing import Any

import click

from hustings.neo4j_import import import_neo4j
from hustings.output import format_option, print_cursor, print_rows
from schema.errors import HustingsError

_write_option = click.option("--write", is_flag=True, help="Allow the query to change data.")
_READ_ONLY = "This command only reads; add --write if you mean to change data."


@click.command()
@click.argument("query")
@format_option
@_write_option
def sql(query: str, output_format: str, write: bool) -> None:
    """Run one SQL query; - reads it from standard input.

    \b
    hustings sql "SELECT narrative, statements FROM narratives ORDER BY statements DESC LIMIT 10"
    """
    import psycopg

    from hustings.workspace import open_workspace

    workspace = open_workspace()
    with workspace.connect() if write else workspace.connect_reader() as conn:
        try:
            with conn.transaction():
                # A prepared query is a single statement, so it cannot first end the read-only transaction.
                cursor = conn.execute(sys.stdin.read() if query == "-" else query, prepare=not write)
        except (psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.InsufficientPrivilege) as error:
            raise HustingsError(f"{error}. {'' if write else _READ_ONLY}") from None
        except psycopg.Error as error:
            raise HustingsError(f"Postgres refused the query: {error}") from None
        if cursor.description:
            print_cursor(cursor, output_format)
        else:
            click.echo(cursor.statusmessage, err=True)
            if output_format == "json":
                click.echo("[]")


def _plain(value: Any) -> Any:
    """Nodes and relationships as their properties, and a path as a list of both."""
    from neo4j.graph import Node, Path, Relationship

    if isinstance(value, Path):
        steps = (part for step in zip(value.relationships, value.nodes[1:], strict=True) for part in step)
        return [_plain(part) for part in (value.start_node, *steps)]
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


@click.command()
@click.argument("query")
@format_option
@_write_option
def cypher(query: str, output_format: str, write: bool) -> None:
    """Run one Cypher query; - reads it from standard input.

    \b
    hustings cypher "MATCH (a)-[n:NARRATIVE]->(b) RETURN a.label, n.verb, b.label LIMIT 10"
    """
    import_neo4j()
    import neo4j

    from analytics.graph.projection import ensure_current
    from hustings.workspace import open_workspace

    query = sys.stdin.read() if query == "-" else query
    mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
    workspace = open_workspace()
    with (
        workspace.connect() as conn,
        workspace.graph() as graph,
        graph.driver.session(database=graph.database, default_access_mode=mode) as session,
    ):
        ensure_current(conn, graph)
        try:
            # Read access stops changes to data, but not commands such as CREATE USER.
            unprofiled = re.sub(r"(?i)^\s*PROFILE\b", "", query)
            only_asks = query.lstrip().upper().startswith(("SHOW", "EXPLAIN", "CALL"))
            if not write and not only_asks and session.run(f"EXPLAIN {unprofiled}").consume().query_type != "r":
                raise HustingsError(_READ_ONLY)
            result = session.run(query)
            rows = [[_plain(value) for value in record] for record in result]
        except neo4j.exceptions.Neo4jError as error:
            raise HustingsError(f"Neo4j refused the query: {error.message}") from None
        print_rows(result.keys(), rows, output_format)
