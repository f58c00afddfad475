"""One run of one feed: downloads files, loads them, and remembers how far it got."""

import datetime
import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from ingest.documents import OnError
from ingest.feeds.client import Client, ServiceUnavailable, shown_address
from ingest.loader import load_paths
from ingest.options import SourceOptions
from schema.database import Connection, set_state
from schema.errors import HustingsError
from schema.progress import Progress

_FAILURES_IN_A_ROW = 5


class FeedState(BaseModel):
    settings: str = ""
    """The settings that the rest holds for. Changing them starts the feed again."""
    since: datetime.date | None = None
    cursor: str | None = None
    versions: dict[str, str] = {}
    """What was loaded of each file."""
    failed: dict[str, str] = {}
    """The version of each file that is to be tried again."""


@dataclass
class Fetch:
    conn: Connection
    name: str
    source: SourceOptions
    client: Client
    folder: Path
    state: FeedState
    first_day: datetime.date
    last_day: datetime.date
    is_backfill: bool
    on_error: OnError
    progress: Progress
    counts: Counter[str] = field(default_factory=Counter)
    _failures: int = 0

    def save(self) -> None:
        set_state(self.conn, f"source:{self.name}", self.state.model_dump(mode="json"))

    def wants(self, day: datetime.date | None) -> bool:
        return day is not None and self.first_day <= day <= self.last_day

    def listing(self, url: str) -> bytes:
        path = self.folder / "listing"
        if not self.client.download(url, path):
            raise HustingsError(f"{shown_address(url)} was not found. Check the source's `url`.")
        content = path.read_bytes()
        path.unlink()
        return content

    def take_listed(self, versions: dict[str, str], address: Callable[[str], str]) -> None:
        """Take each file whose listed version is new here, and each that failed before."""
        due = {
            file: version
            for file, version in (self.state.failed | versions).items()
            if self.is_backfill or self.state.versions.get(file) != version
        }
        # Those that failed before go last, so that they never use up the run's patience.
        for done, file in enumerate(sorted(due, key=lambda file: (file in self.state.failed, file))):
            self.progress(f"Fetching {self.name}", done, len(due))
            self.take(file, address(file), due[file])
        if due:
            self.progress(f"Fetching {self.name}", len(due), len(due))

    def take(self, file: str, url: str, version: str = "", is_wanted: Callable[[Path], bool] | None = None) -> bool:
        """Download and load one file. Without a listed version it may not exist, and False says so."""
        path = self.folder / file
        try:
            if not self.client.download(url, path, follow_redirects=bool(version)):
                if version:
                    raise HustingsError(f"{shown_address(url)} is listed but was not found.")
                self.state.failed.pop(file, None)
                return False
            self.counts["downloads"] += 1
            seen = version or hashlib.sha256(path.read_bytes()).hexdigest()[:16]
            if (self.is_backfill or seen != self.state.versions.get(file)) and (not is_wanted or is_wanted(path)):
                self.counts.update(load_paths(self.conn, [path], self.source.read))
                self.state.versions[file] = seen
            self.state.failed.pop(file, None)
            self._failures = 0
        except ServiceUnavailable:
            raise
        except HustingsError as error:
            self._failures += file not in self.state.failed
            self.state.failed[file] = version
            self.on_error(error)
            if self._failures >= _FAILURES_IN_A_ROW:
                raise ServiceUnavailable(f"{self._failures} files in a row failed.") from None
        finally:
            path.unlink(missing_ok=True)
            self.save()
        return True
