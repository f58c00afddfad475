"""Later revisions, written for these tests, on a database with speeches in it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ingest.loader import load_paths
from ingest.publication import publish_speeches
from schema import install
from schema.database import scalar, set_state
from schema.errors import HustingsError
from tests.reliability.corpus import tables, write_edition
from tests.reliability.trial import eventually

ADD = ["ALTER TABLE speech_texts ADD size integer", "UPDATE speech_texts SET size = length(text)"]


@pytest.fixture
def before(db, tmp_path):
    load_paths(db, [write_edition(tmp_path / "speeches.csv", 1)])
    with db.transaction():
        publish_speeches(db)
    return tables(db)


def test_all_revisions_apply_or_none(workspace, db, before, add_revision):
    add_revision(*ADD)
    failing = add_revision("DELETE FROM loaded_speeches", "SELECT 1 / 0")
    with pytest.raises(HustingsError, match="nothing was changed: division by zero"):
        workspace.connect()
    assert tables(db) == before

    failing.unlink()
    db.execute("CREATE VIEW my_speeches AS SELECT text FROM speeches")
    workspace.connect().close()
    assert scalar(db, "SELECT count(*) FROM speech_texts WHERE size = length(text)") == 18
    assert scalar(db, "SELECT count(*) FROM my_speeches") == 18
    assert tables(db, but=["size"]) | {"workspace_state": []} == before | {"workspace_state": []}


def test_an_upgrade_waits_for_a_run(workspace, db, before, add_revision, monkeypatch):
    said = []
    monkeypatch.setattr(install.log, "info", said.append)
    with ThreadPoolExecutor() as threads, workspace.connect_writer():
        add_revision(*ADD)
        upgrade = threads.submit(lambda: workspace.connect().close())
        eventually(lambda: said)
        assert tables(db) == before
    upgrade.result()
    assert scalar(db, "SELECT count(size) FROM speech_texts") == 18


@pytest.mark.parametrize("newer", ["revision", "program"])
def test_a_newer_database_is_refused_untouched(workspace, db, before, cli, newer):
    set_state(db, "schema", "a later one's")
    if newer == "revision":
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    else:
        set_state(db, "program", "99.0")
    untouched = tables(db)
    assert "newer Hustings" in cli("sql", "SELECT 1", check=False).err
    assert tables(db) == untouched
