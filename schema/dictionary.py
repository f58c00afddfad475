"""Write the data dictionary and its diagrams from a workspace's schema."""

from collections.abc import Iterator

import schema.tables  # noqa: F401
from schema.base import metadata
from schema.catalog import Relation, read_catalog
from schema.database import Connection
from schema.views import load_views

_HEADING = """\
# Data dictionary

Generated from the schema by `hustings dictionary > docs/data-dictionary.md`. The same descriptions are the comments in
Postgres, which BI tools and psql's `\\d+ NAME` show.

Query the **views**, which show only what is published and change in one transaction. The **tables** behind them also
hold work in progress, and may change between versions. [graph.md](graph.md#what-is-in-it) describes Neo4j.
"""
# The views that most questions need, each with the id that names its row.
_MAIN_VIEWS = {
    "speakers": "speaker_id",
    "speeches": "speech_id",
    "sentences": "sentence_id",
    "entities": "entity_id",
    "narratives": "narrative_id",
    "statements": None,
    "roles": None,
    "narrative_partisanship": None,
    "dqi_predictions": None,
    "dqi_scores": None,
}
_SAME_ID = {"agent_id": "entity_id", "patient_id": "entity_id"}


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def _diagram(links: list[tuple[str, str, str]]) -> Iterator[str]:
    yield from ("```mermaid", "flowchart RL")
    yield from (f"    {child} -->|{column}| {parent}" for child, column, parent in links)
    yield from ("```", "")


def _view_links(catalog: dict[str, Relation]) -> list[tuple[str, str, str]]:
    named_by = {key: view for view, key in _MAIN_VIEWS.items()}
    return [
        (view, column.name, parent)
        for view in _MAIN_VIEWS
        for column in catalog[view].columns
        if (parent := named_by.get(_SAME_ID.get(column.name, column.name), view)) != view
    ]


def _table_links() -> list[tuple[str, str, str]]:
    return sorted(
        (table.name, key.parent.name, key.column.table.name)
        for table in metadata.tables.values()
        for key in table.foreign_keys
    )


def _section(title: str, caption: str, links: list[tuple[str, str, str]], relations: list[Relation]) -> Iterator[str]:
    yield from (f"## {title}", "", caption, "")
    yield from _diagram(links)
    yield from ("| Name | One row is |", "|---|---|")
    yield from (
        f"| [`{r.name}`](#{r.name}) | {_cell(r.description.partition('. ')[0].rstrip('.'))}. |" for r in relations
    )
    for relation in relations:
        yield from (
            "",
            f"### {relation.name}",
            "",
            relation.description,
            "",
            "| Column | Type | Meaning |",
            "|---|---|---|",
        )
        yield from (f"| `{column.name}` | {column.type} | {_cell(column.comment)} |" for column in relation.columns)
    yield ""


def data_dictionary(conn: Connection) -> str:
    """Markdown. Users' own tables and views are left out."""
    catalog = read_catalog(conn)
    views = [catalog[name] for name in sorted(view.name for view in load_views())]
    tables = [catalog[name] for name in sorted(metadata.tables)]
    joins = "How the main views join. An arrow points to the view whose row the column names."
    return "\n".join(
        [
            _HEADING,
            *_section("Views", joins, _view_links(catalog), views),
            *_section("Tables", "An arrow is a foreign key.", _table_links(), tables),
        ]
    )
