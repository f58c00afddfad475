"""A roster: who sat when, for which party, and anything else that the user knows of them."""

import calendar
import datetime
import re
from collections.abc import Iterator, Sequence

from ingest.cleaning import clean_field
from ingest.options import ReadOptions
from ingest.readers.columns import SPEECHES, Synonyms, find_columns, require_columns
from ingest.readers.dates import DateColumn, is_missing
from ingest.readers.grids import Grid
from ingest.readers.tables import filled_rows
from ingest.turn import RosterEntry
from schema.errors import HustingsError

_COLUMNS: Synonyms = {
    "name": "fullname speaker speakername member membername mp",
    "party": SPEECHES["party"],
    "from": "fromdate start startdate validfrom termstart since",
    "to": "todate end enddate validto termend until",
    "legislature": "parliament",
    "speaker_id": SPEECHES["speaker_id"],
}
_STILL_SITTING = ("present", "current", "now", "incumbent")


def roster_score(header: Sequence[str]) -> int:
    return len(find_columns(header, _COLUMNS, {}))


def is_roster(header: Sequence[str], file_name: str) -> bool:
    """Speeches under an unusual header must not pass for a roster, so a name and a party are not enough."""
    columns = find_columns(header, _COLUMNS, {}).keys()
    if "name" not in columns or "text" in find_columns(header, SPEECHES, {}):
        return False
    return {"from", "to"} <= columns or bool(re.search(r"(?i)roster|members", file_name))


def read_roster(grid: Grid, options: ReadOptions) -> Iterator[RosterEntry]:
    columns = require_columns(grid, _COLUMNS, {}, "name")
    others = {
        name.lower(): index
        for index, header in enumerate(grid.header)
        if index not in columns.values() and (name := clean_field(header))
    }
    ends = [columns[name] for name in ("from", "to") if name in columns]
    dates = DateColumn(options.date_order, lambda: (cells[end] for _, cells in filled_rows(grid, 0) for end in ends))
    for number, cells in filled_rows(grid, 0):
        row = {column: value for column, index in columns.items() if (value := clean_field(cells[index]))}
        try:
            start, end = dates.read(row.get("from", "")), _last_day(row.get("to", ""), dates)
            if "name" not in row:
                raise ValueError("the name is empty")
            if start and end and end < start:
                raise ValueError(f"the period ends ({end}) before it begins ({start})")
        except ValueError as error:
            raise HustingsError(f"{grid.name}, row {number}: {error}.") from None
        yield RosterEntry(
            number,
            row.get("legislature", options.legislature),
            row["name"],
            None if is_missing(row.get("speaker_id", "")) else row["speaker_id"],
            row.get("party"),
            start,
            end,
            {name: value for name, index in others.items() if (value := clean_field(cells[index]))},
        )


def _last_day(value: str, dates: DateColumn) -> datetime.date | None:
    """A period that ends in a year or a month includes all of it."""
    day = None if value.lower() in _STILL_SITTING else dates.read(value)
    if day and re.fullmatch(r"\d{4}(\.0)?", value):
        return day.replace(month=12, day=31)
    if day and re.fullmatch(r"\d{4}-\d\d?|[A-Za-z]+ \d{4}", value):
        return day.replace(day=calendar.monthrange(day.year, day.month)[1])
    return day
