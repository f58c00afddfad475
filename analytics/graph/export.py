"""Write the graph, or a filtered part of it, as GraphML or GEXF."""

import math
import re
from dataclasses import replace
from pathlib import Path

import networkx

from analytics.analyses.partisanship import significant_leans
from analytics.filters import Filters
from analytics.freezing import citation
from analytics.graph.measures import count_degrees, find_communities, linked
from analytics.graph.questions import subgraph
from schema.database import Connection
from schema.errors import HustingsError
from schema.graph_store import GraphStore

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GREY = (170, 170, 170)
_COLOURS = [(0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167), (230, 159, 0), (86, 180, 233)]


def _writable(attributes: dict[str, object]) -> dict[str, object]:
    return {
        name: _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
        for name, value in attributes.items()
        if value is not None
    }


def build_graph(
    conn: Connection,
    store: GraphStore,
    filters: Filters = Filters(),
    *,
    entity: str | None = None,
    limit: int | None = None,
) -> networkx.MultiDiGraph:
    """Degrees and communities are those of the exported part. Leans are tested among all speakers of the period."""
    edges = subgraph(conn, store, filters, entity=entity, limit=limit)
    if not edges.rows:
        raise HustingsError("No narrative is told within these filters, so there is no graph to export.")
    leans = significant_leans(conn, replace(filters, parties=(), speakers=(), speaker_ids=()))
    numbers = {label: number for number, group in enumerate(find_communities(linked(edges)), 1) for label in group}
    graph = networkx.MultiDiGraph(name=citation(conn))
    for label, node in count_degrees(edges).items():
        del node["entity"]
        graph.add_node(node["entity_id"], **_writable({"label": label, **node, "community": numbers[label]}))
    for id_, agent_id, verb, patient_id, statements in edges.without("agent", "patient").rows:
        attributes = {"narrative_id": id_, "label": verb, "verb": verb, "statements": statements, **leans.get(id_, {})}
        graph.add_edge(agent_id, patient_id, id_, weight=float(statements), **_writable(attributes))
    return graph


def _add_drawing_hints(graph: networkx.MultiDiGraph) -> None:
    """For Gephi: size by degree, width by tellings, colour by significant lean."""
    for _, node in graph.nodes(data=True):
        node["viz"] = {"size": 4 * math.sqrt(node["degree"])}
    parties = sorted({party for *_, party in graph.edges(data="leans_to") if party})
    colours = {party: _COLOURS[index % len(_COLOURS)] for index, party in enumerate(parties)}
    for *_, edge in graph.edges(data=True):
        red, green, blue = colours.get(edge.get("leans_to"), _GREY)
        edge["viz"] = {"thickness": math.sqrt(edge["statements"]), "color": {"r": red, "g": green, "b": blue, "a": 1.0}}


def write_graph(graph: networkx.MultiDiGraph, path: Path) -> None:
    if path.suffix.lower() == ".gexf":
        _add_drawing_hints(graph)
        networkx.write_gexf(graph, path)
    else:
        networkx.write_graphml(graph, path, named_key_ids=True)
