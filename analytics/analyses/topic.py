"""Which narratives an analysis is about."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from analytics.names import choose, unknown
from schema.errors import HustingsError

if TYPE_CHECKING:
    from schema.database import Connection

_SUGGESTED_FROM = 20_000  # the most frequent names; comparing more would make an error slow


def find_entity(conn: Connection, name: str) -> int:
    """The entity with this label in any case, or else with this among its phrases."""
    for query in (
        "SELECT entity_id FROM entities WHERE label = %s",
        "SELECT entity_id FROM entities WHERE lower(label) = lower(%s) ORDER BY mentions DESC, label",
        "SELECT entity_id FROM entity_phrases WHERE lower(%s) IN (phrase, lower(spelling)) ORDER BY mentions DESC",
    ):
        if row := conn.execute(query, (name.strip(),)).fetchone():
            return int(row[0])
    known = conn.execute("SELECT label FROM entities ORDER BY mentions DESC, label LIMIT %s", (_SUGGESTED_FROM,))
    raise unknown("entity", name, [label for (label,) in known])


def _find_narrative(conn: Connection, given: str) -> list[int]:
    """By its id, or by its words with or without the preposition."""
    query = """SELECT narrative_id FROM narrative_labels
               WHERE lower(%s) IN (narrative_id::text, lower(narrative), lower(concat_ws(' ', agent, verb, patient)))"""
    if found := [id_ for (id_,) in conn.execute(query, (" ".join(given.split()),))]:
        return found
    known = conn.execute("SELECT narrative FROM narratives ORDER BY statements DESC, 1 LIMIT %s", (_SUGGESTED_FROM,))
    raise unknown("narrative", given, [narrative for (narrative,) in known])


@dataclass(frozen=True)
class Topic:
    """A narrative must meet every field that is set. `entity` may be its agent or its patient."""

    narratives: tuple[str, ...] = ()
    entity: str | None = None
    agent: str | None = None
    verb: str | None = None
    patient: str | None = None

    def narrative_ids(self, conn: Connection) -> list[int] | None:
        """None stands for all."""
        tests: dict[str, object] = {}
        if self.narratives:
            tests["narrative_id = ANY(%s)"] = [id_ for name in self.narratives for id_ in _find_narrative(conn, name)]
        for test, name in [
            ("%s IN (agent_id, patient_id)", self.entity),
            ("agent_id = %s", self.agent),
            ("patient_id = %s", self.patient),
        ]:
            if name is not None:
                tests[test] = find_entity(conn, name)
        if self.verb is not None:
            verbs = conn.execute("SELECT verb FROM narrative_records GROUP BY 1 ORDER BY sum(statements) DESC, 1")
            tests["verb = %s"] = choose("verb", self.verb, [verb for (verb,) in verbs])
        if not tests:
            return None
        query = f"SELECT narrative_id FROM narrative_records WHERE {' AND '.join(tests)}"
        if found := [id_ for (id_,) in conn.execute(query, list(tests.values()))]:
            return found
        raise HustingsError("No narrative fits that. The view `statements` also has what is said too rarely to be one.")
