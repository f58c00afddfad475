"""What the UI shows of each asset: its description, columns, number of rows and first rows."""

from collections.abc import Iterable, Sequence
from typing import Any

import dagster
from psycopg import sql

from schema.catalog import Column, Relation, read_catalog
from schema.database import Connection, get_state, scalar
from schema.graph_store import GraphStore

Metadata = dict[str, Any]

_ROW_COUNT = "dagster/row_count"
_PUBLICATION = "hustings/publication"
_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 60
# The same numbers as counting these views, without unfolding them.
_QUICK_COUNTS = {
    "sentences": "SELECT sum(sentences) FROM tagged_texts JOIN speech_records USING (text_id)",
    "roles": "SELECT sum(cardinality(roles)) FROM frame_records JOIN sentences USING (sentence_id)",
    "dqi_predictions": "SELECT count(*) * (SELECT count(*) FROM dqi_indicators) FROM dqi_scores",
}
# These are the longest to count, and change only with the number of the publication.
_FOLLOW_PUBLICATION = ("roles", "statements")
_EDGE_COLUMNS = [
    Column("agent", "string", "`label` of the `Entity` that the `NARRATIVE` relationship leaves."),
    Column("verb", "string", "The relationship's verb."),
    Column("patient", "string", "`label` of the `Entity` that it enters."),
    Column("narrative_id", "integer", "Its row in the view `narratives`."),
    Column("statements", "integer", "Its tellings."),
]
_EDGES = """MATCH (a:HustingsEntity)-[n:NARRATIVE]->(b:HustingsEntity)
            RETURN a.label, n.verb, b.label, n.narrative_id, n.statements LIMIT $rows"""


def _metadata(columns: list[Column], rows: int, first_rows: Iterable[Sequence[Any]]) -> Metadata:
    """The preview is a table, since in Markdown a speech could hold links and images."""
    names = [column.name for column in columns]
    schema = dagster.TableSchema([dagster.TableColumn(*column) for column in columns])
    records = [dagster.TableRecord(dict(zip(names, row, strict=True))) for row in first_rows]
    preview = dagster.MetadataValue.table(records, dagster.TableSchema(list(map(dagster.TableColumn, names))))
    return {"dagster/column_schema": schema, _ROW_COUNT: rows, "preview": preview}


def _describe(conn: Connection, relation: Relation, rows: int | None) -> Metadata:
    name = sql.Identifier(relation.name)
    if rows is None:
        rows = scalar(conn, _QUICK_COUNTS.get(relation.name) or sql.SQL("SELECT count(*) FROM {}").format(name)) or 0
    # With spaces that do not break, or the UI gives each word a line.
    cut = sql.SQL(r"regexp_replace(left({}::text, {}), '\s', E'\u00a0', 'g')")
    values = sql.SQL(", ").join(cut.format(sql.Identifier(c.name), _PREVIEW_CHARACTERS) for c in relation.columns)
    first_rows = conn.execute(sql.SQL("SELECT {} FROM {} LIMIT {}").format(values, name, _PREVIEW_ROWS))
    return _metadata(relation.columns, rows, first_rows) | {"dagster/table_name": relation.name}


def describe_relations(
    conn: Connection, instance: dagster.DagsterInstance, names: Iterable[str]
) -> dict[str, Metadata]:
    """For assets that are named after a table or view."""
    catalog = read_catalog(conn)
    publication = f"{get_state(conn, 'publication') or 0} of workspace {get_state(conn, 'workspace_id')}"

    def counted_before(name: str) -> Any:
        event = instance.get_latest_materialization_event(dagster.AssetKey(name))
        before = event.asset_materialization.metadata if event and event.asset_materialization else {}
        return before[_ROW_COUNT].value if before.get(_PUBLICATION) == dagster.MetadataValue.text(publication) else None

    return {
        name: _describe(conn, catalog[name], counted_before(name)) | {_PUBLICATION: publication}
        if name in _FOLLOW_PUBLICATION
        else _describe(conn, catalog[name], None)
        for name in names
    }


def describe_graph(store: GraphStore) -> Metadata:
    with store.driver.session(database=store.database) as session:
        [rows] = session.run("MATCH (:HustingsEntity)-[n:NARRATIVE]->() RETURN count(n)").value()
        return _metadata(_EDGE_COLUMNS, rows, session.run(_EDGES, rows=_PREVIEW_ROWS).values())
