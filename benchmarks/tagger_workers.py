"""The tagging stage's rate, from Postgres to Postgres, by device and number of workers.

python -m benchmarks.tagger_workers us_house_2001_2003.csv.gz --device cuda --workers 1 4 8
"""

import argparse
import tempfile
import time
from pathlib import Path

from analytics.tagger.options import TaggerOptions
from analytics.tagger.stage import tag_speeches
from benchmarks.measuring import write_period
from hustings.settings import Settings
from hustings.workspace import Workspace
from schema.database import Connection, copy_rows


def store_texts(conn: Connection, texts: list[str]) -> None:
    rows = [(number, text, number, "") for number, text in enumerate(texts, 1)]
    copy_rows(conn, "speech_texts", ("text_id", "text", "speech_id", "digest"), rows)


def measure(conn: Connection, options: TaggerOptions, cache: Path) -> str:
    conn.execute("TRUNCATE tagged_texts CASCADE")
    marks: list[tuple[float, float]] = []
    started = time.perf_counter()
    counts = tag_speeches(
        conn, options, cache, lambda _, done, total: marks.append((time.perf_counter(), done / total))
    )
    seconds, sentences = time.perf_counter() - started, counts["sentences"]
    since, share = next(mark for mark in marks if mark[1] > 0.25)
    running = sentences * (1 - share) / (marks[-1][0] - since)
    return (
        f"{sentences:,} sentences in {seconds:.0f} s: {sentences / seconds:,.0f} a second, and {running:,.0f} over the "
        f"last three quarters. First batch stored after {marks[1][0] - started:.0f} s; {counts['failed']} failed."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a gzipped CSV with a date column")
    parser.add_argument("--period", default="", help="only dates that begin with this")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--workers", type=int, nargs="+", default=[0], help="0 is the default number")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        texts = write_period(arguments.corpus, arguments.period, Path(home) / "speeches.csv")
        workspace = Workspace(Settings(home=Path(home), database_url=None, neo4j_url=None))
        try:
            with workspace.connect() as conn:
                store_texts(conn, texts)
                for workers in arguments.workers:
                    options = TaggerOptions(device=arguments.device, workers=workers or None)
                    print(f"Workers: {workers or 'default'}. {measure(conn, options, workspace.cache)}", flush=True)
        finally:
            workspace.stop()


if __name__ == "__main__":
    main()
