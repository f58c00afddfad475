"""Every number in the page is what the command and the query beside it give, under any of its filters."""

import pytest

from analytics.report import narratives, quotations
from tests.analyses.corpus import Telling, load, random_tellings, told
from tests.report.samples import assert_among, publish, sittings

COUNTS = ["statements", "speakers", "sentiment"]
FIGURES = {
    "narratives": ("narratives", ["narrative_id"], COUNTS),
    "timeline": ("narratives", ["narrative_id", "period"], ["statements", "sentences", "per_10000_sentences"]),
    "sentiment": ("sentiment", ["narrative_id"], COUNTS),
    "entity": ("entities", ["narrative_id"], COUNTS),
    "partisan": ("parties", ["narrative_id"], ["log_odds", "z", "q", "party_statements", "versus_speakers"]),
    "divisive": ("parties", ["entity"], ["divisiveness", "narratives", "party_narrative"]),
}
SHARES = ["speeches", "sittings", "mean", "low", "high", "adjusted_mean", "adjusted_low", "adjusted_high"]


@pytest.fixture
def corpus(db):
    load(db, random_tellings(1, count=2500, entities=7))


@pytest.fixture
def ask(cli):
    return lambda *words: cli(*words, "--format", "json").rows()


@pytest.mark.parametrize(
    ("written", "chosen", "same"),
    [
        ([], {}, []),
        ([], {"Party": "Blue (house and senate)", "Period": "Dec 2001"}, ["--party", "Blue", "--period", "2001-12"]),
        ([], {"Legislature": "house", "Party": "Green"}, ["--legislature", "house", "--party", "Green"]),
        (["--party", "Red", "--stance", "all"], {}, ["--party", "Red", "--stance", "all"]),
        (["--since", "2001-12-15"], {"Period": "Oct 2002"}, ["--period", "2002-10"]),
    ],
)
def test_figures_equal_their_commands_and_sql(corpus, explore, ask, written, chosen, same):
    explorer = explore(*written).choose(**chosen)
    for name, (view, keys, measures) in FIGURES.items():
        shown = explorer.view(view).rows(name)
        assert_among(shown, [row for words in explorer.commands(name) for row in ask(*words)], keys, measures)
        assert_among(shown, ask("sql", explorer.query(name, "sql")), keys, measures)
    shown, given = explorer.view("narratives").rows("narratives"), ask("narratives", "-n", 15, *same)
    assert [row["narrative"] for row in shown] == [row["narrative"] for row in given]
    assert_among(shown, given, ["narrative_id"], COUNTS)


def test_an_interval_leaves_out_zero_exactly_when_z_does(corpus, explore, ask):
    explorer = explore().view("parties")
    shown = explorer.rows("partisan")
    assert_among(shown, ask("sql", explorer.query("partisan", "sql")), ["narrative_id"], ["low", "high"])
    verdicts = {(float(row["low"]) * float(row["high"]) > 0, abs(float(row["z"])) > 1.96) for row in shown}
    assert verdicts == {(True, True), (False, False)}


def test_the_graph_equals_neo4j(corpus, graph, explore, ask):
    explorer = explore().choose(Period="Oct 2002")
    shown = explorer.rows("graph")
    assert_among(shown, ask(*explorer.commands("graph")[0]), ["narrative_id"], ["agent", "statements"])
    assert_among(shown, ask("cypher", explorer.query("graph", "cypher")), ["narrative_id"], ["statements"])
    degrees = {row["entity"]: str(row["degree"]) for row in ask("graph", "centrality", "--period", "2002-10")}
    assert all(row["agent_degree"] == degrees[row["agent"]] for row in shown)
    leans = ask("narratives", "partisan", "--significant", "-n", 0, "--period", "2002-10")
    sides = {str(lean["narrative_id"]): lean["leans_to"] for lean in sorted(leans, key=lambda lean: abs(lean["z"]))}
    assert [row["leans_to"] for row in shown] == [sides.get(row["narrative_id"], "") for row in shown]
    assert {"Red", "Blue", ""} == {row["leans_to"] for row in shown}

    linked = {(row["agent"], row["patient"]) for row in ask("narratives", "-n", 0)}
    chains = [(row["first"], row["last"]) for row in ask("graph", "chains", "-n", 100, "--period", "2002-10")]
    far = sorted({ends for ends in chains if ends not in linked and ends[0] != ends[1]})
    for source, target in (far[0], far[-1]):
        explorer.submit(From=source, to=target)
        paths = ask("graph", "path", source, target, "--period", "2002-10")
        assert paths == ask("cypher", explorer.query("graph", "cypher"))
        expected = {str(id_) for path in paths for id_ in path["narrative_ids"]}
        assert {row["narrative_id"] for row in explorer.rows("graph")} == expected


def test_discourse_quality_equals_its_commands_and_sql(db, cache, tmp_path, explore, ask):
    members = {"Ms. Reed": "Blue", "Hon. Lake": "Gold", "The Speaker": None, "Mr. Moss": "Blue", "Ms. Fern": None}
    days = ["2015-03-02", "2015-03-03", "2015-04-01", "2020-03-02", "2020-03-03"]
    publish(db, cache, tmp_path, sittings(members, days) + sittings(members, days[1:4], "Cape"))
    explorer = explore().view("quality")
    figures = {
        "indicators": ["legislature", "indicator"],
        "quality-by-legislature": ["legislature"],
        "quality-by-party": ["legislature", "party"],
        "quality-by-period": ["legislature", "period"],
    }
    for chosen in ({}, {"Party": "Gold (Isles and Cape)"}, {"Period": "2015", "Compare": "Question"}, {"Party": "All"}):
        explorer.choose(**chosen)
        for name, keys in figures.items():
            shown = explorer.rows(name)
            by_command = [row | {"period": row.get("year")} for row in ask(*explorer.commands(name)[0])]
            by_sql = ask("sql", explorer.query(name, "sql"))
            assert_among(shown, by_command, keys, SHARES)
            assert_among(shown, [row | {"party": row["label"], "period": row["label"]} for row in by_sql], keys, SHARES)
            assert len(shown) == len([row for row in by_command if name != "indicators" or row["indicator"] != "score"])

    evidence = explorer.open(explorer.marks("quality-by-party").first).locator(".words").all_inner_texts()
    assert set(evidence) == {"Will the Minister help them?"}
    explorer.close()
    turns = explorer.view("debates").rows("debate")
    by_sql = ask("sql", explorer.query("debate", "sql"))
    assert_among(turns, by_sql, ["speech_id"], ["position", "speaker", "score"])
    asking = {str(row["speech_id"]) for row in by_sql if row["indicator"] == "question"}
    assert asking
    assert {turn["speech_id"] for turn in turns if turn["question"] == "1"} == asking


def test_a_file_with_part_of_the_data_says_so(db, explore, monkeypatch):
    monkeypatch.setattr(narratives, "MOST_NARRATIVES", 2)
    monkeypatch.setattr(quotations, "MOST_QUOTATIONS", 3)
    common = told("a|cut|b", None, range(9)) + told("b|help|c", None, range(6))
    load(db, [*common, Telling("a|cut|b", party=None, day="2005-01-01"), *told("c|help|d", None, range(4))])
    explorer = explore().view("narratives")
    assert "holds 2 of 3 narratives" in explorer.text
    assert "at most 4 tellings" in explorer.text
    assert [row["statements"] for row in explorer.rows("narratives")] == ["10", "6"]
    dialog = explorer.open(explorer.marks("narratives").first)
    assert "A sample of 2 of 10 tellings" in dialog.inner_text()
    assert "1 Jan 2005" in dialog.inner_text()


def test_a_report_of_one_party_quotes_the_other_side_but_does_not_count_it(db, explore):
    load(db, told("a|cut|b", "Red", range(8)) + told("c|help|d", "Blue", range(8)))
    explorer = explore("--party", "Red").view("narratives")
    assert [row["narrative"] for row in explorer.rows("narratives")] == ["a cut b"]
    dialog = explorer.open(explorer.view("parties").marks("partisan").last)
    assert dialog.locator("blockquote").count() == 8
    assert "Blue 0 says c|help|d." in dialog.inner_text()
