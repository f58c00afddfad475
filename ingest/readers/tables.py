"""Speeches from the rows of a table."""

import datetime
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ingest.options import ReadOptions
from ingest.readers.columns import SPEECHES, require_columns, squeezed
from ingest.readers.dates import DateColumn, is_missing
from ingest.readers.grids import Grid, Rows
from ingest.turn import Turn
from schema.errors import HustingsError

logger = logging.getLogger(__name__)

_TRUTH = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "x"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "0.0"), False
)


def filled_rows(grid: Grid, last_needed: int) -> Rows:
    """Rows as wide as the header, without empty ones, notes and repeats of the header."""
    width = len(grid.header)
    header = [name.strip() for name in grid.header]
    for number, cells in grid.rows():
        filled = [index for index, cell in enumerate(cells) if cell and not cell.isspace()]
        if not filled or (width > 1 and cells[0].strip() == header[0] and [c.strip() for c in cells] == header):
            continue
        if filled == [0] and last_needed > 0 and (cells[0].startswith("#") or (len(cells) > 2 and " " in cells[0])):
            logger.warning("%s, row %d: skipped as a note, since only its first cell is filled.", grid.name, number)
            continue
        if filled[-1] >= width or len(cells) <= last_needed:
            raise HustingsError(
                f"{grid.name}, row {number}: {len(cells)} cells where the header has {width}. "
                "The file is cut short, or a cell that holds the separator is not in quotation marks."
            )
        yield number, [*cells, *[""] * (width - len(cells))]


def read_table(grid: Grid, options: ReadOptions) -> Iterator[Turn]:
    columns = require_columns(grid, SPEECHES, options.columns, "text")
    date_columns = _date_columns(grid.header, columns)
    dates = DateColumn(
        options.date_order, lambda: (cells[columns["date"]] for _, cells in filled_rows(grid, columns["text"]))
    )
    for number, cells in filled_rows(grid, columns["text"]):
        row = {column: cells[index] for column, index in columns.items()}
        if _is_summary(row):
            logger.warning("%s, row %d: skipped, since it has no text, speaker or date.", grid.name, number)
            continue
        try:
            yield Turn(
                row["text"],
                id=row.get("id"),
                legislature=row.get("legislature"),
                chamber=row.get("chamber"),
                date=dates.read(" ".join(cells[index].strip().removesuffix(".0") for index in date_columns)),
                debate=row.get("debate"),
                position=_position(row.get("position", "")),
                speaker=row.get("speaker"),
                speaker_key=None if is_missing(row.get("speaker_id", "")) else row["speaker_id"],
                party=row.get("party"),
                is_chair=_truth(row.get("is_chair", "")),
                row=number,
            )
        except ValueError as error:
            raise HustingsError(f"{grid.name}, row {number}: {error}.") from None


def _is_summary(row: dict[str, str]) -> bool:
    """A line of totals or units. An empty speech still has an id, a speaker or a date."""
    marks = (row.get(name, "").strip().lower() for name in ("text", "id", "speaker", "date"))
    return not row["text"].strip() and all(mark in ("", "total", "sum", "grand total") for mark in marks)


def _date_columns(header: Sequence[str], columns: dict[str, int]) -> list[int]:
    if "date" not in columns:
        return []
    names = [squeezed(name) for name in header]
    if names[columns["date"]] in ("day", "year") and "year" in names and "month" in names:
        return [names.index(name) for name in ("year", "month", "day") if name in names]
    return [columns["date"]]


def _position(value: str) -> int | None:
    if is_missing(value):
        return None
    if re.fullmatch(r"\d(\.\d+)?[Ee]\+0?[0-8]", value.strip()):
        value = f"{float(value):.2f}"
    if not (number := re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[,.\s]\d{3}){1,2})(?:[.,]00?)?", value.strip())):
        raise ValueError(f"position {value[:60]!r} is not a whole number. Leave it unread with --column position=")
    return int(re.sub(r"\D", "", number[1]))


def _truth(value: str) -> bool | None:
    if is_missing(value):
        return None
    if (truth := _TRUTH.get(value.strip().lower())) is None:
        raise ValueError(f"is_chair {value[:60]!r} is neither true nor false. Leave it unread with --column is_chair=")
    return truth


def in_order(turns: Iterable[Turn]) -> Iterator[Turn]:
    """Number the turns of each sitting as they come."""
    counts: Counter[tuple[str | datetime.date | None, ...]] = Counter()
    for turn in turns:
        sitting = (turn.legislature, turn.chamber, turn.date, turn.sitting, turn.part, turn.edition)
        counts[sitting] += 1
        if turn.position is None:
            turn.position = counts[sitting]
        yield turn
