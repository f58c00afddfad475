"""Whether the graph says what Postgres says: quickly by a version, or row by row."""

from dataclasses import dataclass
from typing import Any

from analytics.analyses.scope import snapshot
from analytics.graph.ownership import Runner, projected_version
from schema.database import Connection, get_state, scalar
from schema.graph_store import GraphStore

_LAYOUT = 1  # Raise it when the graph's properties change, so that existing graphs count as behind.

Rows = set[tuple[Any, ...]]


@dataclass(frozen=True)
class Part:
    """One kind of thing in the graph, as the same rows from either side."""

    sql: str
    pattern: str
    values: str

    def in_postgres(self, conn: Connection) -> Rows:
        return set(conn.execute(self.sql))

    def in_graph(self, runner: Runner) -> list[tuple[Any, ...]]:
        """As one list, which the driver reads several times faster than a record for each row."""
        [rows] = runner.run(f"MATCH {self.pattern} RETURN collect([{self.values}])").single(strict=True)
        return list(map(tuple, rows))


ENTITIES = Part(
    """SELECT entity_id, label, kind FROM entity_records
       WHERE entity_id IN (SELECT unnest(ARRAY[agent_id, patient_id]) FROM narratives)""",
    "(e:HustingsEntity)",
    "e.entity_id, e.label, e.kind",
)
SPEAKERS = Part(
    "SELECT speaker_id, speaker, legislature FROM speaker_records",
    "(s:HustingsSpeaker)",
    "s.speaker_id, s.speaker, s.legislature",
)
NARRATIVES = Part(
    "SELECT narrative_id, agent_id, patient_id, verb, statements, speakers, statements FROM narratives",
    "(a:HustingsEntity)-[n:NARRATIVE]->(b:HustingsEntity)",
    "n.narrative_id, a.entity_id, b.entity_id, n.verb, n.statements, n.speakers, size(n.told_dates)",
)


def version(conn: Connection, runner: Runner) -> str:
    """The publication, a checksum that tells a restored database apart, and sizes that show a partial wipe."""
    checksum = scalar(
        conn,
        """SELECT sum(hashtext(concat_ws(' ', narrative_id, agent_id, verb, patient_id, statements)))
           FROM narrative_records WHERE listed""",
    )
    sizes = runner.run(
        """CALL { MATCH (e:HustingsEntity) RETURN count(e) AS entities }
           CALL { MATCH (s:HustingsSpeaker) RETURN count(s) AS speakers }
           CALL { MATCH (:HustingsEntity)-[n:NARRATIVE]->() RETURN count(n) AS narratives }
           RETURN entities, speakers, narratives"""
    ).single(strict=True)
    return "/".join(map(str, (_LAYOUT, get_state(conn, "publication") or 0, checksum, *sizes)))


def graph_is_current(conn: Connection, store: GraphStore) -> bool:
    """Takes milliseconds. Refuses a graph that is somebody else's."""
    with store.driver.session(database=store.database) as session:
        return projected_version(session, store) == version(conn, session)


def differences(conn: Connection, store: GraphStore) -> dict[str, int]:
    """How many rows of each kind are on one side only. A changed row counts on both."""
    counts = {}
    with snapshot(conn), store.driver.session(database=store.database) as session:
        for name, part in {"entities": ENTITIES, "speakers": SPEAKERS, "narratives": NARRATIVES}.items():
            wanted, found = part.in_postgres(conn), part.in_graph(session)
            counts[name] = len(wanted.symmetric_difference(found)) + len(found) - len(set(found))
    return counts
