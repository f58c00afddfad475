import csv
import random
from collections import Counter
from datetime import date
from pathlib import Path

import pytest
from scipy import io

import analytics.analyses
from analytics.analyses import counts
from analytics.analyses.features import speech_matrix
from analytics.analyses.prediction import predict_party
from analytics.analyses.topic import Topic
from analytics.filters import Filters
from analytics.freezing import citation
from schema.errors import HustingsError
from tests.analyses.corpus import Telling, load, random_tellings, told

JOBS, OIL = "tax|kill|job", "oil|make|profit"
SMALL = [
    *[Telling(JOBS, "Ada", "Red", "2001-03-01", sentiment=-0.5)] * 3,
    Telling(None, "Ada", "Red", "2001-03-01", words=50),
    Telling(JOBS, "Bo", "Blue", "2003-05-01", "modal", sentiment=0.5),
    Telling(JOBS, "Bo", "Blue", "2003-05-01", "attributed"),
    Telling(OIL, "Bo", "Blue", "2002-01-01", sentiment=0.25),
    Telling("tax|help|job", "Bo", "Blue", "2002-01-01", "questioned"),
    Telling(None, "Cy", None, "2002-01-01"),
    Telling(None, "The Chair", None, "2002-01-01", is_chair=True),
]


@pytest.fixture
def small(db):
    load(db, SMALL)
    return db


def test_counts_speakers_and_sentiment_are_the_same_stored_or_filtered(small):
    expected = [("tax kill job", 4, 2, -0.25), ("oil make profit", 1, 1, 0.25)]
    for filters in (Filters(), Filters(legislatures=("house",))):
        found = counts.top_narratives(small, filters)
        assert found.select("narrative", "statements", "speakers", "sentiment").rows == expected
    assert counts.top_narratives(small, order="positive", limit=1).values("narrative") == ["oil make profit"]


def test_other_stances_reach_narratives_that_are_never_stated(small):
    found = counts.top_narratives(small, Filters(stances=("questioned", "attributed")))
    assert found.select("narrative", "statements").rows == [("tax help job", 1), ("tax kill job", 1)]


def test_examples_come_from_different_speakers_within_the_filters(small):
    first, second = counts.top_narratives(small, examples=2).select("example_1", "example_2").rows
    assert sorted(first) == [f"Ada says {JOBS}.", f"Bo says {JOBS}."]
    assert second == (f"Bo says {OIL}.", None)
    found = counts.example_sentences(small, Filters(parties=("Blue",)), Topic(entity="job"))
    assert found.select("speaker", "stance").rows == [("Bo", "modal")]


def test_a_timeline_has_zeros_and_leaves_the_chair_out_of_its_denominator(small):
    found = counts.timeline(small, topic=Topic(narratives=("Tax  kill job",)))
    assert found.select("period", "statements", "sentences", "per_10000_sentences").rows == [
        (date(2001, 1, 1), 3, 4, 7500),
        (date(2002, 1, 1), 0, 3, 0),
        (date(2003, 1, 1), 1, 2, 5000),
    ]
    stored = small.execute("SELECT year, per_10000_sentences FROM narrative_years WHERE narrative_id = 1 ORDER BY 1")
    assert stored.fetchall() == [(2001, 7500), (2003, 5000)]
    assert counts.timeline(small, together=True, by_party=True).select("party", "statements", "sentences").rows == [
        ("Blue", 1, 2),
        ("Blue", 1, 2),
        ("Red", 3, 4),
        (None, 0, 1),
    ]


def test_the_panel_has_a_row_for_each_period_in_which_a_speaker_spoke(small):
    found = counts.speaker_panel(small, topic=Topic(agent="tax"))
    assert found.select("speaker", "period", "speeches", "sentences", "statements").rows == [
        ("Ada", date(2001, 1, 1), 1, 4, 3),
        ("Bo", date(2002, 1, 1), 1, 2, 0),
        ("Bo", date(2003, 1, 1), 1, 2, 1),
        ("Cy", date(2002, 1, 1), 1, 1, 0),
    ]


def test_the_matrix_keeps_silent_speeches_and_lines_up_with_its_files(small, tmp_path):
    speech_matrix(small).write(tmp_path)
    assert io.mmread(tmp_path / "matrix.mtx", spmatrix=False).toarray().tolist() == [[3, 0], [1, 0], [0, 1], [0, 0]]
    assert citation(small) in (tmp_path / "matrix.mtx").read_text()
    for name, column, expected in [
        ("speeches", "speaker", ["Ada", "Bo", "Bo", "Cy"]),
        ("narratives", "agent", ["tax", "oil"]),
    ]:
        assert [row[column] for row in csv.DictReader((tmp_path / f"{name}.csv").read_text().splitlines())] == expected


def test_yield_by_party_and_length(small):
    found = counts.statement_yield(small).select("party", "length", "sentences", "statements", "tellings")
    assert found.rows == [
        ("Blue", "11-20", 4, 4, 2),
        ("Red", "11-20", 3, 3, 3),
        (None, "11-20", 1, 0, 0),
        ("Red", "46-60", 1, 0, 0),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_every_count_adds_up_to_the_tellings_within_the_filters(db, seed):
    tellings = random_tellings(seed)
    load(db, tellings)
    filters = Filters(
        ("house",), ("Red", "Green"), since=date(2001, 12, 31), until=date(2002, 1, 1), stances=("stated",)
    )
    expected = Counter(
        t.narrative.replace("|", " ")
        for t in tellings
        if (t.legislature, t.stance) == ("house", "stated")
        and t.party in ("Red", "Green")
        and t.day in ("2001-12-31", "2002-01-01")
    )
    for analysis in (counts.top_narratives, counts.narrative_speakers, counts.timeline, counts.speaker_panel):
        found = Counter()
        for narrative, statements in analysis(db, filters, limit=None).select("narrative", "statements").rows:
            found[narrative] += statements
        assert found == expected
    assert speech_matrix(db, filters).counts.sum() == expected.total()
    assert sum(counts.statement_yield(db, filters).values("tellings")) == expected.total()


def test_a_corpus_without_dates_or_speakers_is_counted_and_says_what_it_lacks(db):
    load(db, [Telling(JOBS, None, None, None, legislature=None)] * 3)
    assert counts.top_narratives(db, examples=1).select("statements", "speakers").rows == [(3, 0)]
    assert speech_matrix(db).counts.shape == (3, 1)
    for analysis, column in [(counts.timeline, "date"), (counts.speaker_panel, "speaker")]:
        with pytest.raises(HustingsError, match=f"`{column}` column"):
            analysis(db)


def test_narratives_predict_party_where_only_the_verbs_differ(db):
    draw = random.Random(0)
    tellings = []
    for party, verb in (("Red", "kill"), ("Blue", "create")):
        for member in range(30):
            for _ in range(6):
                tellings += told(f"e{draw.randrange(5)}|{verb}|job", party, [member])
    switcher = [Telling(JOBS, "Turncoat", party) for party in ("Red", "Blue") * 5]
    load(db, tellings + switcher)
    narratives, entities = predict_party(db).records()
    assert (narratives["speakers"], narratives["accuracy"], narratives["majority"]) == (60, 1, 0.5)
    assert entities["ci_low"] < 0.5 < entities["ci_high"]


def test_prediction_cannot_learn_a_held_out_speakers_own_line(db):
    load(db, [t for n in range(40) for t in told(f"e{n}|cut|tax", ["Red", "Blue"][n % 2], [n], times=9)])
    assert predict_party(db).values("accuracy") == [0.5, 0.5]
    with pytest.raises(HustingsError, match="Too few speakers"):
        predict_party(db, min_statements=10)


def test_every_sql_file_runs_as_it_stands(small):
    files = list(Path(analytics.analyses.__file__).parent.glob("*.sql"))
    assert files
    for path in files:
        assert small.execute(path.read_text()).fetchall(), path.name
