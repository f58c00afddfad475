"""Print rows as a table for people, or as CSV or JSON for programs."""

import io
import json
import math
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

import click

from hustings.terminal import printable
from schema.spreadsheets import write_csv

format_option = click.option(
    "--format", "output_format", type=click.Choice(["table", "csv", "json"]), default="table", help="How to print rows."
)


def _jsonable(value: Any) -> Any:
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    if isinstance(value, bytes):
        return f"\\x{value.hex()}"
    if hasattr(value, "isoformat"):
        return value.isoformat()
    return value if value is None or isinstance(value, str | int) else str(value)


def _distinct(columns: Sequence[str]) -> list[str]:
    """A JSON object would keep only one of two columns with the same name."""
    seen: Counter[str] = Counter()
    names = []
    for name in columns:
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return names


def _shown(value: Any) -> str:
    value = _jsonable(value)
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.2e}"
    if isinstance(value, str):
        return " ".join(printable(value).split())
    return "" if value is None else printable(json.dumps(value, ensure_ascii=False))


def _print_table(columns: Sequence[str], rows: list[Sequence[Any]]) -> None:
    """Long text wraps on a terminal. In a pipe each row stays on one line, for grep."""
    cells = [[_shown(value) for value in row] for row in [columns, *rows]]
    widths = [max(1, *map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(row[index]) in (int, float, Decimal) for row in rows) for index in range(len(columns))]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * len(widths)
        cap = next((cap for cap in range(room, 20, -1) if sum(min(width, cap) for width in widths) <= room), 20)
        widths = [min(width, cap) for width in widths]
    cells.insert(1, ["-" * min(width, 120) for width in widths])
    for row in cells:
        wrapped = [
            [text] if len(text) <= size else textwrap.wrap(text, size) for text, size in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*wrapped, fillvalue=""):
            padded = (
                text.rjust(width) if is_number else text.ljust(min(width, 120))
                for text, width, is_number in zip(line, widths, numeric, strict=True)
            )
            print("  ".join(padded).rstrip())
    if not rows:
        print("(no rows)")


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], output_format: str = "table") -> None:
    if output_format == "json":
        names = _distinct(columns)
        objects = (json.dumps(dict(zip(names, _jsonable(tuple(row)), strict=True))) for row in rows)
        print("[" + ",\n ".join(objects) + "]")
    elif output_format == "table":
        _print_table(columns, list(rows))
    elif sys.stdout.isatty():
        text = io.StringIO()
        write_csv(text, columns, rows)
        print(printable(text.getvalue()), end="")
    else:
        write_csv(sys.stdout, columns, rows)


def print_cursor(cursor: Any, output_format: str = "table") -> None:
    """Print the result of a psycopg query."""
    print_rows([column.name for column in cursor.description], cursor, output_format)
