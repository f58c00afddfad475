"""The views that analysts query: one `.sql` file each, a SELECT headed by its description.

`-- column: text` lines in the heading comment a column. Any other column takes the comment of the column with
its name in the first relation that the view reads. Views hold no data, so they are replaced, not migrated.
"""

import re
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import takewhile
from pathlib import Path

from psycopg import errors, sql

from schema.database import Connection
from schema.errors import HustingsError

FOLDER = Path(__file__).parent
_COLUMN_COMMENT = re.compile(r"([a-z0-9_]+): (.+)")
_RELATION = re.compile(r"\b(?:FROM|JOIN)\s+([a-z_][a-z0-9_]*)")


@dataclass(frozen=True)
class View:
    name: str
    description: str
    column_comments: dict[str, str]
    query: str
    reads: list[str]


def _parse(path: Path) -> View:
    lines = path.read_text(encoding="utf-8").splitlines()
    heading = [line.removeprefix("--").strip() for line in takewhile(lambda line: line.startswith("--"), lines)]
    query = "\n".join(lines[len(heading) :]).rstrip("; \n")
    return View(
        name=path.stem,
        description=" ".join(line for line in heading if not _COLUMN_COMMENT.fullmatch(line)),
        column_comments={match[1]: match[2] for line in heading if (match := _COLUMN_COMMENT.fullmatch(line))},
        query=query,
        reads=[name for name in _RELATION.findall(query) if name != path.stem],
    )


def load_views() -> list[View]:
    """Every view, each after those that it reads."""
    views = {path.stem: _parse(path) for path in sorted(FOLDER.glob("*.sql"))}
    order = TopologicalSorter({name: view.reads for name, view in views.items()}).static_order()
    return [views[name] for name in order if name in views]


def column_comments(conn: Connection, relation: str) -> dict[str, str | None]:
    rows = conn.execute(
        """SELECT attname, col_description(attrelid, attnum) FROM pg_attribute
           WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""",
        (relation,),
    )
    return dict(rows.fetchall())


def _create(conn: Connection, view: View) -> None:
    name = sql.Identifier(view.name)
    conn.execute(sql.SQL("CREATE OR REPLACE VIEW {} AS {}").format(name, sql.SQL(view.query)))
    conn.execute(sql.SQL("COMMENT ON VIEW {} IS {}").format(name, view.description))
    comments: dict[str, str | None] = {}
    for relation in reversed(view.reads):
        comments |= column_comments(conn, relation)
    comments |= view.column_comments
    for column in column_comments(conn, view.name):
        target = sql.Identifier(view.name, column)
        conn.execute(sql.SQL("COMMENT ON COLUMN {} IS {}").format(target, comments.get(column)))


def install_views(conn: Connection) -> None:
    """Replace views in place where Postgres allows it, which keeps users' own views on top of them."""
    views = load_views()
    try:
        with conn.transaction():
            for view in views:
                _create(conn, view)
    except errors.InvalidTableDefinition:
        try:
            names = sql.SQL(", ").join(sql.Identifier(view.name) for view in views)
            conn.execute(sql.SQL("DROP VIEW IF EXISTS {}").format(names))
        except errors.DependentObjectsStillExist as error:
            raise HustingsError(
                f"This version changes views that yours are built on: {error.diag.message_detail}. "
                "Nothing was changed. Drop your views, run this again, then create them anew."
            ) from error
        for view in views:
            _create(conn, view)
