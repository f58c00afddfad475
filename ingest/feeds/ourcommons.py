"""The debates of the Canadian House of Commons. Nothing lists them, so sittings are counted upward."""

import datetime
import re
from itertools import count
from pathlib import Path

from ingest.feeds.fetch import Fetch
from ingest.files import InputFile, refusing
from ingest.readers.canada import sitting_day

_RECHECKED = 30  # the latest sittings, which are corrected in place
_GAP = 2  # missing numbers that end a session; one alone may be a sitting that goes by a letter
_FILE = re.compile(r"(\d\d)-(\d)-(\d{3})(-[AB])?\.xml")


class _Walk:
    def __init__(self, fetch: Fetch) -> None:
        self.fetch = fetch
        self.base = (fetch.source.url or "https://www.ourcommons.ca").rstrip("/")
        self.tried: dict[str, bool] = {}
        self.past_the_end = False

    def take(self, file: str) -> bool:
        if file not in self.tried and (parts := _FILE.fullmatch(file)):
            number = parts[3] + (parts[4] or "")
            url = f"{self.base}/Content/House/{parts[1]}{parts[2]}/Debates/{number}/HAN{number}-E.XML"
            self.tried[file] = self.fetch.take(file, url, is_wanted=self._is_wanted)
        return self.tried.get(file, False)

    def _is_wanted(self, path: Path) -> bool:
        with refusing(path):
            day: datetime.date = sitting_day(InputFile(path, path))
        self.past_the_end = day > self.fetch.last_day
        return self.fetch.wants(day) or (not self.fetch.is_backfill and path.name in self.fetch.state.versions)

    def session(self, session: str, start: int) -> bool:
        """Take a session's sittings from `start` on. False if it has none."""
        last_found = start - 1
        for number in count(start):
            if self.past_the_end or number - last_found > _GAP:
                break
            if self.take(f"{session}-{number:03}.xml") or self.take(f"{session}-{number:03}-A.xml"):
                self.take(f"{session}-{number:03}-B.xml")
                last_found = number
                if not self.fetch.is_backfill:
                    self.fetch.state.cursor = f"{session}-{number:03}"
        return last_found > 0


def fetch_ourcommons(fetch: Fetch) -> None:
    walk = _Walk(fetch)
    cursor = None if fetch.is_backfill else fetch.state.cursor
    session, _, last = (cursor or f"{fetch.source.session}-0").rpartition("-")
    if not fetch.is_backfill:
        for file in sorted(fetch.state.versions)[-_RECHECKED:] + sorted(fetch.state.failed):
            walk.take(file)
    walk.session(session, int(last) + 1)
    while not walk.past_the_end:
        parliament, number = map(int, session.split("-"))
        following = (f"{parliament}-{number + 1}", f"{parliament + 1}-1")
        if not (session := next((one for one in following if walk.session(one, 1)), "")):
            return
