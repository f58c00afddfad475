from datetime import date

import pytest

from analytics.filters import parse_period
from schema.errors import HustingsError
from tests.analyses.corpus import Telling, load, random_tellings

AWKWARD = "O'Brien\"; DROP TABLE x; -- 100% {0} /*limit*/5 \x1b[31m"
PEOPLE = [
    Telling("Saddam Hussein|pose|threat", "Ada Smith", "Democrat", "2002-10-31"),
    Telling("Saddam Hussein|pose|threat", "Bo Smith", "Republican", "2002-11-01"),
    Telling(f"{AWKWARD}|cut|tax", AWKWARD, AWKWARD, "2003-01-01", legislature=AWKWARD),
]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [("2004", "2004-01-01", "2004-12-31"), ("2004-2", "2004-02-01", "2004-02-29"), ("2004-02-03",) * 3],
)
def test_a_period_runs_from_its_first_day_to_its_last(text, first, last):
    assert parse_period(text) == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize("text", ["02", "2002-13", "2002-00", "2003-02-29", "10/08/2002", "0000"])
def test_other_dates_are_refused(text):
    with pytest.raises(HustingsError, match="not a year, month or day"):
        parse_period(text)


def test_filters_find_names_however_they_are_typed(db, cli):
    load(db, PEOPLE)
    for options in [
        ["--party", "democrat"],
        ["--speaker", "ada"],
        ["--speaker", "hon. ada smith"],
        ["--speaker", "1"],
        ["--until", "2002-10"],
        ["--period", "2002-11", "--agent", "saddam hussein"],
    ]:
        rows = cli("narratives", *options, "--format", "json").rows()
        assert [(row["agent"], row["statements"]) for row in rows] == [("Saddam Hussein", 1)]


def test_names_stay_text(db, cli):
    load(db, PEOPLE)
    options = [part for name in ("party", "speaker", "legislature", "agent") for part in (f"--{name}", AWKWARD)]
    assert [row["agent"] for row in cli("narratives", *options, "--format", "json").rows()] == [AWKWARD]
    assert "\x1b" not in cli("narratives", "examples", *options).out


def test_what_matches_nothing_is_an_error_that_helps(db, cli):
    assert "no speeches yet" in cli("narratives", check=False).err
    load(db, PEOPLE + random_tellings(0, count=60))
    for options, message in [
        (["--party", "Democrats"], "Democrat;"),
        (["--speaker", "Ada Smyth"], "Did you mean: Ada Smith"),
        (["--speaker", "Smith"], "1 for Ada Smith (house); 2 for Bo Smith (house)"),
        (["--entity", "Sadam Husein"], "Did you mean: Saddam Hussein"),
        (["--verb", "poses"], "pose"),
        (["--narrative", "Saddam pose threat"], "Did you mean: Saddam Hussein pose threat"),
        (["--agent", "threat"], "No narrative fits"),
        (["--period", "1999"], "run from 2001-07-01 to 2003-01-01"),
        (["--party", "Democrat", "--speaker", "Bo"], "No speech matches"),
        (["--party", "Democrat", "timeline"], "Put the options after `timeline`"),
        (["partisan", "--party", "Red", "--versus", "red"], "with itself"),
        (["partisan", "--party", "Red", "--party", "Blue", "--party", "Green"], "two at a time"),
    ]:
        result = cli("narratives", *options, check=False)
        assert result.code != 0 and message in result.err and not result.out, options


def test_every_analysis_prints_the_same_rows_in_each_format(db, cli, tmp_path):
    load(db, random_tellings(3, count=900))
    for analysis in ("examples", "speakers", "timeline", "sentiment", "divisive", "predict", "panel", "yield"):
        line = ["narratives", analysis, "--legislature", "house", "--stance", "all"]
        rows = cli(*line, "--format", "json").rows()
        assert len(cli(*line).out.splitlines()) - 2 == len(rows) > 0, analysis
    table = cli("narratives", "partisan", "--party", "Blue", "--limit", "1").out
    assert "Blue (+) against Red (-) in house" in table and "Blue (+) against Red (-) in senate" in table
    assert "by 3 narratives" in cli("narratives", "matrix", "--out", tmp_path / "matrix", "--limit", "3").err
