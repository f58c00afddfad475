"""What the benchmarks share: a slice of a corpus, a timer, and a command's time and memory."""

import contextlib
import csv
import gzip
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    peak_gb: float


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return clock() - started


def write_period(corpus: Path, period: str, target: Path, first: int | None = None) -> list[str]:
    """Copy the speeches whose date begins with `period`, or the `first` of them, and return their texts."""
    csv.field_size_limit(sys.maxsize)
    with gzip.open(corpus, "rt", encoding="utf-8", newline="") as source:
        reader = csv.DictReader(source)
        rows = [row for row in reader if row["date"].startswith(period)][:first]
    with target.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, reader.fieldnames or [])
        writer.writeheader()
        writer.writerows(rows)
    return [row["text"] for row in rows]


def _memory_in_use(command: psutil.Process) -> int:
    """Proportional set size, so that Postgres's shared buffers count once. The servers are the command's children."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in (command, *command.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def measure(command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> Cost:
    started, peak = time.monotonic(), 0
    run = psutil.Popen(command, env=env, stdout=sys.stderr)
    while True:
        try:
            code = run.wait(2)
            break
        except psutil.TimeoutExpired:
            peak = max(peak, _memory_in_use(run))
    if code:
        raise subprocess.CalledProcessError(code, command)
    cost = Cost(time.monotonic() - started, peak / 2**30)
    print(f"{cost.seconds:.1f} s, {cost.peak_gb:.1f} GB: {' '.join(map(str, command))}", file=sys.stderr)
    return cost
