"""Westminster's debates from TheyWorkForYou."""

import re

from ingest.feeds.fetch import Fetch
from ingest.readers.markup import iso_date_in
from schema.errors import HustingsError

_PEOPLE = "https://raw.githubusercontent.com/mysociety/parlparse/master/members/people.json"
_CHANGE = re.compile(r"^(\d+),([a-z]+(\d{4}-\d\d-\d\d)[a-z]?\.xml)\s*$", re.MULTILINE)


def fetch_theyworkforyou(fetch: Fetch) -> None:
    base = (fetch.source.url or "https://www.theyworkforyou.com/pwdata/scrapedxml").rstrip("/")
    folder = f"{base}/{fetch.source.section}"
    changes = _CHANGE.findall(fetch.listing(f"{folder}/changedates.txt").decode(errors="replace"))
    if not changes:
        raise HustingsError("changedates.txt lists no files.")
    held = {iso_date_in(file) for file in fetch.state.versions if not fetch.is_backfill}
    latest = {
        day: (file, changed)
        for changed, file, day in sorted(changes, key=lambda change: (change[1], int(change[0])))
        if fetch.wants(iso_date_in(day)) or iso_date_in(day) in held
    }
    versions = dict(latest.values())
    # A failed edition is not worth another try once a later one is out.
    failed = fetch.state.failed
    fetch.state.failed = {
        file: failed[file] for file in failed if file in versions or str(iso_date_in(file)) not in latest
    }
    people = fetch.source.members_url or (None if fetch.source.url else _PEOPLE)
    if people and (fetch.is_backfill or any(fetch.state.versions.get(file) != versions[file] for file in versions)):
        _update_people(fetch, people)
    fetch.take_listed(versions, lambda file: f"{folder}/{file}")


def _update_people(fetch: Fetch, url: str) -> None:
    """Parties come from this list alone, so the debates wait for it unless an older copy is at hand."""
    path = fetch.folder / "people.json"
    try:
        if not fetch.client.download(url, path):
            raise HustingsError("The list of members was not found. Check the source's `members_url`.")
    except HustingsError as error:
        if not path.exists():
            raise
        fetch.on_error(error)
