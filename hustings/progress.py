"""Show a run's progress on standard error: a bar on a terminal, an occasional line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from hustings.terminal import printable
from schema.progress import Progress

_SECONDS_BETWEEN_LINES = 20


@contextmanager
def show_progress() -> Iterator[Progress]:
    console = Console(file=sys.stderr)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bars = Bars(
        *columns,
        TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        disable=not console.is_terminal,
        speed_estimate_period=120,
        redirect_stdout=False,
    )
    tasks: dict[str, TaskID] = {}
    last_line = time.monotonic()

    def report(task: str, done: int, total: int) -> None:
        nonlocal last_line
        task = printable(task)
        if task not in tasks:
            tasks[task] = bars.add_task(task, total=total)
        bars.update(tasks[task], completed=done, total=total)
        if not console.is_terminal and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            state = bars.tasks[tasks[task]]
            left = f", {timedelta(seconds=state.time_remaining)} remaining" if state.time_remaining else ""
            print(f"{task}: {state.percentage:.0f}%{left}", file=sys.stderr)

    with bars:
        yield report
