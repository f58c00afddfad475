"""Correcting entities, and freezing them."""

import pytest

from analytics.freezing import citation
from analytics.narratives import extraction
from schema.database import scalar


def test_corrections_take_effect_and_outlive_a_refit(loaded, cli, db, narratives, edges, write_speeches, tmp_path):
    taxes = scalar(db, "SELECT entity_id FROM entities WHERE label = 'taxes'")
    cli("entities", "merge", "levies", "--into", "Taxes")
    cli("entities", "rename", "taxes", "=taxation")
    cli("entities", "split", "senior citizens")
    cli("entities", "merge", "tariffs", "United States")
    cli("entities", "hide", "Kuwait")
    corrected = {
        "=taxation kill jobs": 3,
        "seniors need medicine": 1,
        "senior citizens need medicine": 1,
        "United States raise prices": 1,
        "jobs support families": 1,
    }
    assert narratives() == edges() == corrected
    assert scalar(db, "SELECT entity_id FROM entities WHERE label = '=taxation'") == taxes
    assert scalar(db, "SELECT count(*) FROM statements WHERE flag = 'hidden'") == 4
    shown = cli("entities", "show", "=taxation", "--format", "json").rows()
    assert [row["spelling"] for row in shown] == ["taxes", "levies"]
    assert [row["label"] for row in cli("entities", "list", "levy", "--format", "json").rows()] == ["=taxation"]

    cli("run", write_speeches([("9", "Ms. BRINK", "Republican", "Levies kill jobs.")], "more.csv"))
    cli("entities", "refit")
    corrected["=taxation kill jobs"] += 1
    assert narratives() == corrected

    saved, empty = tmp_path / "corrections.csv", tmp_path / "none.csv"
    cli("entities", "export", saved)
    assert "'=taxation" in saved.read_text()
    empty.write_text("action,phrase,target\n")
    cli("entities", "import", empty, "--replace")
    assert narratives()["levies kill jobs"] == 2
    cli("entities", "import", saved)
    cli("entities", "import", saved)
    assert narratives() == corrected
    assert scalar(db, "SELECT count(*) FROM entity_corrections") == 5


def test_bad_corrections_are_refused(loaded, cli, db, tmp_path):
    (tmp_path / "bad.csv").write_text("Action;Phrase;Target\nhide;taxes;\nsquash;jobs;\n")
    for arguments, message in [
        (("rename", "taxez", "x"), "taxes"),
        (("rename", "taxes", "jobs"), "merge"),
        (("merge", "Saddam", "Saddam Hussein"), "already one entity"),
        (("split", "jobs"), "not one of several"),
        (("import", tmp_path / "bad.csv"), "bad.csv, row 3"),
        (("clusters", "-k", "500"), "too few"),
    ]:
        result = cli("entities", *arguments, check=False)
        assert result.code == 1
        assert message in result.err
    assert scalar(db, "SELECT count(*) FROM entity_corrections") == 0


def test_a_freeze_brings_a_figure_back(loaded, cli, db, narratives, monkeypatch):
    cli("entities", "rename", "jobs", "work")
    published = narratives()
    cited = cli("freeze", "article").out.strip()
    assert "freeze article" in cited
    assert "frozen" in cli("entities", "hide", "taxes", check=False).err
    assert "already a freeze" in cli("freeze", "article", check=False).err

    monkeypatch.setenv("HUSTINGS_NARRATIVES__CLUSTERING", "kmeans")
    cli("run")
    assert narratives() == published
    cli("freeze", "--release")
    cli("entities", "hide", "Kuwait")
    assert narratives() != published
    assert "not frozen" in citation(db)

    cli("freeze", "--use", "article")
    assert narratives() == published
    assert citation(db) == cited
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(extraction.RULES, "version", -1)
        assert "pins other models" in cli("run", check=False).err
    assert narratives() == published
