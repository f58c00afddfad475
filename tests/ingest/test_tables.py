"""However a table is saved, it gives the clean file's result."""

import csv
import datetime
import gzip
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ingest.cleaning import clean_text
from schema.errors import HustingsError

HEADER = ["id", "date", "speaker", "party", "text"]
ROWS = [
    ["007", "2020-03-02", "Zoë Finch", "NA", 'They call it "reform"; it isn’t,\nand never was.'],
    ["008", "2020-03-17", "Cy Heron", "None", "NA"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def dated(first, second):
    return table([HEADER, [ROWS[0][0], first, *ROWS[0][2:]], [ROWS[1][0], second, *ROWS[1][2:]]])


def workbook():
    import openpyxl

    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the data"])
    sheet = book.create_sheet("Speeches")
    for row in [
        ["Harbour debates"],
        [],
        HEADER,
        *[[r[0], datetime.datetime.fromisoformat(r[1]), *r[2:]] for r in ROWS],
    ]:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def parquet():
    import pyarrow.parquet

    saved = io.BytesIO()
    records = [record | {"date": datetime.date.fromisoformat(record["date"])} for record in RECORDS]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), saved)
    return saved.getvalue()


SAVED = {
    "clean.csv": table,
    "packed.csv.gz": lambda: gzip.compress(table().encode()),
    "semicolons.csv": lambda: "sep=;\n" + table(delimiter=";"),
    "tabs.txt": lambda: table(delimiter="\t").encode("utf-16"),
    "bars.CSV": lambda: table(delimiter="|", lineterminator="\n"),
    "bom.csv": lambda: table(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "windows.csv": lambda: table().encode("cp1252"),
    "late accent.csv": lambda: table([HEADER, *[[]] * 40_000, *ROWS]).encode("cp1252"),
    "titled.csv": lambda: table(
        [["Speeches, by date"], [], HEADER, ROWS[0], [""] * 5, HEADER, ROWS[1], ["Total", "", "", "", ""]]
    ),
    "synonyms.csv": lambda: table([["Speech ID", "DATE", "Speaker_Name", " Party ", "Speech"], *ROWS]),
    "day first.csv": lambda: dated("02/03/2020", "17/03/2020"),
    "month first.csv": lambda: dated("3/2/20", "3/17/20"),
    "named months.csv": lambda: dated("2 March 2020", "Tuesday, Mar 17th, 2020"),
    "stamps.csv": lambda: dated("2020-03-02T23:30:00-05:00", "20200317"),
    "serials.csv": lambda: dated("43892", "1584403200000"),
    "book.xlsx": workbook,
    "data.parquet": parquet,
    "array.json": lambda: json.dumps(RECORDS),
    "wrapped.json": lambda: json.dumps({"count": 2, "speeches": RECORDS}, indent=1),
    "columns.json": lambda: json.dumps({name: {str(n): r[name] for n, r in enumerate(RECORDS)} for name in HEADER}),
    "lines.json": lambda: "\n\n".join(map(json.dumps, RECORDS)),
    "nested.jsonl": lambda: "\n".join(json.dumps(r | {"speaker": {"name": r["speaker"]}}) for r in RECORDS),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_forms(write, read, name):
    turns = read(write(name, SAVED[name]()))
    assert [[turn.id, str(turn.date), turn.speaker, turn.party, turn.text] for turn in turns] == ROWS


def test_tabs_without_quoting(write, read):
    turns = read(write("raw.tsv", 'id\ttext\n1\t"Reform" is a kind word.\n2\tSix" of rain.\n'))
    assert [turn.text for turn in turns] == ['"Reform" is a kind word.', 'Six" of rain.']


def test_a_year_alone_or_in_three_columns(write, read):
    assert read(write("a.csv", "year,text\n1998,Aye.\n"))[0].date == datetime.date(1998, 1, 1)
    assert read(write("b.csv", "day,month,year,text\n2,3,1998,Aye.\n"))[0].date == datetime.date(1998, 3, 2)


def test_an_ambiguous_date_names_the_option_that_settles_it(write, read):
    path = write("a.csv", dated("02/03/2020", "04/03/2020"))
    with pytest.raises(HustingsError, match=r"row 2.*02/03/2020.*--date-order"):
        read(path)
    assert read(path, date_order="mdy")[0].date == datetime.date(2020, 2, 3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,doc\n1,Aye.\n", r"no `text` column.*id, doc.*--column text="),
        ("text,id,text\nAye.,1,No.\n", "two columns called 'text'"),
        ("id,text\n1,Aye.\n2,No, never.\n", "row 3: 3 cells where the header has 2"),
        ("id,speaker,text\n1,Finch,Aye.\n2,Her", "row 3: 2 cells"),
        ('id,text\n1,"Aye.\n2,No.\n', "row 2: a quotation mark"),
        ("date,text\n2020-03-02,Aye.\n2020-02-30,No.\n", "row 3: '2020-02-30' is not a date"),
        ("date,text\n13/01/2020,Aye.\n01/13/2020,No.\n", "row 3: '01/13/2020' is not a date in the order dmy"),
        ("date,text\n2 March,Aye.\n", "row 2: '2 March' is not a date"),
        ("position,text\nfirst,Aye.\n", "row 2: position 'first'"),
        ("is_chair,text\nperhaps,Aye.\n", "row 2: is_chair 'perhaps'"),
        ("", "empty"),
        (gzip.compress(table().encode())[:-12], "cannot be read"),
    ],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(write, read, content, message):
    with pytest.raises(HustingsError, match=rf"bad\.csv.*{message}"):
        read(write("bad.csv", content))


def test_order_is_known_only_when_stated(write, load, speeches):
    path = write("a.csv", "doc,date", ("Why?", "2020-03-02"), ("Because.", "2020-03-02"), ("Next day.", "2020-03-03"))
    load(path, columns={"text": "doc"})
    assert speeches("position") == [None] * 3
    load(path, columns={"text": "doc"}, in_order=True)
    assert speeches("position") == [1, 2, 1]


def test_the_case_of_a_legislature_does_not_split_it(write, load, speeches):
    load(write("a.csv", "legislature,text", ("YUKON", "A."), ("Yukon", "B."), ("Yukon", "C.")))
    load(write("b.csv", "legislature,text", ("yukon", "D.")))
    assert speeches("legislature") == ["Yukon"] * 4


def test_positions_that_restart_order_only_their_debate(write, load, speeches):
    load(write("a.csv", "debate,position,text", ("Ports", 1, "A."), ("Ports", 2, "B."), ("Roads", 1, "C.")))
    first, second, third = speeches("sitting")
    assert first == second != third


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")), min_size=1), st.sampled_from(",;\t|")
)
def test_any_text_survives(write, read, texts, separator):
    path = write("any.csv", table([["id", "text"], *enumerate(texts)], delimiter=separator))
    assert [turn.text for turn in read(path)] == [clean_text(text) for text in texts]


def test_dry_run_shows_the_reading_and_needs_no_workspace(write, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HUSTINGS_HOME", str(tmp_path / "home"))
    path = write("a.csv", "Who,doc,notes", ("The Speaker", "Order.\x1b[2J", "x"))
    arguments = ("run", "--dry-run", path, "--column", "text=doc", "--column", "speaker=who")
    shown = cli(*arguments).out
    assert "text <- doc" in shown and "not read: notes" in shown and "\x1b" not in shown
    assert cli(*arguments, "--format", "json").rows()[0]["is_chair"] is True
    assert not (tmp_path / "home").exists()
