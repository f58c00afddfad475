"""Dagster's home folder, its web server, and the daemon that runs schedules and sensors."""

import os
import sysconfig
from pathlib import Path

from hustings.servers.process import LOOPBACK, Daemon, port_answers
from hustings.servers.record import ServerRecord

_INSTANCE = """\
telemetry:
  enabled: false
nux:
  enabled: false
# Runs wait for the workspace's own lock. A limit here would count killed runs for ever, and in the end start none.
concurrency:
  runs:
    max_concurrent_runs: -1
retention:
  sensor:
    purge_after_days: 30
"""


def dagster_home(home: Path) -> Path:
    folder = home / "dagster"
    folder.mkdir(mode=0o700, exist_ok=True)
    if not (folder / "dagster.yaml").exists():
        (folder / "dagster.yaml").write_text(_INSTANCE, encoding="utf-8")
    return folder


def close_abandoned_runs(home: Path) -> None:
    """The daemon's runs end with it. Left as started, they would keep a watched folder from being read again."""
    from dagster import DagsterInstance, DagsterRunStatus, RunsFilter

    under_way = RunsFilter(statuses=[DagsterRunStatus.STARTING, DagsterRunStatus.STARTED, DagsterRunStatus.CANCELING])
    with DagsterInstance.from_config(str(dagster_home(home))) as instance:
        for run in instance.get_runs(under_way):
            if run.tags.get("hustings/from") != "command":
                instance.report_run_failed(run, "The servers stopped during this run. The next run resumes it.")


class DagsterServers:
    def __init__(self, home: Path, record: ServerRecord) -> None:
        self.daemon = Daemon("ui", home)
        self.scheduler = Daemon("scheduler", home)
        self._home = home
        self._record = record

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self._record.ports['ui']}"

    def _start(self, daemon: Daemon, program: str, *arguments: str) -> None:
        folder = dagster_home(self._home)
        env = {"HUSTINGS_HOME": str(self._home), "DAGSTER_HOME": str(folder), "DAGSTER_DISABLE_TELEMETRY": "1"}
        command = [f"{sysconfig.get_path('scripts')}/{program}", *arguments, "--module-name", "hustings.definitions"]
        daemon.start(command, cwd=folder, env=os.environ | env)

    def start(self) -> None:
        self._start(self.daemon, "dagster-webserver", "--host", LOOPBACK, "--port", str(self._record.ports["ui"]))

    def start_scheduler(self) -> None:
        if not self.scheduler.find():
            close_abandoned_runs(self._home)
            self._start(self.scheduler, "dagster-daemon", "run")

    def is_ready(self) -> bool:
        return port_answers(self._record.ports["ui"])

    def stop(self) -> bool:
        return any([self.scheduler.stop(), self.daemon.stop()])
