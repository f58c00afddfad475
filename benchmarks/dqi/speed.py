"""What scoring costs, and how long the views take: python -m benchmarks.dqi.speed

Scores the whole workspace again in a transaction that is rolled back.
"""

import time

import psutil
from threadpoolctl import threadpool_limits

from analytics.dqi.stage import score_speeches
from hustings.workspace import open_workspace
from schema.database import scalar

_VIEWS = ("by_legislature", "by_party", "by_speaker", "by_debate", "by_period", "question_answers")


def main() -> None:
    workspace = open_workspace()
    with workspace.connect() as conn, conn.transaction(force_rollback=True), threadpool_limits(1):
        processes = psutil.Process(), psutil.Process(conn.info.backend_pid)

        def cpu_seconds() -> float:
            """Ours and the private server's."""
            return sum(sum(process.cpu_times()[:2]) for process in processes)

        conn.execute("SET LOCAL max_parallel_workers_per_gather = 0")
        conn.execute("DELETE FROM dqi_records; DELETE FROM dqi_scored_sittings")
        sentences = scalar(conn, "SELECT sum(sentences) FROM tagged_texts JOIN speech_records USING (text_id)")
        for name in ("everything", "nothing new"):
            started = cpu_seconds()
            speeches = score_speeches(conn, workspace.settings.dqi)["speeches_scored"]
            print(f"{name}: {speeches:,} speeches scored in {cpu_seconds() - started:.1f} CPU s")
        print(f"{sentences:,} sentences; {processes[0].memory_info().rss / 2**20:.0f} MB in use")
        for view in _VIEWS:
            started, wall = cpu_seconds(), time.monotonic()
            rows = scalar(conn, f"SELECT count(v.*) FROM dqi_{view} v")
            print(f"dqi_{view}: {rows:,} rows in {cpu_seconds() - started:.1f} CPU s, {time.monotonic() - wall:.1f} s")


if __name__ == "__main__":
    main()
