"""Reports, opened from their files in real Chromium."""

import csv
import itertools
import shlex
from pathlib import Path

import pytest

from benchmarks.browser import chromium


@pytest.fixture(scope="module")
def browser(servers):
    """Playwright's event loop is in the way of other tests, and of installing Neo4j, which therefore comes first."""
    servers.ensure(servers.neo4j)
    with chromium() as started:
        yield started


class Explorer:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector("main[aria-busy=false]")
        return self

    def view(self, name):
        self.page.click(f"nav a[href='#{name}']")
        self.page.wait_for_selector(f"main[aria-busy=false][data-view={name}]")
        return self

    def choose(self, **options):
        for label, text in options.items():
            self.page.get_by_label(label.replace("_", " "), exact=True).select_option(label=text)
            self.settle()
        return self

    def submit(self, **boxes):
        for label, text in boxes.items():
            self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")
        return self.settle()

    def figure(self, name):
        return self.page.locator(f"figure[data-name={name}]").first

    def marks(self, figure):
        return self.figure(figure).locator(".chart [role=button]")

    def download(self, within, button):
        with self.page.expect_download() as started:
            within.get_by_text(button, exact=True).dispatch_event("click")
        return Path(started.value.path())

    def rows(self, figure):
        with self.download(self.figure(figure), "Data (CSV)").open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def query(self, figure, kind):
        return self.figure(figure).locator(f"pre.{kind}").text_content()

    def commands(self, figure):
        return [shlex.split(line)[1:] for line in self.query(figure, "command").split("\n")]

    def open(self, mark):
        mark.press("Enter")
        self.page.wait_for_selector("dialog[open]")
        return self.page.locator("dialog")

    def close(self):
        self.page.keyboard.press("Escape")

    @property
    def text(self):
        return self.page.locator("main").inner_text()


@pytest.fixture
def explore(browser, cli, tmp_path):
    """Write a report with these options and open it. Any script error, alert or request fails the test."""
    faults, numbers = [], itertools.count()
    context = browser.new_context(offline=True, timezone_id="America/Los_Angeles")

    def open_report(*options, width=1200):
        out = tmp_path / f"report-{next(numbers)}.html"
        cli("report", "--out", out, *options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith((out.as_uri(), "data:")) or faults.append(request.url)
        )
        page.goto(out.as_uri())
        return Explorer(page).settle()

    yield open_report
    context.close()
    assert not faults
