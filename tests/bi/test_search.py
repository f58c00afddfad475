import csv
import hashlib

import pytest

from analytics.filters import Filters
from analytics.search import index_speeches, search_speeches
from ingest.loader import load_paths
from ingest.publication import publish_speeches
from schema.database import scalar
from schema.errors import HustingsError


@pytest.fixture
def load(db, tmp_path):
    def load_texts(*texts, publish=True):
        with (tmp_path / "speeches.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(texts, 1)])
        load_paths(db, [tmp_path / "speeches.csv"])
        counts = index_speeches(db)
        if publish:
            with db.transaction():
                publish_speeches(db)
        return counts["speeches_indexed"]

    return load_texts


@pytest.fixture
def find(db):
    def speech_ids(words):
        answer, total = search_speeches(db, words, Filters(), None)
        assert total == len(answer.rows)
        return sorted(answer.values("speech_id"))

    return speech_ids


def test_inflections_phrases_and_typography(db, load, find):
    load(
        "We taxed farmers. Health care came later.",
        "The “tax”—a levy on the Minister’s care for health—failed.",
        "After 9/11, HIV/AIDS was forgotten in Zürich, where x <b and ferries> sank.",
    )
    expected = {
        "taxes": [1, 2],
        "tax -farmer": [2],
        "health care": [1, 2],
        '"health care"': [1],
        "“health care”": [1],
        "minister’s levy": [2],
        "aids or farmer": [1, 3],
        "9/11 ZÜRICH ferry": [3],
        "'; DROP TABLE speech_texts; -- %s": [],
    }
    assert {words: find(words) for words in expected} == expected
    [excerpt] = search_speeches(db, "tax minister", Filters(), None)[0].values("excerpt")
    assert "[tax]”—a levy on the [Minister]’s care" in excerpt
    with pytest.raises(HustingsError, match="no word to search for"):
        find("of the")


def test_only_published_wordings_are_found_and_none_is_indexed_twice(db, load, find):
    assert load("Ferries sank.", "Clinics closed.") == 2
    assert load("Bridges sank.", "Clinics closed.", publish=False) == 1
    assert (find("ferry"), find("bridge")) == ([1], [])
    assert load("Bridges sank.", "Clinics closed.") == 0
    assert (find("ferry"), find("bridge")) == ([], [1])
    assert scalar(db, "SELECT count(*) FROM search_records") == 2


def test_a_speech_of_two_megabytes_is_searched_to_its_end(load, find):
    distinct_words = " ".join(hashlib.md5(b"%d" % number).hexdigest() for number in range(62_000))
    load(distinct_words + " golden harbour", "x" * 2_000_000, "word " * 400_000 + "silver harbour")
    assert (find('"golden harbour"'), find('"silver harbour"'), find("word")) == ([1], [3], [3])


def test_a_cut_loses_no_phrase_and_makes_no_word(load, find):
    shifts = [*range(68_982, 69_002, 2), *range(69_982, 70_002, 2)]
    load(*(("xxxxx " * 12_000)[: shift - 1] + " taxicab workshop " + "yy " * 1000 for shift in shifts))
    assert len(find('"taxicab workshop"')) == len(shifts)
    assert find("tax or taxi or cab or work or shop or hop") == []


def test_the_command_filters_and_marks_the_words(published, cli):
    result = cli("search", "clinics", "--party", "republican", "--period", "2002", "--limit", "1", "--format", "json")
    [row] = result.rows()
    assert (row["speaker"], "[clinic]" in row["excerpt"]) == ("Gail Gorse", True)
    assert "1 of 2" in result.err
