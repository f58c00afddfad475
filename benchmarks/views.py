"""Time every view of the workspace that HUSTINGS_HOME names: python -m benchmarks.views

Seconds by the clock, as the read-only role, for the first 100 rows, which is what a BI tool shows on opening a view,
and for every row and column, without sending them.
"""

import time
from functools import partial

from psycopg import sql

from benchmarks.measuring import seconds
from hustings.output import print_rows
from hustings.workspace import open_workspace

_VIEWS = "SELECT viewname FROM pg_views WHERE schemaname = current_schema() ORDER BY 1"
_QUERIES = ("SELECT * FROM {} LIMIT 100", "EXPLAIN (ANALYZE, TIMING OFF) SELECT * FROM {}")


def main() -> None:
    with open_workspace().connect_reader() as conn:

        def took(query: str, view: str) -> float:
            statement = sql.SQL(query).format(sql.Identifier(view))
            return round(seconds(partial(conn.execute, statement), time.perf_counter), 2)

        rows = [(view, *(took(query, view) for query in _QUERIES)) for (view,) in conn.execute(_VIEWS).fetchall()]
    print_rows(["view", "first_100_rows", "all_rows"], sorted(rows, key=lambda row: -row[1]))


if __name__ == "__main__":
    main()
