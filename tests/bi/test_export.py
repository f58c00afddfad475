import csv
import datetime
import errno

import pyarrow
import pytest
from pyarrow.parquet import ParquetFile, read_table

from analytics import export
from analytics.freezing import citation
from schema.catalog import read_catalog
from schema.database import scalar
from schema.spreadsheets import original_cell


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_every_view_and_table_in_both_formats(published, tmp_path):
    for name, relation in read_catalog(published).items():
        rows = scalar(published, f"SELECT count(*) FROM {name}")
        assert export.export_view(published, name, tmp_path / "out.parquet") == rows, name
        assert export.export_view(published, name, tmp_path / "out.csv") == rows, name
        table = read_table(tmp_path / "out.parquet")
        assert table.column_names == [column.name for column in relation.columns]
        assert table.num_rows == len(read_csv(tmp_path / "out.csv")) == rows


def test_parquet_is_typed_exact_cited_and_written_in_batches(published, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_ROWS_AT_ONCE", 20)
    cli("export", "wide_speeches", "--out", tmp_path / "out.parquet")
    table = read_table(tmp_path / "out.parquet")
    assert ParquetFile(tmp_path / "out.parquet").num_row_groups == 3
    types = [
        str(table.schema.field(name).type) for name in ("speech_id", "date", "is_chair", "chamber", "dqi_question")
    ]
    assert types == ["int64", "date32[day]", "bool", "string", "float"]
    stored = published.execute("SELECT date, party, text FROM speeches ORDER BY speech_id").fetchall()
    assert [(row["date"], row["party"], row["text"]) for row in table.to_pylist()] == stored
    assert table.schema.metadata[b"citation"].decode() == citation(published)
    assert table.schema.field("date").metadata[b"description"] == b"The day of the sitting."


def test_a_users_own_view(db, cli, tmp_path):
    db.execute(
        """CREATE VIEW "My 100% ""view"";" AS SELECT 1.5::numeric AS "share %s",
           '2002-10-08 12:00+02'::timestamptz AS at, ARRAY['a', NULL] AS list, '{"a": 1}'::jsonb AS data"""
    )
    cli("export", 'my 100% "view";', "--out", tmp_path / "out.parquet")
    table = read_table(tmp_path / "out.parquet")
    at = datetime.datetime(2002, 10, 8, 10, tzinfo=datetime.UTC)
    assert table.to_pylist() == [{"share %s": 1.5, "at": at, "list": ["a", None], "data": '{"a": 1}'}]
    assert table.schema.field("share %s").type == pyarrow.float64()


def test_csv_is_safe_in_a_spreadsheet_and_has_its_citation_beside_it(published, cli, tmp_path):
    cli("export", "speeches", "--out", tmp_path / "out.csv", "--speaker", "Hazel", "--search", "clerk")
    texts = {row["text"] for row in read_csv(tmp_path / "out.csv")}
    stored = scalar(published, "SELECT text FROM speeches WHERE text LIKE '=SUM%'")
    assert texts == {"'" + stored}
    assert original_cell(texts.pop()) == stored
    note = (tmp_path / "out.citation.txt").read_text(encoding="utf-8")
    assert citation(published) in note
    assert "words = clerk" in note


@pytest.mark.parametrize(
    ("view", "options", "condition"),
    [
        ("statements", [], "true"),
        ("statements", ["--stance", "attributed"], "stance = 'attributed'"),
        ("statements", ["--party", "democrat", "--until", "2001"], "party = 'Democrat' AND year = 2001"),
        ("wide_statements", ["--speaker", "Ada Alder", "--period", "2002-10"], "speaker = 'Ada Alder' AND year = 2002"),
    ],
)
def test_filters_apply_directly_or_through_the_speech(published, cli, tmp_path, view, options, condition):
    cli("export", view, "--out", tmp_path / "out.parquet", *options)
    expected = scalar(
        published, f"SELECT array_agg(statement_id ORDER BY statement_id) FROM wide_statements WHERE {condition}"
    )
    assert read_table(tmp_path / "out.parquet")["statement_id"].to_pylist() == expected


@pytest.mark.parametrize(
    ("view", "file", "options", "message"),
    [
        ("narratives", "out.csv", ["--party", "Democrat"], "no column party"),
        ("speeches", "out.csv", ["--stance", "modal"], "no column stance"),
        ("speeches", "out.csv", ["--party", "Whig"], 'no party "Whig"'),
        ("speaches", "out.csv", [], "Did you mean: speeches"),
        ("speeches", "out.xls", [], ".csv or .parquet"),
        ("speeches", "nowhere/out.csv", [], "no folder"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(published, cli, tmp_path, view, file, options, message):
    result = cli("export", view, "--out", tmp_path / file, *options, check=False)
    assert (result.code, message in result.err) == (1, True), result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_a_failure_leaves_the_last_export_as_it_was(published, cli, tmp_path, monkeypatch, name):
    def disk_is_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli("export", "narratives", "--out", tmp_path / name)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(export.os, "fsync", disk_is_full)
    assert "No space" in cli("export", "speeches", "--out", tmp_path / name, check=False).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
