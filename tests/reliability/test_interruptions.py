"""Whatever stops a run, readers see a whole state, and the next run ends as an uninterrupted one does."""

import random
import re
import shutil
import signal
import subprocess

import psutil
import pytest

from hustings.status import describe
from tests.reliability.trial import Trial, eventually
from tests.reliability.victim import FILLER

STAGES = ["ingest", "tagging", "search", "speeches", "statements", "entities", "narratives", "dqi", "graph", "checks"]
WAITING = "SELECT count(*) FROM speech_texts WHERE text_id NOT IN (SELECT text_id FROM tagged_texts)"


def seeded(fault, stages):
    draw = random.Random(fault)
    return [
        pytest.param(fault, stage, share, marks=pytest.mark.long, id=f"{fault}-{stage}-{share:.2f}")
        for stage, share in ((stage, draw.random()) for stage in stages)
    ]


@pytest.mark.parametrize(
    ("fault", "stage", "share"),
    [
        ("run", "dqi", 0.9),
        ("postmaster", "entities", 0.5),
        *seeded("run", [*STAGES, "publication", "tagging", "graph"]),
        *seeded("postgres", ["ingest", "tagging", "statements", "narratives", "graph"]),
        *seeded("postmaster", ["tagging", "dqi"]),
        *seeded("neo4j", ["tagging", "entities", "graph", "graph"]),
        *seeded("ctrl-c", ["ingest", "tagging", "statements", "graph"]),
    ],
)
def test_the_next_run_makes_up_for_a_kill(trial, fault, stage, share):
    status = trial.strike(fault, stage, share)
    # A run starts Neo4j again if it died before it was needed.
    assert status in {"run": [-signal.SIGKILL], "ctrl-c": [130], "neo4j": [0, 1]}.get(fault, [1]), trial.log.read_text()
    trial.assert_whole()
    trial.run()
    trial.assert_as_if_uninterrupted()


def test_tagging_resumes_after_its_last_batch(trial):
    trial.strike("run", "tagging", 0.6)
    assert trial.unfinished_runs()
    waiting = trial.ask(WAITING)
    assert 0 < waiting < 22
    trial.run()
    assert re.search(r"tagged_texts: (\d+) speeches", trial.log.read_text())[1] == str(waiting)
    trial.assert_as_if_uninterrupted()


@pytest.mark.long
@pytest.mark.parametrize("share", [0.3, 0.6])
def test_a_run_outlives_its_workers(trial, share):
    assert trial.strike("worker", "tagging", share, HUSTINGS_TAGGER__WORKERS="2") == 0
    trial.assert_as_if_uninterrupted()


@pytest.mark.parametrize(
    ("fault", "stage", "workers"),
    [
        ("ctrl-c-query", "speeches", "1"),
        pytest.param("ctrl-c-library", "tagging", "2", marks=pytest.mark.long),
        pytest.param("ctrl-c", "tagging", "2", marks=pytest.mark.long),
    ],
)
def test_ctrl_c_stops_within_seconds_and_leaves_no_lock(trial, fault, stage, workers):
    assert trial.strike(fault, stage, 0.5, HUSTINGS_TAGGER__WORKERS=workers) == 130
    assert trial.ended - float(trial.log.with_suffix(".struck").read_text()) < 8
    assert trial.log.read_text().splitlines()[-1] == "Stopped. Run this again, and it resumes."
    eventually(lambda: not trial.ask("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"), 8)
    assert trial.views() == trial.old_views


def test_a_second_run_queues_while_readers_see_the_old_state(trial):
    trial.rewind()
    first = trial.start("pause", ("dqi", trial.statements["dqi"]))
    logs = [trial.log.with_name(name) for name in ("second.log", "third.log")]
    try:
        eventually(lambda: psutil.Process(first.pid).status() == psutil.STATUS_STOPPED, 300)
        second, third = (trial.start(log=log) for log in logs)
        eventually(lambda: all("waiting for it to finish" in log.read_text() for log in logs), 300)
        assert (trial.views(), trial.graph()) == (trial.old_views, trial.old_graph)
        assert len(trial.unfinished_runs()) == 3
        psutil.Process(third.pid).terminate()
        assert trial.wait(third) == 130
    finally:
        psutil.Process(first.pid).resume()
    assert [trial.wait(first), trial.wait(second)] == [0, 0]
    assert "tagged_texts" not in logs[0].read_text()
    trial.assert_as_if_uninterrupted()


def test_no_secret_is_in_a_process_list_a_log_or_dagsters_records(trial):
    workspace, record = trial.workspace, trial.workspace.record
    trial.assert_whole()
    seen = trial.log.read_bytes()
    for server in (workspace.postgres.daemon.find(), workspace.neo4j.daemon.find()):
        seen += " ".join(word for process in [server, *server.children()] for word in process.cmdline()).encode()
        assert {c.laddr.ip for c in _listening(server)} <= {"127.0.0.1", "::ffff:127.0.0.1"}
    for folder in ("logs", "run", "dagster", "neo4j/logs", "neo4j/conf"):
        seen += b"".join(path.read_bytes() for path in (workspace.home / folder).rglob("*") if path.is_file())
    assert b"CommunityEntryPoint" in seen and b"narrative_graph" in seen
    for secret in (record.postgres_password, record.reader_password, record.neo4j_password):
        assert secret.encode() not in seen
    assert not (workspace.home / "neo4j" / "password").exists()


def _listening(server):
    listening = [c for c in server.net_connections() if c.status == psutil.CONN_LISTEN]
    assert len(listening) == 1
    return listening


@pytest.mark.long
def test_postgres_finishes_without_neo4j_and_a_wiped_one_is_rebuilt(trial):
    trial.rewind()
    trial.workspace.neo4j.stop()
    assert trial.wait(trial.start(HUSTINGS_NEO4J_HEAP="1m")) == 1
    assert "Traceback" not in trial.log.read_text()
    assert trial.views() == trial.new_views
    assert describe(trial.workspace)["graph"].startswith("behind")
    shutil.rmtree(trial.workspace.home / "neo4j")
    trial.run()
    trial.assert_as_if_uninterrupted()


@pytest.fixture(scope="module")
def small_disk(open_private, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-disk")
    (folder / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=500m", "tmpfs", folder / "disk"]).returncode:
        pytest.skip("only root can mount a small disk")
    workspace = open_private(folder / "disk" / "home")
    try:
        yield Trial(workspace, folder)
    finally:
        workspace.stop()
        subprocess.run(["umount", "--lazy", folder / "disk"], check=True)


@pytest.mark.parametrize(("fault", "stage", "share"), seeded("disk", ["ingest", "tagging", "statements", "graph"]))
def test_the_next_run_makes_up_for_a_full_disk(small_disk, fault, stage, share):
    try:
        assert small_disk.strike(fault, stage, share) == 1
    finally:
        (small_disk.workspace.home / FILLER).unlink(missing_ok=True)
    assert re.search("(?i)space|disk", small_disk.log.read_text()), small_disk.log.read_text()
    assert small_disk.views() in (small_disk.old_views, small_disk.new_views)
    small_disk.run()
    small_disk.assert_as_if_uninterrupted()
