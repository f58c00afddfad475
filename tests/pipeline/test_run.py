"""The main job, from a file to SQL and Cypher."""

import dagster
import pytest

from analytics.narratives import extraction
from hustings.pipeline import refresh
from hustings.servers.dagster import dagster_home
from ingest import demo
from schema.database import scalar

EXPECTED = {
    "tariffs raise prices": 1,
    "Saddam Hussein threaten Kuwait": 2,
    "seniors need medicine": 2,
    "taxes kill jobs": 2,
    "levies kill jobs": 1,
    "jobs support families": 1,
    "United States protect Kuwait": 2,
}


def test_a_file_becomes_tables_and_a_graph(loaded, db, narratives, edges, workspace, cli):
    assert narratives() == edges() == EXPECTED
    assert scalar(db, "SELECT count(DISTINCT speaker_id) FROM speeches WHERE NOT is_chair") == 3
    assert scalar(db, "SELECT count(*) FROM dqi_predictions") == 6 * 12
    assert scalar(db, "SELECT bool_and(score BETWEEN 0 AND 12) FROM dqi_scores")
    held = "SELECT stance, asserted, flag FROM statements WHERE verb IN ('raise', 'kill') AND speech_id IN (2, 3)"
    assert set(db.execute(held)) == {("stated", True, None), ("questioned", False, None), ("stated", True, "chair")}

    traced = """SELECT substr(text, agent_start + 1, agent_end - agent_start),
                       substr(text, verb_start + 1, verb_end - verb_start), kind
                FROM statements JOIN speeches USING (speech_id) JOIN models USING (model_id) WHERE source_id = '4'"""
    assert ("taxes", "killed", "statements") in set(db.execute(traced))
    wrong = """SELECT count(*) FILTER (WHERE r.text <> substr(s.text, start_char + 1, end_char - start_char)), count(*)
               FROM roles r JOIN speeches s USING (speech_id)"""
    assert db.execute(wrong).fetchone()[0] == 0 < db.execute(wrong).fetchone()[1]

    with dagster.DagsterInstance.from_config(str(dagster_home(workspace.home))) as instance:
        assert [run.status for run in instance.get_runs()] == [dagster.DagsterRunStatus.SUCCESS]
        event = instance.get_latest_materialization_event(dagster.AssetKey("narratives"))
        assert event.asset_materialization.metadata["in_all"].value == len(EXPECTED)
    [facts] = cli("status", "--format", "json").rows()
    assert (facts["speeches"], facts["graph"]) == (6, "up to date")


def test_two_tellings_recur_only_as_claims_on_two_occasions(cli, db, graph, write_speeches, narratives, monkeypatch):
    monkeypatch.setenv("HUSTINGS_NARRATIVES__MIN_TELLINGS", "2")
    shared = "Tariffs raise prices. Towns have clinics. Firms that export wheat deserve praise. Iraq has missiles."
    rows = [
        ("1", "Mr. ABLE", "", f"{shared} Banks cheat savers."),
        ("2", "Mr. ABLE", "", "Iraq has missiles. Banks cheat savers."),
        ("3", "Ms. BRINK", "", shared.replace("deserve praise", "need ships")),
    ]
    cli("run", write_speeches(rows))
    assert narratives() == {"tariffs raise prices": 2, "Iraq have missiles": 3}


def test_a_refresh_does_only_what_changed(loaded, db, workspace, speeches, write_speeches, narratives, edges):
    everything = "SELECT array_agg(s::text ORDER BY statement_id) FROM statements s"
    before = scalar(db, everything)
    counts = refresh(workspace, {"paths": [str(write_speeches(name="renamed.csv"))]})
    assert counts["tagged_texts"]["speeches"] == 0
    assert scalar(db, everything) == before

    ids = dict(db.execute("SELECT label, entity_id FROM entities").fetchall())
    speeches[0] = (*speeches[0][:3], "Quotas raise prices. Senior citizens need medicine.")
    counts = refresh(workspace, {"paths": [str(write_speeches(speeches))]})
    assert counts["tagged_texts"]["speeches"] == counts["statements"]["speeches_read"] == 1
    changed = {"quotas raise prices": 1, "Saddam Hussein threaten Kuwait": 1}
    expected = {name: count for name, count in (EXPECTED | changed).items() if name != "tariffs raise prices"}
    assert narratives() == edges() == expected
    assert ids.items() <= dict(db.execute("SELECT label, entity_id FROM entities").fetchall()).items()


def test_the_order_of_loading_does_not_matter_once_refitted(cli, db, graph, speeches, write_speeches, narratives):
    cli("run", write_speeches(speeches[:3:-1], "late.csv"))
    cli("run", write_speeches(speeches[3::-1], "early.csv"))
    assert "senior citizens need medicine" in narratives()
    cli("entities", "refit")
    assert narratives() == EXPECTED


def test_new_rules_read_stored_sentences_without_tagging(loaded, workspace, monkeypatch, narratives):
    monkeypatch.setitem(extraction.RULES, "version", -1)
    counts = refresh(workspace)
    assert (counts["tagged_texts"]["speeches"], counts["statements"]["speeches_read"]) == (0, 6)
    assert narratives() == EXPECTED


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE sentence_records SET start_char = start_char + 1 WHERE sentence_id = 2",
        "UPDATE statement_records SET verb_end = 9999 WHERE statement_id = 1",
    ],
)
def test_the_offsets_check_fails_on_wrong_offsets(loaded, db, cli, damage):
    db.execute(damage)
    result = cli("run", check=False)
    assert result.code == 1
    assert "offsets_match_text" in result.err
    assert "[1]" in result.err


def test_a_bad_file_gives_one_message_and_changes_nothing(loaded, cli, tmp_path, narratives):
    (tmp_path / "bad.csv").write_text("id,date,text\n7,2002-10-09,Cats chase mice.\n8,someday,Dogs chase cats.\n")
    result = cli("run", tmp_path / "bad.csv", check=False)
    assert result.code == 1
    assert "bad.csv" in result.err
    assert "someday" in result.err
    assert "Traceback" not in result.err
    cli("run")
    assert narratives() == EXPECTED


def test_the_demo_never_mixes_with_a_users_speeches(cli, db, graph, speeches, write_speeches, narratives):
    cli("run", write_speeches([("1", "Harry S. Truman", "Democrat", "Cats chase mice.")], f"{demo.SOURCE}.csv"))
    assert narratives() == {"cats chase mice": 1}
    cli("run", write_speeches())
    assert narratives() == EXPECTED
    assert "holds your own speeches" in cli("demo", check=False).err


def test_the_demo_has_passages_of_a_turns_length(tmp_path):
    import csv

    rows = list(csv.DictReader(demo.write_demo_speeches(tmp_path).open(encoding="utf-8", newline="")))
    lengths = sorted(len(row["text"].split()) for row in rows)
    assert len(rows) > 3000
    assert 120 <= lengths[len(rows) // 2] <= 200
    assert min(row["date"] for row in rows).startswith("1945")
    assert not any("[Laughter]" in row["text"] or "Audience members." in row["text"] for row in rows)
