"""What the assets need from the workspace that they run in."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import dagster

from analytics.dqi.options import DqiOptions
from analytics.narratives.options import NarrativeOptions
from analytics.tagger.options import TaggerOptions
from dagster_project.abandoned import fail_abandoned_runs, mark_as_running
from ingest.options import SourceOptions
from schema.database import Connection
from schema.graph_store import GraphStore
from schema.progress import Progress

Counts = dict[str, int]


class Settings(Protocol):
    @property
    def tagger(self) -> TaggerOptions: ...
    @property
    def narratives(self) -> NarrativeOptions: ...
    @property
    def dqi(self) -> DqiOptions: ...
    @property
    def sources(self) -> dict[str, SourceOptions]: ...


class Workspace(Protocol):
    home: Path
    cache: Path

    @property
    def settings(self) -> Settings: ...
    def connect(self) -> Connection: ...
    def connect_writer(self) -> Connection: ...
    def launch_graph(self) -> None: ...
    def graph(self) -> AbstractContextManager[GraphStore]: ...


@dataclass(frozen=True)
class Run:
    """One run's hold on the workspace. No other run writes to it for as long as `conn` is open."""

    workspace: Workspace
    conn: Connection
    progress: Progress


def run_resource(open_workspace: Callable[[], Workspace], progress: Progress) -> dagster.ResourceDefinition:
    @dagster.resource(description="The workspace's settings and servers, held by one run at a time.")
    def run(context: dagster.InitResourceContext) -> Iterator[Run]:
        if context.instance and context.run:
            mark_as_running(context.instance, context.run.run_id)
            fail_abandoned_runs(context.instance)
        workspace = open_workspace()
        with workspace.connect_writer() as conn:
            yield Run(workspace, conn, progress)

    return run
