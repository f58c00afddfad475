"""Run the analyses' SQL on a part of the corpus.

Every analysis reads the views `counted_tellings` and `counted_speeches`. To filter it, a WITH clause in front
gives those two names to narrower relations, so each analysis is written once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from psycopg.pq import TransactionStatus

from analytics.filters import Filters
from analytics.queries import Answer, bind
from schema.database import Connection
from schema.views import FOLDER as VIEWS

# Compiling these queries takes Postgres longer than running them.
PLANNER_SETTINGS = {"jit": "off", "work_mem": "128MB"}


def sql_file(name: str) -> str:
    return (Path(__file__).parent / f"{name}.sql").read_text(encoding="utf-8")


def view_file(name: str) -> str:
    return (VIEWS / f"{name}.sql").read_text(encoding="utf-8")


def set_locally(conn: Connection, settings: dict[str, str]) -> None:
    for name, value in settings.items():
        conn.execute("SELECT set_config(%s, %s, true)", (name, value))


@contextmanager
def snapshot(conn: Connection) -> Iterator[None]:
    """Queries within this see one publication, even if a refresh commits between them."""
    if conn.info.transaction_status != TransactionStatus.IDLE:
        yield
        return
    with conn.transaction():
        conn.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        set_locally(conn, PLANNER_SETTINGS)
        yield


@dataclass(frozen=True)
class Scope:
    conn: Connection
    relations: tuple[str, ...] = ()
    parameters: dict[str, Any] = field(default_factory=dict)

    def replacing(self, name: str, query: str, *, materialized: bool = False, **parameters: Any) -> Scope:
        """A scope in which `name` stands for `query`, which may itself read what `name` stood for until now."""
        clause = f"WITH {name} AS {'' if materialized else 'NOT '}MATERIALIZED (\n{query}\n)"
        return replace(self, relations=(*self.relations, clause), parameters=self.parameters | parameters)

    def only(self, narrative_ids: Sequence[int] | None) -> Scope:
        if narrative_ids is None:
            return self
        name = f"narrative_ids_{len(self.relations)}"
        query = f"SELECT * FROM counted_tellings WHERE narrative_id = ANY(%({name})s::bigint[])"
        parameters: dict[str, Any] = {name: list(narrative_ids)}
        return self.replacing("counted_tellings", query, **parameters)

    def ask(self, query: str, **parameters: Any) -> Answer:
        for clause in reversed(self.relations):
            query = f"{clause} SELECT * FROM (\n{query}\n) AS answer"
        parameters = self.parameters | parameters
        with snapshot(self.conn):
            cursor = self.conn.execute(bind(query, parameters, "%({})s"), parameters, prepare=False)
            return Answer([column.name for column in cursor.description or ()], cursor.fetchall())


def scope_of(conn: Connection, filters: Filters) -> Scope:
    if filters.is_default:
        return Scope(conn)
    condition, parameters = filters.where(conn, "r")
    # Asking for other stances also brings in the narratives that recur only in those.
    counted = "counted" if filters.counted_stances_only else "true"
    tellings = f"""SELECT statement_id, narrative_id, stance, sentiment, speech_id, sentence_id,
                          legislature, chamber, date, speaker_id, party, agent_id, patient_id
                   FROM tellings r WHERE {counted} AND stance = ANY(%(stances)s) AND {condition}"""
    return (
        Scope(conn)
        .replacing("counted_tellings", tellings, stances=list(filters.stances), **parameters)
        .replacing("counted_speeches", f"SELECT * FROM counted_speeches r WHERE {condition}")
    )
