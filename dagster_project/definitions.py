"""Assets, checks, jobs and schedules, bound to one workspace."""

from collections.abc import Callable

import dagster

from dagster_project import assets, automation, graph, ingestion
from dagster_project.resources import Workspace, run_resource
from schema.progress import Progress, no_progress

REFRESH_JOB = "refresh"


def build_definitions(open_workspace: Callable[[], Workspace], progress: Progress = no_progress) -> dagster.Definitions:
    """Settings are read when a run starts, so a long-lived server needs no restart after a change."""
    workspace = open_workspace()
    return dagster.Definitions(
        assets=dagster.load_assets_from_modules([ingestion, assets, graph]),
        asset_checks=dagster.load_asset_checks_from_modules([assets, graph]),
        jobs=[
            dagster.define_asset_job(REFRESH_JOB, description="Ingest, then bring Postgres and Neo4j up to date."),
            automation.backfill_job(workspace),
        ],
        schedules=list(automation.feed_schedules(workspace, REFRESH_JOB)),
        sensors=[automation.folder_sensor(open_workspace, REFRESH_JOB)],
        resources={"run": run_resource(open_workspace, progress)},
        # The steps share one connection, which holds the writer's lock; each spreads its own work over the cores.
        executor=dagster.in_process_executor,
    )
