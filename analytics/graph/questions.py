"""The common questions to the graph. Each brings the graph up to date first."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from neo4j import READ_ACCESS

from analytics.analyses.partisanship import Contrast, partisan_narratives
from analytics.analyses.scope import scope_of, sql_file
from analytics.analyses.topic import Topic, find_entity
from analytics.filters import Filters
from analytics.graph.projection import ensure_current
from analytics.queries import Answer, bind
from schema.database import Connection, scalar
from schema.errors import HustingsError
from schema.graph_store import GraphStore
from schema.stances import DEFAULT_STANCES

_ALL = 2**31 - 1
_EDGE_COLUMNS = ("narrative_id", "agent_id", "agent", "verb", "patient_id", "patient", "statements")


def _ask(conn: Connection, store: GraphStore, name: str, filters: Filters, **parameters: Any) -> Answer:
    if not filters.counted_stances_only:
        raise HustingsError(
            "Neo4j holds only the stances stated and modal. For the others use `hustings narratives`, or "
            "`hustings graph` with centrality, communities, subgraph or export."
        )
    filters = filters.resolve(conn)
    ensure_current(conn, store)
    parameters = {
        "legislatures": list(filters.legislatures),
        "parties": list(filters.parties),
        "speaker_ids": list(filters.speaker_ids),
        "since": filters.since and filters.since.isoformat(),
        "until": filters.until and filters.until.isoformat(),
        "stances": [] if set(filters.stances) == set(DEFAULT_STANCES) else list(filters.stances),
        **parameters,
        "limit": parameters.get("limit") or _ALL,
    }
    query = bind(Path(__file__).with_name(f"{name}.cypher").read_text(encoding="utf-8"), parameters, "${}")
    with store.driver.session(database=store.database, default_access_mode=READ_ACCESS, fetch_size=-1) as session:
        result = session.run(query, parameters)
        return Answer(list(result.keys()), [tuple(record) for record in result])


def _node_label(conn: Connection, name: str) -> str:
    entity_id = find_entity(conn, name)
    label: str = scalar(conn, "SELECT label FROM entity_records WHERE entity_id = %s", (entity_id,))
    if not scalar(conn, "SELECT true FROM narratives WHERE %s IN (agent_id, patient_id) LIMIT 1", (entity_id,)):
        raise HustingsError(f'"{label}" is in no narrative, so it is not in the graph. The view `statements` has it.')
    return label


def degrees(
    conn: Connection, store: GraphStore, filters: Filters = Filters(), *, by: str = "degree", limit: int | None = 20
) -> Answer:
    return _ask(conn, store, "degree", filters, by=by, limit=limit)


def subgraph(
    conn: Connection,
    store: GraphStore,
    filters: Filters = Filters(),
    *,
    entity: str | None = None,
    limit: int | None = None,
) -> Answer:
    """The narratives told within the filters, as edges, most told first. With `entity`, only those that touch it."""
    entity_id = None if entity is None else find_entity(conn, entity)
    if filters.counted_stances_only:
        return _ask(conn, store, "subgraph", filters, entity_id=entity_id, limit=limit)
    scope = scope_of(conn, filters).only(Topic(entity=entity).narrative_ids(conn))
    return scope.ask(f"{sql_file('counts')} LIMIT %(limit)s", limit=limit).select(*_EDGE_COLUMNS)


def paths(
    conn: Connection,
    store: GraphStore,
    source: str,
    target: str,
    filters: Filters = Filters(),
    *,
    limit: int | None = 5,
) -> Answer:
    """The shortest directed paths, best told first; no rows if there is none."""
    source, target = _node_label(conn, source), _node_label(conn, target)
    if source == target:
        raise HustingsError(f'Both names stand for "{source}". A path needs two entities.')
    return _ask(conn, store, "path", filters, source=source, target=target, limit=limit)


def chains(
    conn: Connection,
    store: GraphStore,
    filters: Filters = Filters(),
    *,
    first: str | None = None,
    middle: str | None = None,
    last: str | None = None,
    limit: int = 20,
) -> Answer:
    """The best told pairs of narratives in which the patient of one is the agent of the next."""
    given = {"first": first, "middle": middle, "last": last}
    labels = {place: _node_label(conn, name) for place, name in given.items() if name is not None}
    return _ask(conn, store, "chains", filters, limit=limit, **labels)


def entity_speakers(
    conn: Connection, store: GraphStore, entity: str, filters: Filters = Filters(), *, limit: int | None = 20
) -> Answer:
    return _ask(conn, store, "speakers", filters, entity=_node_label(conn, entity), limit=limit)


def partisan_subgraphs(
    conn: Connection,
    store: GraphStore,
    filters: Filters = Filters(),
    topic: Topic = Topic(),
    contrast: Contrast = Contrast(),
    *,
    limit: int | None = 10,
    significant_only: bool = False,
) -> Answer:
    """Each party's most slanted edges with their counts from the graph, and the test of their lean from Postgres."""
    leans = partisan_narratives(conn, filters, topic, contrast, limit=limit, significant_only=significant_only)
    pairs: dict[tuple[Any, ...], list[dict[str, Any]]] = {}
    for lean in leans.records():
        pairs.setdefault((lean["legislature"], lean["party"], lean["versus"]), []).append(lean)
    rows = []
    for (legislature, party, versus), chosen in pairs.items():
        within, ids = replace(filters, parties=(party, versus)), [lean["narrative_id"] for lean in chosen]
        found = _ask(conn, store, "partisan", within, legislatures=[legislature or ""], narrative_ids=ids)
        # The speakers stay those of the test, in which a speech stands for a speaker who is not named.
        edges = {edge["narrative_id"]: edge for edge in found.without("party_speakers", "versus_speakers").records()}
        rows += [tuple((lean | edges.get(lean["narrative_id"], {})).values()) for lean in chosen]
    return Answer(leans.columns, rows)
