"""Run the Dagster assets from the command line, recording the run where the UI shows it."""

import os
import time
from typing import Any

import click
import dagster

from dagster_project.definitions import REFRESH_JOB, build_definitions
from dagster_project.resources import Counts
from hustings.progress import show_progress
from hustings.servers.dagster import dagster_home
from hustings.workspace import Workspace
from schema.errors import HustingsError


def _summary(counts: dict[str, Counts], seconds: float) -> str:
    lines = [
        f"  {asset}: " + ", ".join(f"{value:,} {name.replace('_', ' ')}" for name, value in found.items() if value)
        for asset, found in counts.items()
        if any(found.values())
    ]
    return "\n".join([f"Up to date after {seconds:.0f} s.", *lines])


def refresh(workspace: Workspace, ingestion: dict[str, Any] | None = None, *, quiet: bool = False) -> dict[str, Counts]:
    """Ingest as the `incoming_speeches` configuration says, and bring everything up to date. Returns each asset's counts."""
    started = time.monotonic()
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    workspace.connect().close()
    run_config: dict[str, Any] = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    if ingestion:
        run_config["ops"] = {"incoming_speeches": {"config": ingestion}}
    with (
        show_progress() as progress,
        dagster.DagsterInstance.from_config(str(dagster_home(workspace.home))) as instance,
    ):
        job = build_definitions(lambda: workspace, progress).resolve_job_def(REFRESH_JOB)
        result = job.execute_in_process(run_config=run_config, instance=instance, tags={"hustings/from": "command"})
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
