"""The files that coders fill in: CSV, Excel workbooks and Label Studio tasks."""

import csv
import gzip
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from analytics.dqi.codebook import INDICATORS, RULES
from analytics.dqi.samples import Item
from schema.errors import HustingsError
from schema.spreadsheets import original_cell, write_csv

ANSWERS = {"1": 1, "1.0": 1, "y": 1, "yes": 1, "true": 1, "0": 0, "0.0": 0, "n": 0, "no": 0, "false": 0}
_BLANKS = ("", "na", "nan")
_IDENTIFIERS = ("item", "source_id", "id", "speech_id")
# A spreadsheet's cell holds 32,767 units of UTF-16, and a character may take two.
_CHARACTERS_PER_CELL = 16_000
_LONGEST_FIELD = 2**28
_WIDTHS = {"item": 20, "context": 50, "text": 90}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class CodedRow(NamedTuple):
    place: str
    """File and row, for messages."""
    item: str
    source_id: str
    speech_id: str
    coder: str
    values: dict[str, int]


def _shown(item: Item) -> dict[str, str]:
    details = {"source_id": item.source_id, "date": item.date, "debate": item.debate, "speaker": item.speaker_label}
    return {"item": item.key, **{name: str(value or "") for name, value in details.items()}, "context": item.context}


def _table(items: Sequence[Item], indicators: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """A text too long for one cell goes on in further columns."""
    starts = range(0, max(len(item.text) for item in items) or 1, _CHARACTERS_PER_CELL)
    columns = [*_shown(items[0]), "text", *(f"text_{part + 2}" for part in range(len(starts) - 1)), *indicators]
    rows = [
        [*_shown(item).values(), *(item.text[at : at + _CHARACTERS_PER_CELL] for at in starts), *[""] * len(indicators)]
        for item in items
    ]
    return columns, rows


def _write_csv(path: Path, items: Sequence[Item], indicators: Sequence[str]) -> None:
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        write_csv(file, *_table(items, indicators))


def _write_workbook(path: Path, items: Sequence[Item], indicators: Sequence[str]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    columns, rows = _table(items, indicators)
    workbook = Workbook()
    sheet, codebook = workbook.active, workbook.create_sheet("Codebook")
    sheet.title, sheet.freeze_panes = "Speeches", "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate([columns, *rows], 1):
        for position, text in enumerate(row, 1):
            if text:
                cell = sheet.cell(number, position, _NOT_IN_XML.sub(" ", text))
                cell.data_type, cell.alignment = "s", wrapped  # never a formula
    only_codes = DataValidation(type="list", formula1='"0,1"', allow_blank=True, showErrorMessage=True)
    sheet.add_data_validation(only_codes)
    for cell in sheet[1]:
        cell.font, letter = Font(bold=True), cell.column_letter
        sheet.column_dimensions[letter].width = _WIDTHS.get(cell.value.partition("_")[0], 14)
        if cell.value in indicators:
            only_codes.add(f"{letter}2:{letter}{len(rows) + 1}")
    codebook.column_dimensions["A"].width = 24
    codebook.append(["", "Enter 1 for yes and 0 for no. A blank means not coded. Judge the text, not its context."])
    for name in indicators:
        codebook.append([name, RULES[name]])
    with path.open("xb") as file:
        workbook.save(file)


def labelling_config(indicators: Sequence[str]) -> str:
    """A yes and a no for each indicator, since an unticked box could mean either no or not coded."""
    view = ElementTree.Element("View")
    for name in ("debate", "context", "speaker", "text"):
        ElementTree.SubElement(view, "Header", value=name.capitalize())
        ElementTree.SubElement(view, "Text", name=name, value=f"${name}")
    for name in indicators:
        ElementTree.SubElement(view, "Header", value=f"{name}: {RULES[name]}", size="6")
        choices = ElementTree.SubElement(
            view, "Choices", name=name, toName="text", choice="single-radio", showInline="true"
        )
        for answer in ("yes", "no"):
            ElementTree.SubElement(choices, "Choice", value=answer)
    ElementTree.indent(view)
    return ElementTree.tostring(view, encoding="unicode") + "\n"


def _write_tasks(path: Path, items: Sequence[Item], indicators: Sequence[str]) -> None:
    with path.open("x", encoding="utf-8") as file:
        json.dump([{"data": _shown(item) | {"text": item.text}} for item in items], file, ensure_ascii=False, indent=1)
    path.with_suffix(".xml").write_text(labelling_config(indicators), encoding="utf-8")


def write_sheet(path: Path, items: Sequence[Item], indicators: Sequence[str]) -> list[Path]:
    """Returns the files written."""
    suffix = path.suffix.lower()
    writer = {".csv": _write_csv, ".xlsx": _write_workbook, ".json": _write_tasks}.get(suffix)
    if writer is None:
        raise HustingsError(f"{path} must end in .csv, .xlsx, or .json for Label Studio.")
    written = [path, path.with_suffix(".xml")] if suffix == ".json" else [path]
    for file in written:
        if file.exists():
            raise HustingsError(f"{file} exists, and may hold someone's work. Give another name.")
    writer(path, items, indicators)
    return written


def _text(cell: Any) -> str:
    return "" if cell is None else original_cell(str(cell)).strip()


def _coded_row(place: str, cells: dict[str, Any]) -> CodedRow:
    values = {}
    for name in INDICATORS:
        answer = _text(cells.get(name))
        if answer.lower() in ANSWERS:
            values[name] = ANSWERS[answer.lower()]
        elif answer.lower() not in _BLANKS:
            raise HustingsError(f'{place}: {name} is "{answer[:40]}". Use 1, 0, or a blank for not coded.')
    item, source_id, plain_id, speech_id, coder = (_text(cells.get(name)) for name in (*_IDENTIFIERS, "coder"))
    return CodedRow(place, item, source_id or plain_id, speech_id, coder, values)


def _read_table(path: Path, rows: Iterable[Sequence[Any]]) -> Iterator[CodedRow]:
    rows = iter(rows)
    columns = [re.sub(r"[\s-]+", "_", _text(cell).lower()) for cell in next(rows, [])]
    if not set(columns) & set(_IDENTIFIERS) or not set(columns) & set(INDICATORS):
        raise HustingsError(
            f"{path}, row 1: it needs a column `item` or `source_id`, and one for an indicator such as `respect`, "
            f"separated by commas. It has: {', '.join(columns)[:200] or 'nothing'}."
        )
    for name in columns:
        if name in (*INDICATORS, *_IDENTIFIERS, "coder") and columns.count(name) > 1:
            raise HustingsError(f"{path}, row 1: there are two columns named {name}. Give each coder a row or a file.")
        if meant := get_close_matches(name, set(INDICATORS) - set(columns), 1, 0.85) if name not in INDICATORS else []:
            raise HustingsError(f'{path}, row 1: if the column "{name}" is {meant[0]}, name it so; if not, remove it.')
    for number, row in enumerate(rows, 2):
        if path.suffix.lower() != ".xlsx" and any(map(_text, row[len(columns) :])):
            raise HustingsError(f"{path}, row {number}: it has more cells than the heading. Check its quotation marks.")
        yield _coded_row(f"{path}, row {number}", dict(zip(columns, row, strict=False)))


def _read_csv(path: Path) -> Iterator[CodedRow]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_FIELD))
    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
        yield from _read_table(path, csv.reader(file, strict=True))


def _read_workbook(path: Path) -> Iterator[CodedRow]:
    from openpyxl import load_workbook

    with path.open("rb") as file:
        workbook = load_workbook(file, read_only=True, data_only=True)
        sheet = workbook["Speeches"] if "Speeches" in workbook else workbook.worksheets[0]
        sheet.reset_dimensions()  # some programs state them wrongly, which would drop rows
        yield from _read_table(path, sheet.iter_rows(values_only=True))


def _read_tasks(path: Path) -> Iterator[CodedRow]:
    for number, task in enumerate(json.loads(path.read_bytes()), 1):
        place = f"{path}, task {number}"
        try:
            for annotation in task["annotations"]:
                if annotation.get("was_cancelled"):
                    continue
                user = annotation.get("completed_by")
                coder = user["email"] if isinstance(user, dict) else f"label-studio-{user}" if user else ""
                results = [result for result in annotation["result"] if result.get("from_name") in INDICATORS]
                answers = {result["from_name"]: ",".join(result["value"]["choices"]) for result in results}
                known = {name: task["data"].get(name) for name in _IDENTIFIERS}
                yield _coded_row(place, known | answers | {"coder": coder})
        except KeyError, TypeError, AttributeError:
            raise HustingsError(f"{place}: it is no annotated task. Export from Label Studio as JSON.") from None


def read_sheet(path: Path) -> list[CodedRow]:
    """The rows that hold a label."""
    reader = {".xlsx": _read_workbook, ".json": _read_tasks}.get(path.suffix.lower(), _read_csv)
    try:
        return [row for row in reader(path) if row.values]
    except UnicodeDecodeError:
        raise HustingsError(f"{path} is not UTF-8 text. Save it as CSV UTF-8, or as .xlsx.") from None
    except (
        *(csv.Error, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError),
        *(ValueError, KeyError, TypeError, SyntaxError, RecursionError),
    ) as error:
        raise HustingsError(f"{path} cannot be read as {path.suffix or 'CSV'}: {error}. Save it again.") from None
