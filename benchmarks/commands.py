"""Time commands as a user types them, in the workspace that HUSTINGS_HOME names: python -m benchmarks.commands

Each figure is the median of three runs by the clock, with the servers already up.
Only `run` writes: it reads any sources that the workspace declares, and adds to the history of runs.
"""

import shlex
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import analytics.graph
from benchmarks.measuring import seconds
from benchmarks.whole_job import PROGRAM
from hustings.workspace import open_workspace

COMMANDS = [
    "--help",
    "run",
    "sql 'SELECT narrative, statements FROM narratives ORDER BY 2 DESC LIMIT 10'",
    "cypher 'MATCH (a)-[n:NARRATIVE]->(b) RETURN a.label, n.verb, b.label ORDER BY n.statements DESC LIMIT 10'",
    "status",
    "narratives",
    "narratives --examples 2",
    "narratives --stance attributed",
    *(f"narratives {name}" for name in ("timeline", "sentiment", "speakers", "yield")),
    "narratives examples --agent {agent}",
    *(f"narratives {name} --legislature {{legislature}}" for name in ("partisan", "divisive", "predict")),
    "narratives matrix --out matrix",
    "narratives panel --agent {agent} --format csv",
    *(f"graph {name}" for name in ("centrality", "centrality --by all", "chains", "communities")),
    "graph partisan --legislature {legislature}",
    "graph path {agent} {patient}",
    "graph speakers {agent}",
    "graph subgraph --entity {agent}",
    "graph export --out graph.gexf",
    "entities list",
    "entities list tax",
    "entities show {agent}",
    "search tax",
    "export narratives --out narratives.csv",
    "dqi shares --by party",
    "dqi shares --by speaker",
    "report --out explorer.html",
]
_SUBJECT = """SELECT agent, patient, (SELECT mode() WITHIN GROUP (ORDER BY legislature) FROM speeches)
              FROM narratives ORDER BY statements DESC LIMIT 1"""


def _time(label: str, command: str, folder: str, given: bytes = b"") -> None:
    run = partial(subprocess.run, [PROGRAM, *shlex.split(command)], input=given, cwd=folder, capture_output=True)
    try:
        median = statistics.median(seconds(partial(run, check=True), time.perf_counter) for _ in range(3))
    except subprocess.CalledProcessError as error:
        print(f" refused  {label}: {error.stderr.decode()[-200:].strip()}", flush=True)
    else:
        print(f"{median:6.2f} s  {label}", flush=True)


def main() -> None:
    with open_workspace().connect_reader() as conn:
        [values] = conn.execute(_SUBJECT)
    names = dict(zip(("agent", "patient", "legislature"), map(shlex.quote, values), strict=True))
    with tempfile.TemporaryDirectory() as folder:
        for command in COMMANDS:
            _time(command[:50], command.format(**names), folder)
        for file in sorted(Path(analytics.graph.__file__).parent.glob("*.cypher")):
            _time(file.name, "cypher -", folder, file.read_bytes())


if __name__ == "__main__":
    main()
