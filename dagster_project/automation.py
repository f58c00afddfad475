"""What keeps a workspace fresh: a schedule for each feed, a sensor for watched folders, and a job to backfill."""

import json
import time
from collections.abc import Callable, Iterator
from typing import Any

import dagster

from dagster_project.abandoned import fail_abandoned_runs
from dagster_project.ingestion import REFUSED_TAG
from dagster_project.resources import Workspace

SOURCE_TAG = "hustings/source"
_TICK_SECONDS = 10
_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 6 * 3600
_ABANDONED_SECONDS = 1800


def _config(source: str, **more: str) -> dict[str, Any]:
    return {"ops": {"incoming_speeches": {"config": {"sources": [source], **more}}}}


def backfill_job(workspace: Workspace) -> Any:
    feeds = [name for name, source in workspace.settings.sources.items() if source.kind != "folder"]
    return dagster.define_asset_job(
        "backfill",
        description="Fetch a feed's sittings between two days. Fill in the source and the days in the Launchpad.",
        config=_config(feeds[0] if feeds else "NAME", first_day="YYYY-MM-DD", last_day="YYYY-MM-DD"),
    )


def feed_schedules(workspace: Workspace, job_name: str) -> Iterator[dagster.ScheduleDefinition]:
    """Dagster's daemon loads the definitions again every minute, and so finds a new source."""
    yield dagster.ScheduleDefinition(
        name="nightly_refresh",
        description="Reads every source and applies changed settings. Off until you turn it on.",
        job_name=job_name,
        cron_schedule="0 3 * * *",
        execution_timezone="UTC",
    )
    for name, source in workspace.settings.sources.items():
        if source.kind != "folder":
            yield dagster.ScheduleDefinition(
                name=f"fetch_{name.replace('-', '_')}",
                job_name=job_name,
                cron_schedule=source.schedule,
                execution_timezone="UTC",
                run_config=_config(name),
                tags={SOURCE_TAG: name},
                default_status=dagster.DefaultScheduleStatus.RUNNING,
            )


def _is_due(watch: dict[str, Any], stamp: str, last_run: dagster.RunRecord | None) -> bool:
    """Whether to start a run for a folder whose files are now as `stamp` says."""
    if not stamp or stamp != watch.get("seen"):
        return False  # files may still be arriving
    idle = time.time() - last_run.update_timestamp.timestamp() if last_run else float("inf")
    if last_run and not last_run.dagster_run.is_finished and idle < _ABANDONED_SECONDS:
        return False
    if stamp != watch.get("requested") or last_run is None:
        return True
    run = last_run.dagster_run
    went_wrong = run.is_finished and (not run.is_success or REFUSED_TAG in run.tags)
    return went_wrong and idle > min(_FIRST_RETRY_SECONDS * 2 ** watch["retries"], _LONGEST_RETRY_SECONDS)


def folder_sensor(open_workspace: Callable[[], Workspace], job_name: str) -> dagster.SensorDefinition:
    @dagster.sensor(
        job_name=job_name, minimum_interval_seconds=_TICK_SECONDS, default_status=dagster.DefaultSensorStatus.RUNNING
    )
    def watched_folders(context: dagster.SensorEvaluationContext) -> dagster.SensorResult:
        """Starts a run when a folder's files have changed and then stood still, and retries one that went wrong."""
        workspace = open_workspace()
        fail_abandoned_runs(context.instance)
        watches = json.loads(context.cursor or "{}")
        requests = []
        for name, source in workspace.settings.sources.items():
            if source.kind != "folder":
                continue
            from ingest.sources import folder_stamp

            stamp = folder_stamp(source, workspace.home)
            watch = watches.setdefault(name, {})
            runs = context.instance.get_run_records(dagster.RunsFilter(tags={SOURCE_TAG: name}), limit=1)
            if _is_due(watch, stamp, runs[0] if runs else None):
                retries = min(watch["retries"] + 1, 10) if stamp == watch.get("requested") else 0
                watch.update(requested=stamp, retries=retries)
                requests.append(dagster.RunRequest(run_config=_config(name), tags={SOURCE_TAG: name}))
            watch["seen"] = stamp
        return dagster.SensorResult(run_requests=requests, cursor=json.dumps(watches))

    return watched_folders
