"""Centrality and communities of the graph of narratives, or of a filtered part of it."""

import logging
from collections import Counter
from typing import TYPE_CHECKING, Any

from analytics.filters import Filters
from analytics.graph.questions import degrees, subgraph
from analytics.queries import Answer
from schema.database import Connection
from schema.graph_store import GraphStore

if TYPE_CHECKING:
    from networkx import DiGraph

log = logging.getLogger(__name__)

# Exact closeness and betweenness take entities times links steps. Past this they are estimated from a sample.
EXACT_STEPS = 1_000_000_000
SAMPLED_ENTITIES = 200
_SEED = 0
_DEGREES = ("degree", "in_degree", "out_degree", "statements", "in_statements", "out_statements")


def linked(edges: Answer) -> DiGraph:
    """One link for each ordered pair of different entities, weighted by the tellings of all its verbs.

    Nodes are labels in sorted order, so results do not depend on ids or on the order of loading.
    """
    import networkx

    weights: Counter[tuple[str, str]] = Counter()
    for agent, patient, statements in edges.select("agent", "patient", "statements").rows:
        weights[agent, patient] += statements
    graph = networkx.DiGraph()
    graph.add_nodes_from(sorted({label for pair in weights for label in pair}))
    graph.add_weighted_edges_from((*pair, weights[pair]) for pair in sorted(weights) if pair[0] != pair[1])
    return graph


def _is_too_large(graph: DiGraph, measure: str) -> bool:
    too_large = len(graph) > SAMPLED_ENTITIES and len(graph) * graph.number_of_edges() > EXACT_STEPS
    if too_large:
        log.info("The graph is large: %s is estimated from paths that start at %d entities.", measure, SAMPLED_ENTITIES)
    return bool(too_large)


def closeness(graph: DiGraph) -> dict[str, float]:
    """The share of the other entities that reach it, over their mean distance (Wasserman and Faust)."""
    import networkx
    import numpy as np
    from scipy.sparse.csgraph import dijkstra

    starts = np.arange(len(graph))
    if _is_too_large(graph, "closeness"):
        starts = np.random.default_rng(_SEED).choice(starts, SAMPLED_ENTITIES, replace=False)
    matrix = networkx.to_scipy_sparse_array(graph)
    reached, steps = np.zeros(len(graph)), np.zeros(len(graph))
    for batch in np.array_split(starts, len(starts) // 100 + 1):
        distances = np.nan_to_num(dijkstra(matrix, indices=batch, unweighted=True), posinf=0)
        reached += (distances > 0).sum(axis=0)
        steps += distances.sum(axis=0)
    others = len(starts) - np.isin(np.arange(len(graph)), starts)
    return dict(zip(graph, (reached**2 / np.maximum(others * steps, 1)).tolist(), strict=True))


def betweenness(graph: DiGraph) -> dict[str, float]:
    """The mean share, over ordered pairs of other entities, of their shortest paths that pass through it."""
    import networkx
    import rustworkx

    if _is_too_large(graph, "betweenness"):
        return dict(networkx.betweenness_centrality(graph, k=SAMPLED_ENTITIES, seed=_SEED))
    # Threads would add up in a different order each time.
    scores = rustworkx.betweenness_centrality(rustworkx.networkx_converter(graph), parallel_threshold=len(graph) + 1)
    return {label: scores[index] for index, label in enumerate(graph)}


def pagerank(graph: DiGraph) -> dict[str, float]:
    import networkx

    return dict(networkx.pagerank(graph, alpha=0.85, tol=1e-12, max_iter=500))


def find_communities(graph: DiGraph) -> list[set[str]]:
    """Louvain's communities, without direction and weighted by tellings; the largest first."""
    import networkx

    undirected = networkx.Graph()
    undirected.add_nodes_from(graph)
    undirected.add_weighted_edges_from(
        (agent, patient, weight + graph.get_edge_data(patient, agent, {"weight": 0})["weight"])
        for agent, patient, weight in graph.edges(data="weight")
    )
    found = networkx.community.louvain_communities(undirected, seed=_SEED, threshold=1e-4)
    return sorted(found, key=lambda members: (-len(members), min(members)))


_ALGORITHMS = {"closeness": closeness, "betweenness": betweenness, "pagerank": pagerank}


def count_degrees(edges: Answer) -> dict[str, dict[str, Any]]:
    """What degree.cypher gives, for edges that are already at hand."""
    nodes: dict[str, dict[str, Any]] = {}
    for edge in edges.records():
        for end, direction in (("agent", "out"), ("patient", "in")):
            if edge[end] not in nodes:
                nodes[edge[end]] = {"entity_id": edge[f"{end}_id"], "entity": edge[end]} | dict.fromkeys(_DEGREES, 0)
            for name, amount in (("degree", 1), ("statements", edge["statements"])):
                nodes[edge[end]][name] += amount
                nodes[edge[end]][f"{direction}_{name}"] += amount
    return nodes


def centrality(
    conn: Connection, store: GraphStore, filters: Filters = Filters(), *, by: str = "degree", limit: int | None = 20
) -> Answer:
    """Entities ranked by a degree, closeness, betweenness or pagerank. `all` gives every one, ranked by degree."""
    if by in _DEGREES and filters.counted_stances_only:
        return degrees(conn, store, filters, by=by, limit=limit)
    edges = subgraph(conn, store, filters)
    nodes = count_degrees(edges)
    measures = [name for name in _ALGORITHMS if by in (name, "all")]
    if nodes and measures:
        graph = linked(edges)
        for name in measures:
            for label, score in _ALGORITHMS[name](graph).items():
                nodes[label][name] = score
    key = "degree" if by == "all" else by
    ranked = sorted(nodes.values(), key=lambda node: (-node[key], -node["statements"], node["entity"]))[:limit]
    return Answer(["entity_id", "entity", *_DEGREES, *measures], [tuple(node.values()) for node in ranked])


def communities(
    conn: Connection, store: GraphStore, filters: Filters = Filters(), *, limit: int | None = 10, members: bool = False
) -> Answer:
    """A row for each community, or with `members` for each of their entities."""
    edges = subgraph(conn, store, filters)
    nodes = count_degrees(edges)
    groups = [
        sorted(group, key=lambda label: (-nodes[label]["statements"], label))
        for group in (find_communities(linked(edges))[:limit] if nodes else [])
    ]
    numbers = {label: number for number, group in enumerate(groups, 1) for label in group}
    if members:
        rows = [(n, nodes[label]["entity_id"], label, nodes[label]["statements"]) for label, n in numbers.items()]
        return Answer(["community", "entity_id", "entity", "statements"], rows)
    inner: dict[int, list[str]] = {number: [] for number in numbers.values()}
    for agent, verb, patient in edges.select("agent", "verb", "patient").rows:
        if agent in numbers and numbers[agent] == numbers.get(patient):
            inner[numbers[agent]].append(f"{agent} {verb} {patient}")
    return Answer(
        ["community", "entities", "narratives", "main_entities", "main_narratives"],
        [
            (number, len(group), len(inner[number]), "; ".join(group[:6]), "; ".join(inner[number][:2]))
            for number, group in enumerate(groups, 1)
        ],
    )
