"""Helpers for a psycopg connection whose search path is the workspace's schema."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any

import psycopg
from psycopg import sql

Connection = psycopg.Connection[tuple[Any, ...]]


def scalar(conn: Connection, query: Any, parameters: Any = None) -> Any:
    """The first value of the first row, or None without a row."""
    row = conn.execute(query, parameters).fetchone()
    return row[0] if row else None


def copy_rows(conn: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns))
    )
    with conn.cursor().copy(statement) as copy:
        for row in rows:
            copy.write_row(row)


def reserve_ids(conn: Connection, name: str, count: int) -> int:
    """Reserve `count` consecutive ids and return the first. They are given back if the transaction rolls back."""
    last_id: int = scalar(
        conn,
        """INSERT INTO counters (name, last_id) VALUES (%s, %s)
           ON CONFLICT (name) DO UPDATE SET last_id = counters.last_id + excluded.last_id RETURNING last_id""",
        (name, count),
    )
    return last_id - count + 1


def get_state(conn: Connection, key: str) -> Any:
    return scalar(conn, "SELECT value FROM workspace_state WHERE key = %s", (key,))


def set_state(conn: Connection, key: str, value: Any) -> None:
    conn.execute(
        "INSERT INTO workspace_state VALUES (%s, %s::jsonb) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
        (key, json.dumps(value)),
    )


def register_model(conn: Connection, kind: str, details: dict[str, Any]) -> int:
    """The id of the model that `details` describes. They must hold all that decides its output, and no more."""
    described = json.dumps(details, sort_keys=True)
    fingerprint = hashlib.sha256(described.encode()).hexdigest()
    model_id: int | None = scalar(
        conn, "SELECT model_id FROM models WHERE kind = %s AND fingerprint = %s", (kind, fingerprint)
    )
    if model_id is None:
        with conn.transaction():
            model_id = reserve_ids(conn, "model_id", 1)
            conn.execute(
                "INSERT INTO models (model_id, kind, fingerprint, details) VALUES (%s, %s, %s, %s::jsonb)",
                (model_id, kind, fingerprint, described),
            )
    return model_id
