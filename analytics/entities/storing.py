"""Bring the entities up to date with the phrases' groups and the corrections, writing only the difference."""

from collections.abc import Iterable, Sequence
from typing import Any

from analytics.entities.corrections import Entities
from schema.database import Connection, copy_rows, reserve_ids, scalar

_LABELLED = """(SELECT p.phrase_id, p.phrase, p.mentions, p.entity_id, coalesce(c.label, p.group_label) AS label,
                       coalesce(c.kind, p.group_kind) AS kind, coalesce(c.hidden, false) AS hidden
                FROM phrase_records p LEFT JOIN corrected c USING (phrase))"""
# A row without a label is an entity that has lost its own, and one without an id is a new label.
_CHANGED = f"""
    CREATE TEMP TABLE changed ON COMMIT DROP AS
    SELECT e.entity_id, w.*
    FROM (SELECT label, max(kind) AS kind, sum(mentions)::int AS mentions, bool_or(hidden) AS hidden
          FROM {_LABELLED} p GROUP BY label) w
    FULL JOIN entity_records e ON e.label = w.label
    WHERE (w.kind, w.mentions, w.hidden, %s::int) IS DISTINCT FROM (e.kind, e.mentions, e.hidden, e.model_id)"""
# A new label inherits the id of its most used phrase's entity, if that has lost its label.
_NEW = f"""
    CREATE TEMP TABLE new_labels ON COMMIT DROP AS
    SELECT label, mentions, phrase, CASE WHEN heir = 1 THEN vacated END AS entity_id
    FROM (SELECT t.*, v.entity_id AS vacated,
                 row_number() OVER (PARTITION BY t.entity_id ORDER BY t.mentions DESC, phrase COLLATE "C") AS heir
          FROM (SELECT DISTINCT ON (label) label, p.mentions, phrase, p.entity_id
                FROM {_LABELLED} p WHERE label IN (SELECT label FROM changed WHERE entity_id IS NULL)
                ORDER BY label, p.mentions DESC, phrase COLLATE "C") t
          LEFT JOIN changed v ON v.entity_id = t.entity_id AND v.label IS NULL) ranked"""
_WRITE = """
    INSERT INTO entity_records (entity_id, label, kind, mentions, hidden, model_id)
    SELECT coalesce(c.entity_id, n.entity_id), label, kind, mentions, hidden, %(model_id)s
    FROM changed c LEFT JOIN (
        SELECT label, coalesce(entity_id, %(before_first)s + row_number() OVER (
                   PARTITION BY entity_id IS NULL ORDER BY mentions DESC, phrase COLLATE "C")) AS entity_id
        FROM new_labels) n USING (label)
    WHERE label IS NOT NULL ORDER BY 1
    ON CONFLICT (entity_id) DO UPDATE SET (label, kind, mentions, hidden, model_id)
        = (excluded.label, excluded.kind, excluded.mentions, excluded.hidden, excluded.model_id)"""
_MOVE = f"""
    ANALYZE entity_records;
    UPDATE phrase_records moved SET entity_id = e.entity_id
    FROM {_LABELLED} p JOIN entity_records e USING (label)
    WHERE moved.phrase_id = p.phrase_id AND p.entity_id IS DISTINCT FROM e.entity_id;
    ANALYZE phrase_records;
    DELETE FROM entity_records e USING changed v WHERE v.entity_id = e.entity_id AND v.label IS NULL
    AND NOT EXISTS (SELECT FROM new_labels n WHERE n.entity_id = e.entity_id);
    DROP TABLE corrected, changed, new_labels"""


def stage_rows(conn: Connection, table: str, columns: dict[str, str], rows: Iterable[Sequence[Any]]) -> None:
    conn.execute(f"CREATE TEMP TABLE {table} ({', '.join(map(' '.join, columns.items()))}) ON COMMIT DROP")
    copy_rows(conn, table, list(columns), rows)
    conn.execute(f"ANALYZE {table}")


def store_entities(conn: Connection, corrected: Entities, model_id: int) -> None:
    """An entity keeps its id for as long as it keeps its label or, failing that, its most used phrase."""
    rows = (
        (member.phrase, label, entity.kind, entity.hidden)
        for label, entity in corrected.by_label.items()
        for member in entity.members
    )
    stage_rows(conn, "corrected", {"phrase": "text", "label": "text", "kind": "text", "hidden": "bool"}, rows)
    conn.execute(_CHANGED, (model_id,))
    conn.execute("ANALYZE changed")
    conn.execute(_NEW)
    conn.execute("ANALYZE new_labels")
    unnumbered = scalar(conn, "SELECT count(*) FROM new_labels WHERE entity_id IS NULL")
    conn.execute(_WRITE, {"model_id": model_id, "before_first": reserve_ids(conn, "entity_id", unnumbered) - 1})
    conn.execute(_MOVE)
