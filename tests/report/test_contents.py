import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.dqi.model import DEFAULT_FILE
from analytics.filters import Filters
from analytics.hub import file_sha256
from analytics.report.periods import MOST_PERIODS, choose_periods, trend_unit
from analytics.report.quality import DEFAULT_ACCURACY
from analytics.report.quotations import LONGEST_QUOTATION, excerpt
from tests.analyses.corpus import load, random_tellings


@given(st.sets(st.dates(date(1800, 1, 1), date(2030, 1, 1)) | st.dates(date(2001, 1, 1), date(2002, 12, 31))))
def test_periods_hold_each_day_once_in_whole_steps(days):
    periods = choose_periods(days, Filters())
    assert len(periods) <= MOST_PERIODS
    for day in days if periods else ():
        assert sum(period.since <= day <= period.until for period in periods) == 1
    if trend_unit(days) == "year":
        assert all((period.since.month, period.until.month) == (1, 12) for period in periods)


def test_periods_stay_within_the_reports_dates():
    days = [date(2002, 3, 20), date(2002, 4, 2)]
    periods = choose_periods(days, Filters(since=date(2002, 3, 15), until=date(2002, 4, 5)))
    assert [period[1:] for period in periods] == [
        (date(2002, 3, 15), date(2002, 3, 31)),
        (date(2002, 4, 1), date(2002, 4, 5)),
    ]


@given(st.integers(0, 3000), st.integers(0, 500), st.integers(0, 3000))
def test_an_excerpt_keeps_its_marks_on_the_same_words(before, between, after):
    text = "é" * before + "AGENT" + "🌾" * between + "VERB" + "." * after
    verb = before + 5 + between
    cut, marks = excerpt(text, [before, before + 5, verb, verb + 4, -9, -2])
    assert (cut[marks[0] : marks[1]], cut[marks[2] : marks[3]], marks[4:]) == ("AGENT", "VERB", [None, None])
    assert len(cut) <= 2 * LONGEST_QUOTATION + 2
    assert cut == text or "…" in cut


def test_the_recorded_accuracy_is_the_default_models():
    recorded = json.loads(DEFAULT_ACCURACY.read_text())
    assert recorded["weights"] == file_sha256(DEFAULT_FILE), "Run python -m benchmarks.dqi.record DATA"


def test_the_same_speeches_give_the_same_file(db, cli, tmp_path):
    load(db, random_tellings(2))
    for name in ("a.html", "b.html"):
        cli("report", "--out", tmp_path / name)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("speeches.csv", [], "must end in .html"),
        ("old.html", ["--party", "Rad"], "Red"),
        ("no/x.html", [], "no folder"),
    ],
)
def test_a_refused_report_overwrites_nothing(db, cli, tmp_path, name, options, message):
    load(db, random_tellings(2, count=20))
    kept = [tmp_path / "speeches.csv", tmp_path / "old.html"]
    for path in kept:
        path.write_text("kept")
    refused = cli("report", "--out", tmp_path / name, *options, check=False)
    assert refused.code
    assert message in refused.err
    assert [path.read_text() for path in kept] == ["kept", "kept"]
