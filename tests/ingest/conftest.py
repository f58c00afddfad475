import csv

import pytest

from ingest.cleaning import clean_turns
from ingest.documents import find_documents
from ingest.loader import load_paths
from ingest.options import ReadOptions
from ingest.publication import publish_speeches


@pytest.fixture
def write(tmp_path):
    """Write text, bytes, or a header with rows as CSV."""

    def write_file(name, content, *rows):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if rows:
            with path.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([content.split(","), *rows])
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def read():
    """The turns that would be stored, with no server."""

    def read_paths(*paths, **options):
        chosen = ReadOptions(**options)
        return [turn for document in find_documents(list(paths), chosen) for turn in clean_turns(document, chosen)]

    return read_paths


@pytest.fixture
def load(db):
    """Load and publish."""

    def load_and_publish(*paths, **options):
        counts = load_paths(db, paths, ReadOptions(**options))
        with db.transaction():
            return counts | publish_speeches(db)

    return load_and_publish


@pytest.fixture
def speeches(db):
    def select(columns="text", order="speech_id"):
        rows = db.execute(f"SELECT {columns} FROM speeches ORDER BY {order}").fetchall()
        return rows if "," in columns else [row[0] for row in rows]

    return select
