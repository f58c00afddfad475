"""Query files that run as they stand, and whose marked values a command can change.

`/*limit*/5` is 5 to psql or a Cypher shell. Here it becomes the parameter `limit` if that is given.
"""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

_MARKED_VALUE = re.compile(r"/\*(\w+)\*/('[^']*'|\[[^\]]*\]|[\w.]+)")


def bind(query: str, names: Collection[str], placeholder: str) -> str:
    """Values never enter the text of a query: they travel as parameters."""
    return _MARKED_VALUE.sub(lambda match: placeholder.format(match[1]) if match[1] in names else match[2], query)


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def values(self, column: str) -> list[Any]:
        index = self.columns.index(column)
        return [row[index] for row in self.rows]

    def select(self, *columns: str) -> Answer:
        indexes = [self.columns.index(column) for column in columns]
        return Answer(list(columns), [tuple(row[index] for index in indexes) for row in self.rows])

    def without(self, *columns: str) -> Answer:
        return self.select(*(column for column in self.columns if column not in columns))
