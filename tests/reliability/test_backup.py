import csv
import json
import random
import shutil
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from analytics.tagger.labels import PACKAGED_WEIGHTS
from hustings.backup.archive import Archive
from hustings.backup.contents import has_data
from hustings.backup.restoring import restore_backup
from hustings.backup.writing import write_backup
from hustings.commands.dqi import dqi
from hustings.commands.entities import entities
from hustings.pipeline import refresh
from hustings.settings import load_settings
from hustings.workspace import open_workspace
from schema.database import scalar
from schema.errors import HustingsError
from tests.reliability.corpus import graph_contents, tables, write_edition

SETTINGS = """
# database_url = "postgresql://me:hunter2@old-server/speeches"
neo4j_heap = "1g"
[narratives]
min_tellings = 2
[sources.record]
kind = "govinfo"
since = 2024-01-31
url = "http://me:hunter2@127.0.0.1/mirror"
"""
STRUCTURE = """SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema()
               UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
               WHERE connamespace = current_schema()::regnamespace ORDER BY 1"""
ODD = "Tabs\tand \\N, \\. and\n\\.\nquotes '\"; 🌾 \u202bעברית\u202c \x1b[31m stay. Farmers need rain."


def portable(conn):
    found = tables(conn, but=())
    local = ("workspace_id", "schema")
    return found | {"workspace_state": [row for row in found["workspace_state"] if json.loads(row)["key"] not in local]}


def _code_and_train(folder):
    sheet = folder / "sample.csv"
    dqi(["sample", "--for", "training", "--size", "30", "--random", "--out", str(sheet)], standalone_mode=False)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"advocacy": int("rain" in row["text"])} for row in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    dqi(["import", str(sheet), "--coder", "a"], standalone_mode=False)
    dqi(["train"], standalone_mode=False)


@pytest.fixture(scope="module")
def original(new_workspace, wipe_graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    speeches = write_edition(folder / "speeches.csv", 2)
    with speeches.open("a", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow([99, "United States", "2002-10-08", 99, "Mr. ABLE", "Democrat", ODD])
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (new_workspace() | {"HUSTINGS_NARRATIVES__LOG_ODDS": "plain"}).items():
            patch.setenv(name, value)
        (open_workspace().home / "hustings.toml").write_text(SETTINGS)
        workspace = open_workspace()
        wipe_graph()
        refresh(workspace, {"paths": [str(speeches)]})
        entities(["rename", "taxes", "taxation"], standalone_mode=False)
        _code_and_train(folder)
        write_backup(workspace, folder / "backup.zip")
    with workspace.connect() as conn, workspace.graph() as store:
        kept = SimpleNamespace(workspace=workspace, tables=portable(conn), graph=graph_contents(store))
    assert all(kept.tables[name] for name in ("dqi_label_records", "dqi_model_records", "entity_corrections"))
    kept.file, kept.speeches = folder / "backup.zip", speeches
    return kept


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return target


def test_a_restored_workspace_is_the_same_and_has_nothing_to_redo(original, workspace, db, graph, cli):
    structure = db.execute(STRUCTURE).fetchall()
    assert "35 speeches, 30 labels, 1 corrections" in cli("restore", original.file).err
    assert portable(db) == original.tables
    assert db.execute(STRUCTURE).fetchall() == structure
    assert graph_contents(graph) == original.graph
    settings = load_settings()
    assert settings.narratives == original.workspace.settings.narratives
    assert (str(settings.sources["record"].since), settings.neo4j_heap) == ("2024-01-31", None)
    cli("run", original.speeches)
    assert portable(db) == original.tables
    assert "never overwrites" in cli("restore", original.file, check=False).err


def test_a_backup_holds_no_secret_and_replaces_no_file(original):
    with zipfile.ZipFile(original.file) as archive:
        everything = b"".join(map(archive.read, archive.namelist())).decode()
    workspace = original.workspace
    passwords = [url.split(":")[2].split("@")[0] for url in (workspace.database_url, workspace.neo4j_url)]
    for secret in ("hunter2", workspace.record.reader_password, workspace.id, *passwords):
        assert secret not in everything
    assert not original.file.stat().st_mode & 0o077
    with pytest.raises(HustingsError, match="never replaces"):
        write_backup(workspace, original.file)


def test_a_backup_is_of_one_moment_and_appears_whole_or_not_at_all(original, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_backup(original.workspace, tmp_path / "backup.zip", stop)
    assert not list(tmp_path.iterdir())
    with original.workspace.connect() as conn:
        insert = "INSERT INTO phrase_vectors VALUES ('meanwhile', '') ON CONFLICT DO NOTHING"
        manifest = write_backup(original.workspace, tmp_path / "backup.zip", lambda *_: conn.execute(insert))
        assert conn.execute("DELETE FROM phrase_vectors WHERE phrase = 'meanwhile'").rowcount == 1
    assert manifest.tables["phrase_vectors"].rows == len(original.tables["phrase_vectors"])


def test_an_older_backup_and_its_own_tagger_reach_a_private_server(original, private, add_revision, tmp_path):
    source = original.workspace
    weights = shutil.copytree(PACKAGED_WEIGHTS, tmp_path / "trained")
    tagger = source.settings.tagger.model_copy(update={"weights": weights})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "settings", source.settings.model_copy(update={"tagger": tagger}))
        write_backup(source, tmp_path / "backup.zip")
        add_revision("ALTER TABLE speech_texts ADD size integer", "UPDATE speech_texts SET size = length(text)")
        (private.home / "hustings.toml").write_text("[tagger]\nworkers = 3\n[narratives]\nclusters = 7\n")
        restore_backup(private, tmp_path / "backup.zip")
        patch.setenv("HUSTINGS_HOME", str(private.home))
        settings = load_settings()
    assert (settings.tagger.workers, settings.narratives.clusters) == (3, None)
    assert settings.tagger.weights.parent == private.home
    assert (settings.tagger.weights / "tagger.safetensors").read_bytes() == (
        weights / "tagger.safetensors"
    ).read_bytes()
    with private.connect_reader() as conn:
        assert scalar(conn, "SELECT count(*) FROM speech_texts WHERE size = length(text)") == 35


def test_a_damaged_or_foreign_backup_leaves_the_workspace_empty(original, workspace, db, tmp_path):
    def without_speakers(members, manifest):
        members["tables/speaker_records.tsv"] = b""
        manifest["tables"]["speaker_records"]["rows"] = 0

    def only_zeros(members, _):
        members.clear()
        members["zeros"] = bytes(2**27)

    for change, message in [
        (lambda members, _: members.pop("tables/counters.tsv"), "counters.tsv is missing"),
        (lambda members, _: members.update({"tables/counters.tsv": b""}), "has 0 of its"),
        (lambda members, _: members.update({"tables/counters.tsv": b"one\ttwo\n"}), "do not fit"),
        (without_speakers, "foreign key"),
        (lambda _, manifest: manifest["tables"].update(pg_authid={"columns": ["rolname"], "rows": 0}), "its tables"),
        (lambda _, manifest: manifest.update(revision="9999"), "newer Hustings"),
        (lambda _, manifest: manifest.update(format="another program's"), "no manifest.json"),
        (lambda _, manifest: manifest.update(has_tagger=True), "tagger.safetensors is missing"),
        (lambda _, manifest: manifest["settings"].update(narratives=[]), "settings are not valid"),
        (only_zeros, "expands more than"),
    ]:
        with pytest.raises(HustingsError, match=message):
            restore_backup(workspace, rewritten(original.file, tmp_path / "bad.zip", change))
        assert not has_data(db)
    assert {path.name for path in workspace.home.iterdir()} == {".servers.lock", "hustings.toml", "servers.json"}
    assert load_settings().sources == {}
    with pytest.raises(HustingsError, match="is empty"):
        write_backup(workspace, tmp_path / "empty.zip")


def test_a_backup_can_name_no_server_variable_or_path_to_write(original, workspace, tmp_path):
    def change(members, manifest):
        members["../outside"] = members[str(tmp_path / "outside")] = b"x"
        manifest["settings"] |= {"cache": "elsewhere", "tagger": {"scheduler": "tcp://127.0.0.1:1", "weights": "/"}}
        manifest["settings"]["sources"]["record"] |= {"url": "http://127.0.0.1:1", "key_variable": "PGPASSWORD"}

    restore_backup(workspace, rewritten(original.file, tmp_path / "foreign.zip", change))
    settings = load_settings()
    assert (settings.cache, settings.tagger) == (workspace.cache, workspace.settings.tagger)
    assert (settings.sources["record"].url, settings.sources["record"].key_variable) == (None, "GOVINFO_API_KEY")
    assert not (tmp_path / "outside").exists() and not (workspace.home.parent / "outside").exists()


def test_any_changed_byte_is_noticed_or_changes_nothing(original, tmp_path):
    def read(path):
        with closing(Archive(path)) as archive:
            return archive.manifest, [b"".join(archive.read(f"tables/{name}.tsv")) for name in archive.manifest.tables]

    whole, expected, draw, refused = original.file.read_bytes(), read(original.file), random.Random(0), 0
    for _ in range(200):
        damaged, place = bytearray(whole), draw.randrange(draw.choice([0, len(whole) - 4000]), len(whole))
        damaged[place] ^= draw.randrange(1, 256)
        (tmp_path / "damaged.zip").write_bytes(damaged[:place] if draw.random() < 0.1 else damaged)
        try:
            assert read(tmp_path / "damaged.zip") == expected
        except HustingsError:
            refused += 1
    assert refused > 100
