"""Dagster never learns that a run's process was killed, and would show the run as started for ever."""

import fcntl
from pathlib import Path
from typing import IO

import dagster

_held: dict[str, IO[bytes]] = {}


def _folder(instance: dagster.DagsterInstance) -> Path:
    return Path(instance.root_directory) / "running"


def mark_as_running(instance: dagster.DagsterInstance, run_id: str) -> None:
    """Holds a lock for as long as this process lives."""
    if run_id in _held or instance.is_ephemeral:
        return
    _folder(instance).mkdir(exist_ok=True)
    unlocked = _folder(instance) / f"{run_id}.new"
    _held[run_id] = unlocked.open("ab")
    fcntl.flock(_held[run_id], fcntl.LOCK_EX)
    unlocked.rename(unlocked.with_suffix(".lock"))


def fail_abandoned_runs(instance: dagster.DagsterInstance) -> None:
    for path in _folder(instance).glob("*.lock"):
        try:
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                run = instance.get_run_by_id(path.stem)
                if run and not run.is_finished:
                    instance.report_run_failed(run, "Its process was killed. The next run resumes its work.")
                path.unlink()
        except BlockingIOError, FileNotFoundError:  # it is running, or another process has seen to it
            continue
