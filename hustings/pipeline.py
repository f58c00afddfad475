"""Run the Dagster assets from the command line, recording the run where the UI shows it."""

import os
import sqlite3
import time
from typing import Any
from uuid import uuid4

import click
import dagster
import sqlalchemy

from dagster_project.abandoned import mark_as_running
from dagster_project.definitions import REFRESH_JOB, build_definitions
from dagster_project.resources import Counts
from hustings.interruption import stopping_promptly
from hustings.progress import show_progress
from hustings.servers.dagster import dagster_home
from hustings.workspace import Workspace
from schema.errors import HustingsError

# Dagster would send this process's output to a file and echo it through `tail`, where no progress bar can be drawn.
_INSTANCE = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}


def _summary(counts: dict[str, Counts], seconds: float) -> str:
    lines = [
        f"  {asset}: " + ", ".join(f"{value:,} {name.replace('_', ' ')}" for name, value in found.items() if value)
        for asset, found in counts.items()
        if any(found.values())
    ]
    return "\n".join([f"Up to date after {seconds:.0f} s.", *lines])


def _execute(workspace: Workspace, ingestion: dict[str, Any] | None) -> dagster.ExecuteInProcessResult:
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    run_config: dict[str, Any] = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    if ingestion:
        run_config["ops"] = {"incoming_speeches": {"config": ingestion}}
    home, run_id = dagster_home(workspace.home), str(uuid4())
    try:
        with show_progress() as progress, dagster.DagsterInstance.local_temp(str(home), _INSTANCE) as instance:
            mark_as_running(instance, run_id)
            job = build_definitions(lambda: workspace, progress).resolve_job_def(REFRESH_JOB)
            return job.execute_in_process(run_config, instance, run_id=run_id, tags={"hustings/from": "command"})
    except (sqlite3.Error, sqlalchemy.exc.DBAPIError) as error:
        raise HustingsError(
            f"Dagster could not record the run in {home}: {getattr(error, 'orig', error)}. Check that the disk has "
            "room, and run this again; it resumes. That folder holds only the history of runs, and may be deleted."
        ) from error


def refresh(workspace: Workspace, ingestion: dict[str, Any] | None = None, *, quiet: bool = False) -> dict[str, Counts]:
    """Ingest what `ingestion` names, and bring everything up to date. Returns each asset's counts."""
    started = time.monotonic()
    with stopping_promptly():
        workspace.connect().close()
        result = _execute(workspace, ingestion)
    if not result.success:
        raise click.Abort
    counts = {
        event.asset_key.to_user_string(): {
            name: entry.value
            for name, entry in event.step_materialization_data.materialization.metadata.items()
            if isinstance(entry, dagster.IntMetadataValue) and entry.value is not None and "/" not in name
        }
        for event in result.get_asset_materialization_events()
        if event.asset_key
    }
    if failed := [check for check in result.get_asset_check_evaluations() if not check.passed]:
        raise HustingsError(" ".join(f"The check {check.check_name} failed: {check.description}" for check in failed))
    if not quiet:
        click.echo(_summary(counts, time.monotonic() - started), err=True)
    return counts
