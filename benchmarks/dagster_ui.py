"""Time the Dagster UI of the workspace that HUSTINGS_HOME names, in Chromium: python -m benchmarks.dagster_ui

Run `hustings up` first. Figures are medians of three, by the clock. It starts refreshes from the UI.
"""

import time
from functools import partial
from statistics import median

from playwright.sync_api import Browser

from benchmarks.browser import chromium
from benchmarks.measuring import seconds
from hustings.workspace import open_workspace

_JOB = "locations/hustings.definitions/jobs/refresh"
# Each with words that appear once its data has come.
_PAGES = {
    "Catalog": ("assets", "dqi_predictions"),
    "An asset": ("assets/narratives", "A substantive statement that recurs"),
    "Runs": ("runs", "Success"),
    "Automation": ("automation", "nightly_refresh"),
    "The job": (_JOB, "Materialize all"),
}


def _open(browser: Browser, url: str, words: str) -> None:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_text(words).first.wait_for()


def _refresh(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}/{_JOB}")
        with page.expect_response(lambda response: "LaunchPipelineExecution" in response.url) as launch:
            page.get_by_text("Materialize all").click()
            started = time.perf_counter()
        page.goto(f"{url}/runs/{launch.value.json()['data']['launchPipelineExecution']['run']['id']}")
        page.get_by_text("Success", exact=True).first.wait_for(timeout=300_000)
        return time.perf_counter() - started


def main() -> None:
    url = open_workspace().dagster.url
    with chromium() as browser:
        for name, (path, words) in _PAGES.items():
            visit = partial(_open, browser, f"{url}/{path}", words)
            print(f"{median(seconds(visit, time.perf_counter) for _ in range(3)):6.1f} s  {name}", flush=True)
        print(f"{median(_refresh(browser, url) for _ in range(3)):6.1f} s  From a click to a refresh's end")


if __name__ == "__main__":
    main()
