"""Shares and means for a selection of speeches, by the same SQL as the views."""

from typing import Any, NamedTuple

from analytics.filters import Filters
from analytics.names import choose
from schema.database import Connection
from schema.views import load_views

GROUPINGS = ("legislature", "party", "speaker", "debate", "year", "month")


class Selection(NamedTuple):
    """Common table expressions that stand in for the views of the same names in the query that follows them."""

    prefix: str
    parameters: dict[str, Any]
    group_column: str


def _view_query(name: str) -> str:
    return next(view.query for view in load_views() if view.name == name).replace("%", "%%")


def select_groups(conn: Connection, by: str, filters: Filters, with_chair: bool) -> Selection:
    """`by` is one of GROUPINGS or an attribute from a roster."""
    attributes = [name for (name,) in conn.execute("SELECT DISTINCT attribute FROM speaker_attributes ORDER BY 1")]
    by = choose("grouping", by, [*GROUPINGS, *attributes])
    condition, parameters = filters.where(conn, "g")
    grouping = "g.grouped_by = %(by)s" if by in GROUPINGS else "g.grouped_by = 'attribute' AND g.key = %(by)s"
    everyone = "dqi_member_turns AS NOT MATERIALIZED (SELECT * FROM dqi_turns), " if with_chair else ""
    groups = f"SELECT * FROM ({_view_query('dqi_groups')}) g WHERE {grouping} AND {condition}"
    return Selection(f"WITH {everyone}dqi_groups AS NOT MATERIALIZED ({groups})", parameters | {"by": by}, by)


def shares(conn: Connection, selection: Selection, indicators: list[str]) -> list[tuple[Any, ...]]:
    return conn.execute(
        f"""{selection.prefix}
            SELECT legislature, label, indicator, speeches, sittings, mean, low, high,
                   adjusted_mean, adjusted_low, adjusted_high
            FROM ({_view_query("dqi_shares")}) shares WHERE indicator = ANY(%(indicators)s)
            ORDER BY legislature, label, key, array_position(%(indicators)s, indicator)""",
        selection.parameters | {"indicators": indicators},
        prepare=False,
    ).fetchall()
