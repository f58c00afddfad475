"""`hustings graph`: the common questions to Neo4j."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analytics.analyses.topic import Topic
from analytics.filters import Filters
from hustings.commands.asking import (
    limit_option,
    note,
    require_speeches,
    show,
    show_leans,
    significant_option,
    topic_options,
    versus_option,
)
from hustings.commands.filters import filter_options
from hustings.neo4j_import import import_neo4j
from hustings.output import format_option

if TYPE_CHECKING:
    from schema.database import Connection
    from schema.graph_store import GraphStore

_MEASURES = ["degree", "in_degree", "out_degree", "statements", "closeness", "betweenness", "pagerank", "all"]
_entity_option = click.option("--entity", metavar="LABEL", help="Only narratives with this agent or patient.")


@contextmanager
def _connect() -> Iterator[tuple[Connection, GraphStore]]:
    from hustings.workspace import open_workspace

    import_neo4j()
    workspace = open_workspace()
    with workspace.connect() as conn:
        require_speeches(conn)
        with workspace.graph() as store:
            yield conn, store


@click.group()
def graph() -> None:
    """Ask the graph of narratives: entities are its nodes, and verbs its edges.

    A graph that is behind Postgres is brought up to date first.
    """


@graph.command()
@click.option("--by", type=click.Choice(_MEASURES), default="degree", help="What to rank by. Default: degree.")
@limit_option(20, "entities")
@filter_options
@format_option
def centrality(filters: Filters, output_format: str, **options: Any) -> None:
    """The entities that the narratives turn on."""
    with _connect() as (conn, store):
        from analytics.graph import measures

        show(measures.centrality(conn, store, filters, **options), output_format, hidden=("entity_id",))


@graph.command()
@click.argument("source")
@click.argument("target")
@limit_option(5, "paths")
@filter_options
@format_option
def path(source: str, target: str, filters: Filters, output_format: str, limit: int | None) -> None:
    """The shortest chains of narratives from one entity to another.

    \b
    hustings graph path "Saddam Hussein" "United States"
    """
    with _connect() as (conn, store):
        from analytics.graph.questions import paths

        found = paths(conn, store, source, target, filters, limit=limit)
    empty = f"No chain of narratives leads from {source} to {target}. Paths run from agent to patient."
    show(found, output_format, hidden=("narrative_ids",), empty=empty)


@graph.command()
@click.option("--first", metavar="LABEL", help="The entity that starts the chain.")
@click.option("--middle", metavar="LABEL", help="The entity that is acted on and then acts.")
@click.option("--last", metavar="LABEL", help="The entity that ends the chain.")
@click.option("--limit", "--top", "-n", type=click.IntRange(1, 1000), default=20, help="How many. Default: 20.")
@filter_options
@format_option
def chains(filters: Filters, output_format: str, **options: Any) -> None:
    """The best told pairs of narratives in which one leads into the other."""
    with _connect() as (conn, store):
        from analytics.graph import questions

        found = questions.chains(conn, store, filters, **options)
    show(found, output_format, empty="No narrative leads into another here.")


@graph.command()
@versus_option
@significant_option
@limit_option(10, "narratives for each party")
@topic_options
@filter_options
@format_option
def partisan(
    filters: Filters, topic: Topic, output_format: str, versus: str | None, significant: bool, limit: int | None
) -> None:
    """The edges that lean most to each of two parties.

    \b
    hustings graph partisan --party Democrat --versus Republican --entity "tax cut"
    """
    with _connect() as (conn, store):
        from analytics.analyses.partisanship import Contrast
        from analytics.graph.questions import partisan_subgraphs

        contrast = Contrast(versus=versus)
        leans = partisan_subgraphs(conn, store, filters, topic, contrast, limit=limit, significant_only=significant)
    show_leans(leans, output_format)


@graph.command()
@_entity_option
@limit_option(50, "narratives")
@filter_options
@format_option
def subgraph(filters: Filters, output_format: str, **options: Any) -> None:
    """The edges of one party, speaker or period, or around one entity."""
    with _connect() as (conn, store):
        from analytics.graph import questions

        found = questions.subgraph(conn, store, filters, **options)
    show(found, output_format, hidden=("narrative_id", "agent_id", "patient_id"))


@graph.command()
@click.argument("entity")
@limit_option(20, "speakers")
@filter_options
@format_option
def speakers(entity: str, filters: Filters, output_format: str, limit: int | None) -> None:
    """Who tells most narratives about an entity."""
    with _connect() as (conn, store):
        from analytics.graph.questions import entity_speakers

        found = entity_speakers(conn, store, entity, filters, limit=limit)
    show(found, output_format, hidden=("speaker_id",), empty="No named speaker tells a narrative about it here.")


@graph.command()
@click.option("--members", is_flag=True, help="A row for each entity, not for each community.")
@limit_option(10, "communities")
@filter_options
@format_option
def communities(filters: Filters, output_format: str, **options: Any) -> None:
    """Groups of entities that narratives tie together."""
    with _connect() as (conn, store):
        from analytics.graph import measures

        show(measures.communities(conn, store, filters, **options), output_format)


@graph.command()
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .graphml or .gexf file.")
@_entity_option
@limit_option(0, "of the most told narratives")
@filter_options
def export(out: Path, filters: Filters, **options: Any) -> None:
    """Write the graph as GraphML or GEXF, for Gephi, Cytoscape or igraph."""
    if out.suffix.lower() not in (".graphml", ".gexf"):
        raise click.BadParameter("its name must end in .graphml or .gexf.", param_hint="--out")
    with _connect() as (conn, store):
        from analytics.graph.export import build_graph, write_graph

        built = build_graph(conn, store, filters, **options)
    write_graph(built, out)
    note(f"Wrote {len(built):,} entities and {built.number_of_edges():,} narratives to {out}.")
