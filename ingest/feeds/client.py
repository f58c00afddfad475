"""Polite HTTP: paced, retried as the service asks, and with the key kept out of addresses."""

import time
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from ingest import limits
from schema.errors import HustingsError

SECONDS_BETWEEN_REQUESTS = 0.1  # govinfo allows 36,000 an hour
BACKOFF_SECONDS = 1.0
_LONGEST_WAIT = 300
_KEY_HEADER = "X-Api-Key"


class ServiceUnavailable(HustingsError):
    """Nothing more should be asked of the service in this run."""


class _Retry(Retry):
    def get_retry_after(self, response: Any) -> float | None:
        seconds = super().get_retry_after(response)
        if seconds and seconds > _LONGEST_WAIT:
            raise ServiceUnavailable(f"the service asks for a pause of {seconds / 60:.0f} minutes.")
        return seconds


class Client(requests.Session):
    def __init__(self, key: str | None = None) -> None:
        super().__init__()
        retry = _Retry(
            total=4, backoff_factor=BACKOFF_SECONDS, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
        )
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))
        self.headers["User-Agent"] = f"hustings/{version('hustings')}"
        if key:
            self.headers[_KEY_HEADER] = key
        self._last_request = 0.0

    def rebuild_auth(self, prepared_request: Any, response: Any) -> None:
        """The key does not follow a redirect to another host."""
        super().rebuild_auth(prepared_request, response)
        if self.should_strip_auth(response.request.url, prepared_request.url):
            prepared_request.headers.pop(_KEY_HEADER, None)

    def download(self, url: str, path: Path, follow_redirects: bool = True) -> bool:
        """Save the whole body or nothing. False when there is no such file."""
        time.sleep(max(0.0, self._last_request + SECONDS_BETWEEN_REQUESTS - time.monotonic()))
        self._last_request = time.monotonic()
        where = shown_address(url)
        try:
            with self.get(url, stream=True, timeout=(15, 120), allow_redirects=follow_redirects) as response:
                status = response.status_code
                if status in (404, 410) or response.is_redirect:
                    return False
                if status != 200:
                    failure = ServiceUnavailable if status in (401, 403, 429) else HustingsError
                    advice = " Check the key." if status in (401, 403) and _KEY_HEADER in self.headers else ""
                    raise failure(f"{where} answered {status}.{advice}")
                _save(response, path, where)
        except requests.RequestException as error:
            # Its message may quote the address or a header, and so a secret.
            raise HustingsError(f"{where} could not be fetched ({type(error).__name__}).") from None
        return True


def shown_address(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _save(response: requests.Response, path: Path, where: str) -> None:
    partial = path.with_name(f"{path.name}.part")
    try:
        with partial.open("wb") as file:
            for block in response.iter_content(2**16):
                file.write(block)
                if file.tell() > limits.DOWNLOAD_BYTES:
                    raise HustingsError(f"{where} is over the limit of {limits.DOWNLOAD_BYTES // 2**30} GB.")
        if not partial.stat().st_size:
            raise HustingsError(f"{where} came back empty.")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
