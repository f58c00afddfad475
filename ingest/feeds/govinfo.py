"""The Congressional Record from govinfo's API."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

from pydantic import BaseModel, Field, ValidationError

from ingest.feeds.fetch import Fetch
from ingest.readers.markup import iso_date_in
from schema.errors import HustingsError


class _Package(BaseModel):
    id: str = Field(alias="packageId")
    modified: str = Field(alias="lastModified", pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")


class _Page(BaseModel):
    packages: list[_Package] = []
    next_page: str | None = Field(None, alias="nextPage")


def fetch_govinfo(fetch: Fetch) -> None:
    base = (fetch.source.url or "https://api.govinfo.gov").rstrip("/")
    if fetch.is_backfill:
        packages = _list(fetch, f"{base}/published/{fetch.first_day}/{fetch.last_day}", {"collection": "CREC"})
    else:
        packages = _list(fetch, f"{base}/collections/CREC/{fetch.state.cursor or f'{fetch.first_day}T00:00:00Z'}", {})
    # Old sittings are listed whenever they are reprocessed. One that a backfill brought is kept current too.
    versions = {
        file: package.modified
        for package in packages
        if re.fullmatch(r"CREC-[\w-]+", package.id)
        and ((file := f"{package.id}.zip") in fetch.state.versions or fetch.wants(iso_date_in(package.id)))
    }
    fetch.take_listed(versions, lambda file: f"{base}/packages/{file.removesuffix('.zip')}/zip")
    if packages and not fetch.is_backfill:
        fetch.state.cursor = max(package.modified for package in packages)[:19] + "Z"


def _list(fetch: Fetch, url: str, query: dict[str, str]) -> list[_Package]:
    packages: list[_Package] = []
    marks = ["*"]
    while True:
        content = fetch.listing(f"{url}?{urlencode(query | {'offsetMark': marks[-1], 'pageSize': '1000'})}")
        try:
            page = _Page.model_validate_json(content)
        except ValidationError:
            raise HustingsError("govinfo's answer is not a list of packages.") from None
        packages += page.packages
        # Only the mark is taken from the link, so the key goes to no address but the configured one.
        mark = parse_qs(urlsplit(page.next_page or "").query.replace("+", "%2B")).get("offsetMark", [""])[0]
        if not mark or not page.packages:
            return packages
        if mark in marks:
            raise HustingsError("govinfo's pages run in a circle.")
        marks.append(mark)
