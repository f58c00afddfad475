"""Reads a declared source: a watched folder or a feed."""

import datetime
import hashlib
import os
from pathlib import Path

from ingest.cleaning import clean_field
from ingest.documents import OnError, list_folder
from ingest.feeds.client import Client
from ingest.feeds.fetch import FeedState, Fetch
from ingest.feeds.govinfo import fetch_govinfo
from ingest.feeds.ourcommons import fetch_ourcommons
from ingest.feeds.theyworkforyou import fetch_theyworkforyou
from ingest.files import InputFile
from ingest.loader import load_paths
from ingest.options import SourceOptions
from schema.database import Connection, get_state, set_state
from schema.errors import HustingsError
from schema.progress import Progress, no_progress

Period = tuple[datetime.date, datetime.date]
_FEEDS = {"govinfo": fetch_govinfo, "theyworkforyou": fetch_theyworkforyou, "ourcommons": fetch_ourcommons}
_FIRST_FETCH = datetime.timedelta(days=7)


def _folder(source: SourceOptions, home: Path) -> Path:
    return home / (source.path or Path()).expanduser()


def folder_stamp(source: SourceOptions, home: Path) -> str:
    """Changes whenever a file in the folder does, or the way to read it; empty when it has none."""
    stamps = sorted(InputFile(path, path).stamp() for path in list_folder(_folder(source, home)))
    return hashlib.sha256(ascii([source.read, stamps]).encode()).hexdigest() if stamps else ""


def last_check(conn: Connection, name: str) -> tuple[str | None, str | None]:
    """When a source was last read, and what went wrong."""
    check = get_state(conn, f"source-checked:{name}") or {}
    return check.get("at"), " ".join(check.get("problems", ())) or None


def refresh_source(
    conn: Connection,
    name: str,
    source: SourceOptions,
    home: Path,
    on_error: OnError,
    progress: Progress = no_progress,
    period: Period | None = None,
) -> dict[str, int]:
    """Load what is new or revised, or all of a period again. A failure goes to `on_error` and withdraws nothing."""
    problems = []

    def report(error: HustingsError) -> None:
        problems.append(clean_field(str(error)))
        on_error(HustingsError(f"Source {name}: {error}"))

    if source.kind == "folder":
        folder = _folder(source, home)
        is_empty = folder.is_dir() and not list_folder(folder)
        counts = {} if is_empty else load_paths(conn, [folder], source.read, progress, report)
    else:
        counts = _fetch(conn, name, source, home / "downloads" / name, report, progress, period)
    checked = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    set_state(conn, f"source-checked:{name}", {"at": checked, "problems": problems[:20]})
    return counts


def _fetch(
    conn: Connection,
    name: str,
    source: SourceOptions,
    folder: Path,
    report: OnError,
    progress: Progress,
    period: Period | None,
) -> dict[str, int]:
    key = os.environ.get(source.key_variable, "").strip() if source.kind == "govinfo" else None
    if key == "":
        report(HustingsError(f"set {source.key_variable} to a key from api.data.gov, also where `hustings up` runs."))
        return {}
    state = FeedState.model_validate(get_state(conn, f"source:{name}") or {})
    settings = source.model_dump_json(include={"kind", "since", "section", "session", "read"})
    if state.settings != settings:
        state = FeedState(settings=settings, since=source.since or state.since)
    if source.kind != "ourcommons":  # whose `session` says where to begin
        state.since = state.since or datetime.date.today() - _FIRST_FETCH
    first_day, last_day = period or (state.since or datetime.date.min, datetime.date.max)
    folder.mkdir(parents=True, exist_ok=True)
    with Client(key) as client:
        fetch = Fetch(conn, name, source, client, folder, state, first_day, last_day, bool(period), report, progress)
        try:
            _FEEDS[source.kind](fetch)
        except HustingsError as error:
            report(error)
        fetch.save()
    return dict(fetch.counts)
