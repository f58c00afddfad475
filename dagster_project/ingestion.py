"""The asset that reads files and sources."""

import datetime
from collections import Counter
from typing import TYPE_CHECKING

import dagster
from pydantic import Field

from dagster_project.catalog import describe_relations
from dagster_project.resources import Run
from ingest.options import ReadOptions
from schema.errors import HustingsError

if TYPE_CHECKING:
    from ingest.documents import OnError

REFUSED_TAG = "hustings/refused"
_LISTED = 20


class Ingestion(dagster.Config):
    paths: list[str] = Field(default=[], description="Files, folders and archives to load.")
    read: str = Field(default="{}", description='How to read them, as JSON: {"columns": {"text": "doc"}}.')
    sources: list[str] = Field(default=[], description="Sources of hustings.toml to read; all, without paths.")
    first_day: str = Field(default="", description="With last_day, fetches these sitting days again: 2024-01-31.")
    last_day: str = Field(default="", description="The last day of a backfill; today when empty.")

    def period(self) -> tuple[datetime.date, datetime.date] | None:
        if not self.first_day and not self.last_day:
            return None
        try:
            first = datetime.date.fromisoformat(self.first_day)
            last = datetime.date.fromisoformat(self.last_day) if self.last_day else datetime.date.today()
        except ValueError:
            raise HustingsError("A backfill needs its first day, and days are written as 2024-01-31.") from None
        if last < first:
            raise HustingsError(f"The backfill ends ({last}) before it begins ({first}).")
        return first, last


def _ingest(config: Ingestion, run: Run, on_error: OnError) -> Counter[str]:
    from ingest.loader import load_paths
    from ingest.sources import refresh_source

    declared = run.workspace.settings.sources
    for name in config.sources:
        if name not in declared:
            raise HustingsError(f"There is no source {name!r}. Declared: {', '.join(declared) or 'none'}.")
    options = ReadOptions.model_validate_json(config.read)
    counts = Counter(load_paths(run.conn, config.paths, options, run.progress, on_error))
    for name in config.sources:
        home = run.workspace.home
        counts.update(refresh_source(run.conn, name, declared[name], home, on_error, run.progress, config.period()))
    return counts


@dagster.asset(
    group_name="ingest",
    kinds={"postgres"},
    check_specs=[dagster.AssetCheckSpec("input_was_read", asset="incoming_speeches")],
)
def incoming_speeches(
    context: dagster.AssetExecutionContext, config: Ingestion, run: dagster.ResourceParam[Run]
) -> dagster.MaterializeResult:
    """New, changed and withdrawn speeches, which analysts see once they are published.

    A bad file is refused whole and fails the check; the other files go on.
    """
    # A command names all that it wants read. In the UI, a run that names nothing reads every source.
    if not config.paths and not config.sources and context.run.tags.get("hustings/from") != "command":
        config = config.model_copy(update={"sources": list(run.workspace.settings.sources)})
    refusals: list[str] = []

    def refuse(error: HustingsError) -> None:
        refusals.append(str(error).encode(errors="backslashreplace").decode())
        context.log.error(refusals[-1])

    counts = _ingest(config, run, refuse)
    more = [f"... and {len(refusals) - _LISTED} more; the run's log lists all."] if len(refusals) > _LISTED else []
    problems = "\n".join(refusals[:_LISTED] + more)
    if refusals:
        context.instance.add_run_tags(context.run.run_id, {REFUSED_TAG: str(len(refusals))})
        if not counts["files"] and not config.sources:
            raise HustingsError(problems)
    check = dagster.AssetCheckResult(
        passed=not refusals, description=f"this was refused, and the rest is loaded.\n{problems}" if refusals else None
    )
    described = describe_relations(run.conn, context.instance, ["incoming_speeches"])["incoming_speeches"]
    return dagster.MaterializeResult(metadata={**counts, "refused": len(refusals), **described}, check_results=[check])
