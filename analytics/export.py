"""Write any view or table to a CSV or Parquet file, a batch at a time, with what it came from."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from psycopg import sql

from analytics.analyses.scope import snapshot
from analytics.filters import Filters
from analytics.freezing import citation
from analytics.names import choose
from analytics.search import search_condition
from schema.catalog import Column, Relation, read_catalog
from schema.database import Connection
from schema.errors import HustingsError
from schema.spreadsheets import write_csv

_ROWS_AT_ONCE = 10_000
# Postgres types by their Arrow names. Any other is written as Postgres prints it.
_ARROW_TYPES = {
    "boolean": "bool",
    "smallint": "int16",
    "integer": "int32",
    "bigint": "int64",
    "real": "float32",
    "double precision": "float64",
    "text": "string",
    "date": "date32",
    "timestamp without time zone": "timestamp[us]",
    "timestamp with time zone": "timestamp[us]",
}
Batches = Iterator[Sequence[tuple[Any, ...]]]


@dataclass(frozen=True)
class Selection:
    """Which rows to keep. Unlike an analysis, an export keeps every stance unless some are named."""

    filters: Filters = Filters()
    stances: tuple[str, ...] = ()
    search: str | None = None


def _condition(conn: Connection, view: Relation, selection: Selection) -> tuple[str, dict[str, Any]]:
    filters, columns = selection.filters, {column.name for column in view.columns}
    wanted = {
        "legislature": filters.legislatures,
        "party": filters.parties,
        "speaker_id": filters.speakers or filters.speaker_ids,
        "date": filters.since or filters.until,
        "stance": selection.stances,
        "speech_id": selection.search is not None,
    }
    missing = {name for name, given in wanted.items() if given} - columns
    if unusable := missing & {"stance"} if "speech_id" in columns else missing:
        raise HustingsError(
            f"{view.name} has no column {' or '.join(sorted(unusable))} to filter by. Leave that filter out, or "
            "export wide_tellings or wide_speeches. For counts within filters, use `hustings narratives --format csv`."
        )
    condition, parameters = filters.where(conn, "v")
    if missing:
        condition = f"speech_id IN (SELECT speech_id FROM speech_records v WHERE {condition})"
    if selection.stances:
        condition += " AND stance = ANY(%(stances)s)"
        parameters["stances"] = list(selection.stances)
    if selection.search is not None:
        condition += f" AND {search_condition(conn, selection.search)}"
        parameters["words"] = selection.search
    return condition, parameters


def _written_type(column: Column) -> str:
    if column.type.removesuffix("[]") in _ARROW_TYPES:
        return column.type
    return "double precision" if column.type == "numeric" else "text"


def _query(conn: Connection, view: Relation, condition: str) -> str:
    """Ordered by every column, so that the same data gives the same file."""

    def quoted(name: str) -> str:
        return sql.Identifier(name).as_string(conn).replace("%", "%%")

    values = ", ".join(f"v.{quoted(column.name)}::{_written_type(column)}" for column in view.columns)
    order = ", ".join(str(place + 1) for place in range(len(view.columns)))
    return f"SELECT {values} FROM {quoted(view.name)} v WHERE {condition} ORDER BY {order}"


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        with partial.open("rb") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _write_csv(path: Path, view: Relation, about: dict[str, str], batches: Batches) -> None:
    with _replacing(path.with_suffix(".citation.txt")) as note, _replacing(path) as partial:
        with partial.open("w", encoding="utf-8", newline="") as file:
            write_csv(file, [column.name for column in view.columns], chain.from_iterable(batches))
        lines = [f"{name}: {text}" for name, text in about.items()]
        lines += ["", *(f"{column.name} ({column.type}): {column.comment}" for column in view.columns)]
        note.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _write_parquet(path: Path, view: Relation, about: dict[str, str], batches: Batches) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    def field(column: Column) -> pyarrow.Field:
        written = _written_type(column)
        type_ = pyarrow.type_for_alias(_ARROW_TYPES[written.removesuffix("[]")])
        if "with time zone" in written:
            type_ = pyarrow.timestamp("us", "UTC")
        if written.endswith("[]"):
            type_ = pyarrow.list_(type_)
        return pyarrow.field(column.name, type_, metadata={"description": column.comment})

    layout = pyarrow.schema(map(field, view.columns), metadata=about)
    with _replacing(path) as partial, ParquetWriter(partial, layout, compression="zstd") as writer:
        for batch in batches:
            writer.write_table(pyarrow.table(list(zip(*batch, strict=True)), schema=layout))


def _described(parameters: dict[str, Any]) -> str:
    shown = {name: ", ".join(map(str, v)) if isinstance(v, list) else v for name, v in parameters.items()}
    return "; ".join(f"{name.removeprefix('filter_')} = {value}" for name, value in shown.items()) or "none"


def export_view(conn: Connection, name: str, path: Path, selection: Selection = Selection()) -> int:
    """Returns the number of rows. They and their citation are of one moment, even during a refresh."""
    write = {".csv": _write_csv, ".parquet": _write_parquet}.get(path.suffix.lower())
    if write is None:
        raise HustingsError(f"Cannot tell how to write {path}. End its name in .csv or .parquet.")
    if not path.parent.is_dir():
        raise HustingsError(f"Cannot write {path}: there is no folder {path.parent}.")
    with snapshot(conn), conn.cursor("export") as cursor:
        catalog = read_catalog(conn)
        view = catalog[choose("view", name, catalog)]
        condition, parameters = _condition(conn, view, selection)
        about = {
            "citation": citation(conn),
            "view": view.name,
            "description": view.description,
            "filters": _described(parameters),
        }
        conn.execute("SET LOCAL cursor_tuple_fraction = 1")  # plan for all rows, not for the first few
        cursor.execute(_query(conn, view, condition), parameters)
        write(path, view, about, iter(lambda: cursor.fetchmany(_ROWS_AT_ONCE), []))
        return cursor.rownumber or 0
