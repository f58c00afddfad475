"""The header and rows of a table, whichever way it was saved."""

import csv
import datetime
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ingest import limits
from ingest.files import InputFile, check_expansion, refusing
from schema.errors import HustingsError

Rows = Iterator[tuple[int, Sequence[str]]]
Score = Callable[[Sequence[str]], int]
"""How many of the wanted columns a row names."""

_TITLE_ROWS = 40
_SHEET_COLUMNS = 500
csv.field_size_limit(max(csv.field_size_limit(), limits.SPEECH_CHARACTERS))


@dataclass(frozen=True)
class Grid:
    name: str
    header: Sequence[str]
    rows: Callable[[], Rows]
    """Each row's number, as a spreadsheet shows it, and its cells."""


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return "\n".join(map(_cell, value))
    if isinstance(value, bytes):
        return value.decode()
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def delimited_header(lines: Iterable[str], score: Score) -> tuple[int, str, list[str]]:
    """The line and separator that name the most columns, and the names."""
    candidates = [
        (
            skipped,
            separator,
            next(csv.reader([line[:20_000].strip("\r\n")], delimiter=separator, skipinitialspace=True)),
        )
        for skipped, line in enumerate(islice(lines, _TITLE_ROWS))
        for separator in ",\t;|"
        if line.strip()
    ]
    if not candidates:
        raise ValueError("it is empty")
    return max(candidates, key=lambda found: (score(found[2]), -found[0], len(found[2])))


def delimited(file: InputFile, encoding: str | None, score: Score) -> Grid:
    skipped, separator, header = delimited_header(file.lines(encoding), score)

    def rows(quoting: Any) -> Rows:
        lines = islice(file.lines(encoding), skipped + 1, None)
        reader = csv.reader(lines, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=True)
        number = skipped + 1
        try:
            for number, cells in enumerate(reader, skipped + 2):
                yield number, cells
        except csv.Error as error:
            cause = f"a quotation mark is out of place or never closed ({error})"
            if "field limit" in str(error):
                cause = (
                    f"a speech may have {limits.SPEECH_CHARACTERS:,} characters, or a quotation mark is never closed"
                )
            raise HustingsError(f"{file}, row {number + 1}: {cause}.") from None

    def is_quoted() -> bool:
        """With tabs and bars, many writers quote nothing, and a speech may then begin with a quotation mark."""
        try:
            return all(len(cells) <= len(header) or not cells[-1] for _, cells in rows(csv.QUOTE_MINIMAL))
        except HustingsError:
            return any(any(cells) and len(cells) != len(header) for _, cells in rows(csv.QUOTE_NONE))

    return Grid(
        str(file), header, lambda: rows(csv.QUOTE_MINIMAL if separator in ",;" or is_quoted() else csv.QUOTE_NONE)
    )


def workbook(file: InputFile, wanted: str | None, score: Score) -> list[Grid]:
    """One grid for each visible sheet, or for the wanted one."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def sheets() -> Iterator[Any]:
        with file.seekable() as stream:
            check_expansion(zipfile.ZipFile(stream), 4 * limits.WHOLE_FILE_BYTES)
            yield from openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets

    def rows(title: str, skipped: int) -> Rows:
        with refusing(file, LookupError, TypeError, AttributeError):
            for sheet in sheets():
                if sheet.title == title:
                    sheet.reset_dimensions()  # some writers state them wrongly
                    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                        if number > 2**20:
                            raise ValueError("a sheet cannot have so many rows")
                        if number > skipped:
                            values = [unescape(_cell(cell)) for cell in cells[:_SHEET_COLUMNS]]
                            yield number, values + [""] * (_SHEET_COLUMNS - len(values))

    with refusing(file, LookupError, TypeError, AttributeError):
        states = {sheet.title: sheet.sheet_state for sheet in sheets()}
    if wanted is not None and wanted not in states:
        raise HustingsError(f"{file} has no sheet {wanted!r}. Its sheets: {', '.join(states)}.")
    grids = []
    for title in [wanted] if wanted else [title for title, state in states.items() if state == "visible"]:
        top = [row for row in islice(rows(title, 0), _TITLE_ROWS) if any(row[1])]
        number, header = max(top, key=lambda row: (score(row[1]), -row[0]), default=(0, []))
        name = f"{file} [{title}]" if len(states) > 1 else str(file)
        grids.append(Grid(name, header, lambda title=title, number=number: rows(title, number)))  # type: ignore[misc]
    return grids


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def records_grid(file: InputFile, records: Callable[[], Iterable[tuple[int, Any]]]) -> Grid:
    """Objects as rows. A nested object's keys become columns such as `speaker.name`."""

    def flat() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, record in records():
            if not isinstance(record, dict):
                raise HustingsError(f"{file}, row {number}: expected an object with a `text`.")
            yield number, _flattened(record)

    header = list({key: None for _, record in flat() for key in record})[:_SHEET_COLUMNS]
    return Grid(str(file), header, lambda: ((n, [_cell(record.get(key)) for key in header]) for n, record in flat()))


def json_lines(file: InputFile, encoding: str | None) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(encoding), 1):
        if line.strip():
            try:
                yield number, json.loads(line, strict=False)
            except ValueError as error:
                raise HustingsError(f"{file}, row {number}: not valid JSON ({error}).") from None


def json_records(content: Any) -> list[Any]:
    """The records of an array, of an object around one array, or of a data frame in any of pandas' layouts."""
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    if isinstance(content.get("columns"), list) and isinstance(content.get("data"), list):
        names = list(map(str, content["columns"]))
        return [dict(zip(names, row, strict=True)) if isinstance(row, list) else row for row in content["data"]]
    values = list(content.values())
    arrays = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(arrays) == 1 and "text" not in content:
        return arrays[0]
    if len(values) == 1 and isinstance(values[0], dict) and any(isinstance(v, list) for v in values[0].values()):
        return json_records(values[0])
    if values and all(isinstance(value, list) for value in values):
        return [dict(zip(content, row, strict=True)) for row in zip(*values, strict=True)]
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdecimal() for key in values[0]) or "text" in content:
            return [{name: column.get(key) for name, column in content.items()} for key in values[0]]
        return [{"key": key} | record for key, record in content.items()]
    return [content]


def parquet(file: InputFile) -> Grid:
    import pyarrow
    import pyarrow.parquet

    def records() -> Iterator[tuple[int, Any]]:
        with refusing(file, pyarrow.ArrowException, OverflowError), file.seekable() as stream:
            batches = pyarrow.parquet.ParquetFile(stream).iter_batches(batch_size=500)
            yield from enumerate((record for batch in batches for record in batch.to_pylist()), 1)

    return records_grid(file, records)
