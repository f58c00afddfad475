"""The tables and views of a workspace, as Postgres describes them."""

from typing import NamedTuple

from schema.database import Connection

_RELATIONS = """
    SELECT relname, relkind IN ('v', 'm'), coalesce(obj_description(c.oid, 'pg_class'), ''),
           array_agg(ARRAY[attname::text, format_type(atttypid, NULL), coalesce(col_description(c.oid, attnum), '')]
                     ORDER BY attnum)
    FROM pg_class c
    JOIN pg_namespace n ON n.oid = relnamespace
    JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
    WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm') AND relname <> 'alembic_version'
    GROUP BY c.oid ORDER BY 2 DESC, 1"""


class Column(NamedTuple):
    name: str
    type: str
    comment: str


class Relation(NamedTuple):
    name: str
    is_view: bool
    description: str
    columns: list[Column]


def read_catalog(conn: Connection) -> dict[str, Relation]:
    """By name; views first."""
    return {
        name: Relation(name, is_view, description, [Column(*column) for column in columns])
        for name, is_view, description, columns in conn.execute(_RELATIONS)
    }
