"""Time commands as a user types them, in the workspace that HUSTINGS_HOME names: python -m benchmarks.commands

Each figure is the median of three runs by the clock, with the servers already up. Nothing in the workspace changes.
"""

import shlex
import statistics
import subprocess
import time
from functools import partial

from benchmarks.measuring import seconds
from benchmarks.whole_job import PROGRAM

COMMANDS = [
    "--help",
    "sql 'SELECT narrative, statements FROM narratives ORDER BY 2 DESC LIMIT 10'",
    "cypher 'MATCH (a)-[n:NARRATIVE]->(b) RETURN a.label, n.verb, b.label ORDER BY n.statements DESC LIMIT 10'",
    "status",
    "narratives",
    "narratives --examples 2",
    "narratives timeline",
    "narratives partisan",
    "narratives yield",
    "graph centrality",
    "graph chains",
    "graph partisan",
    "entities list",
    "search tax",
    "dqi shares --by party",
]


if __name__ == "__main__":
    for command in COMMANDS:
        run = partial(subprocess.run, [PROGRAM, *shlex.split(command)], check=True, capture_output=True)
        median = statistics.median(seconds(run, time.perf_counter) for _ in range(3))
        print(f"{median:6.2f} s  {command[:40]}", flush=True)
