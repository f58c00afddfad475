"""Files from the Hugging Face Hub: pinned to a revision, verified by checksum, and fetched only once."""

import hashlib
import tempfile
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from schema.errors import HustingsError

_DAY = 24 * 60 * 60


class HubFile(NamedTuple):
    repository: str
    revision: str
    name: str
    sha256: str


def minilm_file(name: str, sha256: str) -> HubFile:
    return HubFile("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", name, sha256)


MINILM_TOKENIZER = minilm_file("tokenizer.json", "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037")
MINILM_WEIGHTS = minilm_file("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db")


def file_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def fetch(file: HubFile, cache: Path) -> Path:
    """The file's place under `cache`. The network is used only if it is missing there, or damaged."""
    path = cache / "hub" / file.repository / file.revision / file.name
    if not _is_intact(path, file):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not _is_intact(path, file):
                _download(file, path)
    return path


def _is_intact(path: Path, file: HubFile) -> bool:
    return path.is_file() and file_sha256(path) == file.sha256


def _download(file: HubFile, path: Path) -> None:
    from huggingface_hub import constants, hf_hub_download

    # People set these to years to mean "never", and the client's sockets cannot wait past 24 days.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _DAY)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, _DAY)
    what = f"{file.name} of {file.repository}"
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        try:
            downloaded = Path(hf_hub_download(file.repository, file.name, revision=file.revision, local_dir=folder))
        except Exception as error:  # the client passes on its HTTP library's errors as well as its own
            raise HustingsError(
                f"Could not download {what} from Hugging Face: {error}\n"
                f"Check the network, or copy the file to {path}. It is needed only once."
            ) from error
        if not _is_intact(downloaded, file):
            raise HustingsError(
                f"The download of {what} does not have the expected checksum, so it was discarded. "
                "Try again, and check any proxy or HF_ENDPOINT mirror."
            )
        downloaded.replace(path)
