"""Time `hustings run`, from a file to the graph, in a new workspace whose servers must first start.

python -m benchmarks.whole_job us_house_2001_2003.csv.gz --period 2002-10
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import Cost, measure, write_period

PROGRAM = Path(sys.executable).with_name("hustings")
_SIZES = """SELECT (SELECT count(*) FROM speeches) AS speeches, (SELECT count(*) FROM sentences) AS sentences,
                   (SELECT count(*) FROM narratives) AS narratives, sum(pg_total_relation_size(oid))::bigint AS stored
            FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"""


class Job(NamedTuple):
    first: Cost
    again: Cost
    speeches: int
    sentences: int
    narratives: int
    stored: int


def whole_job(speeches: Path, program: Path = PROGRAM, keep: Path | None = None) -> Job:
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"HUSTINGS_HOME": str(keep or home)}
        try:
            first, again = (measure([program, "run", speeches], env) for _ in range(2))
            [sizes] = json.loads(subprocess.check_output([program, "sql", _SIZES, "--format", "json"], env=env))
        finally:
            subprocess.run([program, "down"], env=env, check=True)
    return Job(first, again, **sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a gzipped CSV with a date column")
    parser.add_argument("--period", default="", help="only dates that begin with this")
    parser.add_argument("--first", type=int, help="only so many speeches")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the workspace")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        speeches = Path(folder) / "speeches.csv"
        write_period(arguments.corpus, arguments.period, speeches, arguments.first)
        job = whole_job(speeches, arguments.program, arguments.keep)
    seconds, peak = job.first
    print(f"{job.speeches:,} speeches, {job.sentences:,} sentences, {job.narratives:,} narratives")
    print(f"{seconds:.0f} s, {job.sentences / seconds:.0f} sentences a second, at most {peak:.2f} GB with the servers")
    print(f"{job.stored / job.sentences:,.0f} bytes a sentence in Postgres")
    print(f"{job.again.seconds:.1f} s to run it again with nothing new")


if __name__ == "__main__":
    main()
