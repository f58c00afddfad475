"""Invented sittings, put through the real loader and tagger."""

import csv
import itertools

import pytest

from analytics.dqi.options import DqiOptions
from analytics.dqi.stage import score_speeches
from analytics.tagger.options import TaggerOptions
from analytics.tagger.stage import tag_speeches
from ingest.loader import load_paths
from ingest.publication import publish_speeches

TOPICS = ["ferry", "clinic", "school", "highway", "airport", "library"]
QUESTIONS = [
    "Thank you, Mr. Speaker. The {} has been closed since March. When will the Minister open it again?",
    "Will the Minister publish the report on the {}?",
    "Seniors in my riding are suffering because the {} has no staff. Will the Minister stand up for them?",
]
ANSWERS = [
    "Thank you, Mr. Speaker. Yes, we will open the {} in June, once the repairs are done.",
    "No, the report on the {} is not ready. I thank the member for her hard work on this file.",
    "The members opposite are hypocrites who wrecked the {}, and they should be ashamed of their lies.",
]


def write_rows(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture
def write(tmp_path):
    return lambda name, rows: write_rows(tmp_path / name, rows)


@pytest.fixture
def read():
    def read_rows(path):
        with path.open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    return read_rows


def sitting(*turns, day="2020-03-02", legislature="Isles"):
    """Rows for turns given as (speaker, text)."""
    parties = {"Ms. Reed": "Blue", "Mr. Moss": "Blue", "Hon. Lake": "Gold", "Hon. Birch": "Gold"}
    place = {"legislature": legislature, "date": day, "debate": "Questions"}
    return [
        {
            "id": f"{legislature}-{day}-{n}",
            **place,
            "position": n,
            "speaker": who,
            "party": parties.get(who),
            "text": text,
        }
        for n, (who, text) in enumerate(turns, 1)
    ]


@pytest.fixture(name="sitting")
def _sitting():
    return sitting


@pytest.fixture
def question_time():
    """Sittings of unequal length, in which two members ask and two ministers reply through the chair."""

    def make(days=8, legislature="Isles"):
        exchanges = itertools.cycle(itertools.product(QUESTIONS, ANSWERS, TOPICS))
        rows = []
        for day in range(days):
            turns = []
            for number, (question, answer, topic) in enumerate(itertools.islice(exchanges, 6 + 2 * (day % 4))):
                asker, minister = [("Ms. Reed", "Hon. Lake"), ("Mr. Moss", "Hon. Birch")][number % 2]
                turns += [
                    (asker, question.format(topic)),
                    ("The Speaker", "Minister."),
                    (minister, answer.format(topic)),
                ]
            rows += sitting(*turns, day=f"{2020 + day % 2}-03-{day + 1:02}", legislature=legislature)
        return rows

    return make


@pytest.fixture
def score(db):
    return lambda: score_speeches(db, DqiOptions())


@pytest.fixture
def publish(db, cache, write, score):
    """Load rows as the current content of one file, and return the DQI stage's counts."""

    def run(rows, name="speeches.csv", after_tagging=None):
        load_paths(db, [write(name, rows)])
        tag_speeches(db, TaggerOptions(device="cpu", workers=1), cache)
        if after_tagging:
            after_tagging()
        with db.transaction():
            publish_speeches(db)
            return score()

    return run


@pytest.fixture
def predictions(db):
    """Every stored prediction, by the input's id and the indicator."""

    def select(column="probability"):
        query = f"SELECT source_id, indicator, p.{column} FROM dqi_predictions p JOIN speeches USING (speech_id)"
        return {(source_id, indicator): value for source_id, indicator, value in db.execute(query)}

    return select
