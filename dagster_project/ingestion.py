"""The asset that reads files."""

from pathlib import Path

import dagster

from dagster_project.resources import Run
from ingest.loader import load_paths
from ingest.options import ReadOptions


class Ingestion(dagster.Config):
    paths: list[str] = []  # noqa: RUF012


@dagster.asset(group_name="ingest", kinds={"postgres"})
def incoming_speeches(config: Ingestion, run: dagster.ResourceParam[Run]) -> dagster.MaterializeResult:
    """New, changed and withdrawn speeches, which analysts see once they are published."""
    counts = load_paths(run.conn, map(Path, config.paths), ReadOptions(), run.progress)
    return dagster.MaterializeResult(metadata=counts)
