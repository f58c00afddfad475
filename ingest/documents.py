"""Finds the documents in files and folders."""

import csv
import datetime
import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ingest import limits
from ingest.options import ReadOptions
from ingest.turn import Document, Turn


def find_documents(paths: list[Path], options: ReadOptions) -> list[Document]:
    files = [file for path in paths for file in (sorted(path.rglob("*.csv*")) if path.is_dir() else [path])]
    return [Document(str(file.resolve()), "CSV", partial(_turns, file, options)) for file in files]


def _turns(file: Path, options: ReadOptions) -> Iterator[Turn]:
    csv.field_size_limit(limits.SPEECH_CHARACTERS)
    with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8-sig", newline="") as lines:
        for number, cells in enumerate(csv.DictReader(lines), 2):
            row = {name: cells.get(options.columns.get(name, name)) or None for name in Turn.__slots__}
            yield Turn(
                row["text"] or "", row["id"], row["legislature"], row["chamber"],
                datetime.date.fromisoformat(row["date"]) if row["date"] else None, row["debate"],
                int(row["position"]) if row["position"] else None, row["speaker"], row["party"],
                row["is_chair"].lower() == "true" if row["is_chair"] else None, row=number,
            )  # fmt: skip
