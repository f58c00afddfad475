"""The system's Chromium, for timing and testing pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

_TURNED_OFF = "gpu quic background-networking component-update sync".split()


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium")
    if not program:
        raise FileNotFoundError("This needs `chromium` on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in _TURNED_OFF)]
        yield playwright.chromium.launch(executable_path=program, args=flags)
