"""Odd speeches load, oversized or damaged files are refused clearly."""

import contextlib
import gzip
import json
import random
import subprocess
import sys

import pytest

from ingest import limits
from ingest.loader import load_paths
from schema.errors import HustingsError
from tests.ingest import samples, test_tables


def test_odd_speeches_load(write, load, speeches):
    texts = ["", "a\0b\x07c", "🗳️ שלום", "\\N\t\\.", "word " * 420_000 + "end"]
    load(write("a.csv", "id,speaker,text", *[(n, "Fi\0nch", text) for n, text in enumerate(texts)]))
    load(write("b.json", json.dumps([{"text": "half \ud83d a pair"}])))
    assert speeches() == ["", "a b\x07c", *texts[2:], "half \ufffd a pair"]


def test_one_bad_file_does_not_block_the_rest(db, write):
    write("bad.csv", "id,text\n1,Aye.\n2,No, never.\n")
    refusals = []
    counts = load_paths(db, [write("good.csv", "text\nAgreed.\n").parent], on_error=refusals.append)
    assert counts["new"] == 1
    assert ["bad.csv, row 3" in str(error) for error in refusals] == [True]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
PAST_A_LIMIT = {
    "long.csv": lambda: "text\n" + "x" * (limits.SPEECH_CHARACTERS + 1),
    "lengthy.txt": lambda: "x " * limits.SPEECH_CHARACTERS,
    "swelling.json.gz": lambda: gzip.compress(b"[" + b" " * 2**20) * 2000,
    "swelling.zip": lambda: samples.zipped({"a.csv": b"\n" * (100 * 2**20)}),
    "nested.zip": lambda: samples.zipped({"b.zip": samples.zipped({"c.zip": samples.zipped({"a.csv": "text\nAye."})})}),
    "deep.xml": lambda: "<publicwhip>" + "<a>" * 1000 + "</a>" * 1000 + "</publicwhip>",
    "deep.json": lambda: "[" * 100_000,
    "entities.xml": lambda: f'<!DOCTYPE publicwhip [<!ENTITY e0 "ha">{LAUGHS}]><publicwhip>&e10;</publicwhip>',
}
CAPPED = """
import resource, sys
from pathlib import Path
from ingest.documents import for_each_document
from ingest.options import ReadOptions
from ingest.preview import describe
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
for_each_document([Path(sys.argv[1])], ReadOptions(), lambda document: describe(document, ReadOptions()), print)
"""


def test_files_past_a_limit_are_refused_within_a_cap_on_time_and_memory(write, tmp_path):
    for name, content in PAST_A_LIMIT.items():
        write(name, content())
    done = subprocess.run([sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True, check=True)
    assert [name for name in PAST_A_LIMIT if name.removesuffix(".txt") not in done.stdout] == []


def test_xml_reads_no_outside_entity(write, read):
    secret = write("private.dat", "the secret")
    doctype = f'<!DOCTYPE publicwhip [<!ENTITY outside SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(HustingsError, match="outside"):
        read(write("a.xml", doctype + samples.parlparse("a", ("Ada Finch", "&outside;"))))


def test_an_archive_writes_nothing(write, read, tmp_path):
    archive = write("in/a.zip", samples.zipped({"../escaped.csv": "text\nAye.\n"}))
    assert [turn.text for turn in read(archive)] == ["Aye."]
    assert sorted(tmp_path.rglob("*")) == [archive.parent, archive]


SOUND = {
    "CREC-2020-03-02-pt1-PgH10.htm": lambda: samples.granule("  Mr. ABLE (rising). I yield.\n  The CHAIR. Order."),
    "record.json": lambda: samples.RECORD_JSON,
    "parlparse.xml": lambda: samples.PARLPARSE,
    "ourcommons.xml": samples.ourcommons,
    "akn.xml": lambda: samples.AKOMA_NTOSO,
    "tei.xml": lambda: samples.TEI,
    "hansard.txt": lambda: "\n".join(samples.HANSARD),
    "hansard.html": lambda: "<html><p>" + "<p>".join(samples.HANSARD),
    "hansard.pdf": lambda: samples.pdf([samples.HANSARD]),
    "hansard.docx": lambda: samples.docx(samples.HANSARD),
    "roster.csv": lambda: "name,party,from,to\nAda Finch,Blue,2010,2017-12\n",
    "utterances.jsonl": lambda: (
        '{"id": "a", "user": "p", "root": "a", "reply_to": null, "timestamp": 1583150400, "text": "Hm"}'
    ),
    "archive.zip": lambda: samples.zipped({"a.csv": test_tables.table()}),
} | {name: content for name, content in test_tables.SAVED.items() if name != "late accent.csv"}
SPLINTERS = [b"", b'"', b",", b"\n", b"\0", b"\xff", b"<", b"{", b"[]", b"null", b"9" * 12, b"(", b":", b"-"]


def damaged(content, rng):
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
        patch = rng.choice([*SPLINTERS, content[other : other + rng.randrange(60)]])
        content = content[:start] + patch + content[start + rng.choice([0, 1, 1, 4, 30, len(content)]) :]
    return content


@pytest.mark.parametrize("rounds", [15, pytest.param(1000, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", SOUND)
def test_a_damaged_file_gives_a_result_or_a_clear_error(write, read, name, rounds):
    sound = write(name, SOUND[name]())
    assert read(sound) or name == "roster.csv"
    content, rng = sound.read_bytes(), random.Random(name)
    for _ in range(rounds):
        with contextlib.suppress(HustingsError):
            assert all("\0" not in turn.text for turn in read(write(name, damaged(content, rng))))
