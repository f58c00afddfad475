"""Bring Neo4j up to date with Postgres by applying their difference in one transaction."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from neo4j import Transaction
from neo4j.exceptions import ConstraintError, TransientError

from analytics.analyses.partisanship import significant_leans
from analytics.analyses.scope import snapshot
from analytics.graph.agreement import ENTITIES, NARRATIVES, SPEAKERS, Part, differences, graph_is_current, version
from analytics.graph.ownership import claim
from schema.database import Connection, scalar
from schema.errors import HustingsError
from schema.graph_constraints import install_constraints
from schema.graph_store import GraphStore

__all__ = ["ensure_current", "graph_is_current", "project"]

log = logging.getLogger(__name__)

_BATCH = 2_000
_NO_LEAN = dict.fromkeys(("leans_to", "lean_versus", "lean_legislature", "lean_log_odds", "lean_z"))
_CHANGES = ("nodes_written", "nodes_removed", "narratives_added", "narratives_changed", "narratives_removed")

_CREATE_RELATIONSHIPS = """
    MATCH (a:HustingsEntity {entity_id: row.agent_id}), (b:HustingsEntity {entity_id: row.patient_id})
    CREATE (a)-[n:NARRATIVE]->(b) SET n = row.properties"""
_UPDATE_RELATIONSHIPS = "MATCH ()-[n]->() WHERE elementId(n) = row.element SET n += row.properties"
_DELETE_RELATIONSHIPS = "MATCH ()-[n]->() WHERE elementId(n) = row DELETE n"
# A node that somebody has linked their own data to is given up, not deleted with their relationships.
_REMOVE_NODES = """
    MATCH (e:Hustings{label} {{{key}: row}}) REMOVE e:{label}:Hustings{label}
    WITH e WHERE NOT EXISTS {{ (e)--() }} DELETE e"""


def _batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _apply(transaction: Transaction, statement: str, rows: Iterable[Any]) -> int:
    count = 0
    for batch in _batches(rows):
        transaction.run(f"UNWIND $rows AS row {statement}", rows=batch).consume()
        count += len(batch)
        batch.clear()  # the driver holds on to every query's parameters until the transaction ends
    return count


def _write_nodes(
    conn: Connection, transaction: Transaction, part: Part, label: str, names: tuple[str, ...]
) -> tuple[int, list[int]]:
    """Returns how many were written, and the ids of those that Postgres no longer has."""
    wanted, found = part.in_postgres(conn), set(part.in_graph(transaction))
    statement = f"MERGE (e:Hustings{label} {{{names[0]}: row.{names[0]}}}) SET e:{label}, e += row"
    written = _apply(transaction, statement, (dict(zip(names, row, strict=True)) for row in sorted(wanted - found)))
    return written, list({row[0] for row in found} - {row[0] for row in wanted})


def _write_relationships(conn: Connection, transaction: Transaction) -> Counter[str]:
    found: dict[tuple[Any, ...], tuple[Any, ...]] = {}
    surplus: list[str] = []
    query = f"MATCH {NARRATIVES.pattern} RETURN {NARRATIVES.values}, n.digest, elementId(n)"
    for record in transaction.run(query):
        values = tuple(record)
        if found.setdefault(values[:3], values[3:])[-1] != values[-1]:
            surplus.append(values[-1])

    leans = significant_leans(conn)
    counts: Counter[str] = Counter()
    with conn.cursor("relationships") as cursor:
        cursor.itersize = _BATCH
        cursor.execute(Path(__file__).with_name("relationships.sql").read_text(encoding="utf-8"))
        for batch in _batches(cursor):
            new, changed = [], []
            for id_, agent_id, patient_id, verb, statements, speakers, text in batch:
                lean = leans.get(id_, _NO_LEAN)
                digest = hashlib.blake2b(f"{text}{lean}".encode(), digest_size=8).hexdigest()
                present = found.pop((id_, agent_id, patient_id), None)
                if present and present[:-1] == (verb, statements, speakers, statements, digest):
                    continue
                properties = json.loads(text) | lean | {"digest": digest}
                if present:
                    changed.append({"element": present[-1], "properties": properties})
                else:
                    new.append({"agent_id": agent_id, "patient_id": patient_id, "properties": properties})
            counts["narratives_added"] += _apply(transaction, _CREATE_RELATIONSHIPS, new)
            counts["narratives_changed"] += _apply(transaction, _UPDATE_RELATIONSHIPS, changed)
    surplus += [values[-1] for values in found.values()]
    counts["narratives_removed"] = _apply(transaction, _DELETE_RELATIONSHIPS, surplus)
    return counts


def _apply_difference(conn: Connection, transaction: Transaction) -> Counter[str]:
    entities, old_entities = _write_nodes(conn, transaction, ENTITIES, "Entity", ("entity_id", "label", "kind"))
    speakers, old_speakers = _write_nodes(
        conn, transaction, SPEAKERS, "Speaker", ("speaker_id", "speaker", "legislature")
    )
    counts = _write_relationships(conn, transaction)
    counts["nodes_written"] = entities + speakers
    for label, key, old in (("Entity", "entity_id", old_entities), ("Speaker", "speaker_id", old_speakers)):
        counts["nodes_removed"] += _apply(transaction, _REMOVE_NODES.format(label=label, key=key), old)
    transaction.run("MATCH (w:HustingsWorkspace) SET w.version = $new", new=version(conn, transaction)).consume()
    return counts


def _update(conn: Connection, store: GraphStore) -> Counter[str]:
    with store.driver.session(database=store.database) as session:
        install_constraints(session)
        try:
            with session.begin_transaction(timeout=0) as transaction:  # a shared server may have a limit
                # Postgres is read after the claim's lock is won, so an older state never overwrites a newer one.
                claim(transaction, store)
                with snapshot(conn):
                    return _apply_difference(conn, transaction)
        except ConstraintError as error:
            raise HustingsError(
                f"A constraint that is not Hustings' refuses the graph, which is unchanged: {error.message}. "
                "Name another database in HUSTINGS_NEO4J_URL, or unset it for a private Neo4j."
            ) from None
        except TransientError as error:
            if "Memory" not in str(error.code):
                raise
            raise HustingsError(
                "Neo4j has too little memory to take the graph in one transaction, and keeps the old one. Postgres is "
                "up to date. Raise the setting neo4j_heap (or your own server's heap), restart it, and run this again."
            ) from None


def project(conn: Connection, store: GraphStore) -> dict[str, int]:
    """Also rebuilds a wiped graph, and repairs labels and counts that were edited by hand."""
    agrees = graph_is_current(conn, store) and not any(differences(conn, store).values())
    changes = Counter[str]() if agrees else _update(conn, store)
    narratives = scalar(conn, "SELECT count(*) FROM narratives")
    return {"narratives": narratives} | {name: changes[name] for name in _CHANGES}


def ensure_current(conn: Connection, store: GraphStore) -> None:
    """Call this before reading the graph. It only reads Postgres, and needs no writer's lock."""
    if not graph_is_current(conn, store):
        log.info("The graph is behind Postgres; bringing it up to date first.")
        _update(conn, store)
