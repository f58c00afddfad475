"""Odd text through the whole job, from the file to the graph."""

import json

import pytest

from schema.database import scalar

NAME = "O'Brien\"; DROP TABLE speeches; -- `x` {y} %s $z \x1b[31m"
ODD = [
    "",
    "We\0 cut \x07taxes\x1b[2J. Farmers need rain.",
    "👩‍👩‍👧 Farmers 🌾 cheer. \u202bהממשלה העלתה מסים\u202c. Farmers need rain.",
    " ".join(f"zqx{number}vbk" for number in range(300)) + ". Farmers need rain.",
    f"{NAME} raised prices. Farmers need rain.",
]


@pytest.mark.parametrize(
    "texts", [ODD, pytest.param(["the farmers need rain and " * 80_000, "Farmers need rain."], marks=pytest.mark.long)]
)
def test_no_speech_stops_or_thins_a_run(texts, db, graph, cli, tmp_path):
    rows = [{"id": n, "speaker": NAME, "party": NAME, "text": text} for n, text in enumerate(texts)]
    (tmp_path / "odd.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cli("run", tmp_path / "odd.jsonl")
    [status] = cli("status", "--format", "json").rows()
    assert (status["speeches"], status["failed_speeches"], status["graph"]) == (len(texts), 0, "up to date")
    told = "SELECT count(DISTINCT speech_id) FROM statements WHERE (agent, verb, patient) = ('farmers', 'need', 'rain')"
    assert scalar(db, told) == sum(map(bool, texts))
    misplaced = """SELECT count(*) FROM (SELECT * FROM roles ORDER BY frame_id DESC LIMIT 200) r
                   JOIN speeches s USING (speech_id)
                   WHERE r.text <> substr(s.text, start_char + 1, end_char - start_char)"""
    assert scalar(db, misplaced) == 0
    party = scalar(db, "SELECT party FROM speeches LIMIT 1")
    assert "DROP TABLE" in party
    for question in (["narratives", "--examples", "1"], ["graph", "centrality"]):
        shown = cli(*question, "--party", party).out
        assert "farmers" in shown
        assert "\x1b" not in shown
