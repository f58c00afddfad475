"""Time dashboard queries and an export on the workspace that HUSTINGS_HOME names, whose Postgres must be local.

The figures are CPU seconds on one core: the median of three runs of each query, and one run of the export.
"""

import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from analytics.export import export_view
from analytics.filters import Filters
from analytics.search import search_speeches
from hustings.workspace import open_workspace
from schema.database import scalar

QUERIES = {
    "DQI by party and year": "SELECT party, year, avg(dqi_expected_score) FROM wide_speeches GROUP BY 1, 2",
    "Rate of tellings by year": "SELECT year, sum(tellings), sum(counted_sentences) FROM wide_speeches GROUP BY 1",
    "Narratives by party": "SELECT narrative, party, count(*) FROM wide_tellings GROUP BY 1, 2",
    "All indicators by party": "SELECT indicator, party, avg(probability) FROM wide_dqi GROUP BY 1, 2",
    "Sentiment by party and year": "SELECT party, year, avg(sentiment) FROM wide_sentences GROUP BY 1, 2",
    "Stances by party": "SELECT party, stance, count(*) FROM wide_statements GROUP BY 1, 2",
    "One agent's verbs": "SELECT verb, count(*) FROM wide_statements WHERE agent = 'Congress' GROUP BY 1",
    "Sample rows": "SELECT * FROM wide_speeches LIMIT 1000",
}


def main() -> None:
    with open_workspace().connect_reader() as conn, tempfile.TemporaryDirectory() as folder:
        conn.execute("SET max_parallel_workers_per_gather TO 0")
        server = psutil.Process(conn.info.backend_pid)

        def seconds(work: Callable[[], object]) -> float:
            before = sum(server.cpu_times()[:2]) + time.process_time()
            work()
            return float(sum(server.cpu_times()[:2]) + time.process_time() - before)

        for view in ("speeches", "sentences", "statements", "wide_tellings", "speech_search"):
            print(f"{scalar(conn, f'SELECT count(*) FROM {view}'):,} {view}")
        tasks: dict[str, Callable[[], object]] = {name: partial(conn.execute, query) for name, query in QUERIES.items()}
        tasks["Search for a phrase"] = partial(search_speeches, conn, '"health care"', Filters(), 20)
        for name, task in tasks.items():
            print(f"{statistics.median(seconds(task) for _ in range(3)):6.2f} s  {name}", flush=True)
        took = seconds(partial(export_view, conn, "wide_speeches", Path(folder) / "speeches.parquet"))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{took:6.2f} s  Export wide_speeches as Parquet, in at most {peak:.0f} MB")


if __name__ == "__main__":
    main()
