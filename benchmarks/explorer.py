"""Time a report of the workspace, and its first view in Chromium: python -m benchmarks.explorer [FILTERS]

Postgres must be the workspace's own, so that its CPU time can be read.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

import click
import psutil
from playwright.sync_api import Browser

from analytics.filters import Filters
from benchmarks.browser import chromium
from hustings.commands.filters import filter_options
from hustings.commands.report import write_report
from hustings.workspace import open_workspace
from schema.database import scalar


def _write(filters: Filters, out: Path) -> None:
    with open_workspace().connect() as conn:
        conn.execute("SET max_parallel_workers_per_gather = 0")  # their CPU time would be missed
        condition, parameters = filters.where(conn, "r")
        speeches = scalar(conn, f"SELECT count(*) FROM speech_records r WHERE {condition}", parameters)
        backend = psutil.Process(conn.info.backend_pid)
        wall, cpu = time.perf_counter(), time.process_time() + sum(backend.cpu_times()[:2])
        write_report(conn, filters, out)
        wall, cpu = time.perf_counter() - wall, time.process_time() + sum(backend.cpu_times()[:2]) - cpu
    print(f"{speeches:,} speeches: {out.stat().st_size / 1e6:.1f} MB, written in {wall:.1f} s ({cpu:.1f} s of CPU)")


def _open(browser: Browser, out: Path) -> tuple[float, float]:
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Performance.enable")
        start = time.perf_counter()
        page.goto(out.as_uri())
        page.wait_for_function("() => document.querySelector('main').ariaBusy === 'false'")
        wall = time.perf_counter() - start
        metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    return wall, metrics["ProcessTime"]


@click.command(help=__doc__)
@filter_options
def main(filters: Filters) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        out = Path(folder) / "report.html"
        _write(filters, out)
        wall, cpu = map(median, zip(*(_open(browser, out) for _ in range(5)), strict=True))
    print(f"Interactive in {wall:.2f} s ({cpu:.2f} s of the page's CPU), median of 5")


if __name__ == "__main__":
    main()
