"""Time `hustings run`, from a file to the graph, in a new workspace whose servers must first start.

python benchmarks/whole_job.py us_house_2001_2003.csv.gz --period 2002-10
"""

import argparse
import contextlib
import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil


def write_period(corpus: Path, period: str, target: Path) -> None:
    csv.field_size_limit(sys.maxsize)
    with (
        gzip.open(corpus, "rt", encoding="utf-8", newline="") as source,
        target.open("w", encoding="utf-8", newline="") as out,
    ):
        reader = csv.DictReader(source)
        writer = csv.DictWriter(out, reader.fieldnames or [])
        writer.writeheader()
        writer.writerows(row for row in reader if row["date"].startswith(period))


def memory_in_use(command: psutil.Process) -> int:
    """Proportional set size, so that Postgres's shared buffers count once. The servers are the command's children."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in (command, *command.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a gzipped CSV with a date column")
    parser.add_argument("--period", default="", help="only dates that begin with this")
    parser.add_argument("--program", default=str(Path(sys.executable).with_name("hustings")))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        speeches = Path(folder) / "speeches.csv"
        write_period(arguments.corpus, arguments.period, speeches)
        env = os.environ | {"HUSTINGS_HOME": str(Path(folder) / "workspace")}
        try:
            started, peak = time.monotonic(), 0
            run = psutil.Popen([arguments.program, "run", speeches], env=env)
            while run.poll() is None:
                peak = max(peak, memory_in_use(run))
                with contextlib.suppress(psutil.TimeoutExpired):
                    run.wait(1)
            seconds = time.monotonic() - started
            started = time.monotonic()
            subprocess.run([arguments.program, "run", speeches], env=env, check=True)
            again = time.monotonic() - started
            [facts] = json.loads(subprocess.check_output([arguments.program, "status", "--format", "json"], env=env))
        finally:
            subprocess.run([arguments.program, "down"], env=env, check=True)
    sentences = facts["sentences"]
    print(f"{facts['speeches']:,} speeches, {sentences:,} sentences, {facts['narratives']:,} narratives")
    print(
        f"{seconds:.0f} s, {sentences / seconds:.0f} sentences a second, at most {peak / 2**30:.2f} GB with the servers"
    )
    print(f"{again:.1f} s to run it again with nothing new")


if __name__ == "__main__":
    main()
