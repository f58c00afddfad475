"""Sources as they are declared, scheduled and watched. The jobs here stop after ingestion."""

import time

import dagster
import pytest

from dagster_project import automation
from dagster_project.definitions import REFRESH_JOB, build_definitions
from hustings.workspace import open_workspace
from ingest.changes import withdraw_speeches
from schema.database import scalar


def test_sources_are_written_to_the_settings_and_scheduled(workspace, cli, tmp_path):
    cli("sources", "add", "folder", tmp_path, "--name", "inbox", "--column", "text=doc")
    cli("sources", "add", "theyworkforyou", "--since", "2020-03-01", "--schedule", "30 5 * * 1-5")
    assert "cron" in cli("sources", "add", "govinfo", "--schedule", "daily", check=False).err
    assert [row["name"] for row in cli("sources", "list", "--format", "json").rows()] == ["inbox", "theyworkforyou"]
    assert open_workspace().settings.sources["inbox"].read.columns == {"text": "doc"}
    definitions = build_definitions(open_workspace)
    schedule = definitions.resolve_schedule_def("fetch_theyworkforyou")
    assert (schedule.cron_schedule, schedule.default_status) == ("30 5 * * 1-5", dagster.DefaultScheduleStatus.RUNNING)
    backfill = definitions.resolve_job_def("backfill").run_config["ops"]["incoming_speeches"]["config"]
    assert backfill["sources"] == ["theyworkforyou"]
    cli("sources", "remove", "theyworkforyou")
    assert list(open_workspace().settings.sources) == ["inbox"]


@pytest.fixture
def tick(workspace, cli, tmp_path):
    """Evaluate the sensor on a watched tmp_path, and run what it asks for."""
    cli("sources", "add", "folder", tmp_path)
    definitions, instance, cursor = build_definitions(open_workspace), dagster.DagsterInstance.ephemeral(), None

    def evaluate():
        nonlocal cursor
        context = dagster.build_sensor_context(instance=instance, cursor=cursor, definitions=definitions)
        result = definitions.resolve_sensor_def("watched_folders").evaluate_tick(context)
        cursor = result.cursor
        job = definitions.resolve_job_def(REFRESH_JOB)
        selection = [dagster.AssetKey("incoming_speeches")]
        return [
            job.execute_in_process(request.run_config, instance, asset_selection=selection, tags=request.tags)
            for request in result.run_requests
        ]

    return evaluate


def test_the_sensor_waits_for_files_to_settle_and_retries_a_bad_one(db, write, tick, monkeypatch):
    assert tick() == []
    write("good.csv", "text\nAye.\n")
    write("bad.csv", "id,text\n1,No, never.\n")
    assert tick() == []
    (run,) = tick()
    (check,) = run.get_asset_check_evaluations()
    assert run.success and not check.passed and "bad.csv, row 2" in check.description
    assert scalar(db, "SELECT count(*) FROM incoming_speeches") == 1
    assert tick() == []
    later = time.time() + 90
    with monkeypatch.context() as patch:
        patch.setattr(automation, "time", type("Clock", (), {"time": lambda: later}))
        assert len(tick()) == 1
        write("bad.csv", 'id,text\n1,"No, never."\n')
        assert [len(tick()) for _ in range(3)] == [0, 1, 0]
    assert scalar(db, "SELECT count(*) FROM incoming_speeches") == 2


def test_a_run_from_the_ui_reads_every_source(db, write, cli):
    cli("sources", "add", "folder", write("good.csv", "text\nAye.\n").parent)
    job = build_definitions(open_workspace).resolve_job_def(REFRESH_JOB)
    job.execute_in_process(asset_selection=[dagster.AssetKey("incoming_speeches")])
    assert scalar(db, "SELECT count(*) FROM incoming_speeches") == 1


def test_withdrawn_speeches_leave_and_can_be_loaded_again(db, write, load, speeches):
    path = write("a.csv", "id,text", ("x", "Aye."), ("y", "No."))
    load(path)
    before = speeches("speech_id, text")
    assert withdraw_speeches(db, "a", ["y"]) == 1
    load()
    assert speeches() == ["Aye."]
    load(path)
    assert speeches("speech_id, text") == before
