"""Read a backup that may be damaged, or not ours. Nothing in it is run, and no name in it becomes a path."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import TypeAdapter

from hustings.backup import contents
from hustings.settings import Settings
from ingest.limits import EXPANSION_ALLOWANCE, EXPANSION_RATIO
from schema.errors import HustingsError

_MANIFEST_BYTES = 2**22
_BYTES_AT_ONCE = 2**20
# What zipfile and pydantic raise on bytes that make no sense.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError, RuntimeError, OverflowError)


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading("it cannot be opened as a ZIP file"):
            self._zip = ZipFile(path)
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > EXPANSION_ALLOWANCE + EXPANSION_RATIO * path.stat().st_size:
            raise self.refusal(f"it expands more than {EXPANSION_RATIO} times")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise self.refusal("it is compressed in another way")
        unreadable = f"it has no {contents.MANIFEST} that this version can read"
        with self._reading(unreadable), self._zip.open(contents.MANIFEST) as member:
            self.manifest = contents.Manifest.model_validate_json(member.read(_MANIFEST_BYTES))

    def refusal(self, cause: str) -> HustingsError:
        return HustingsError(f"{self.path} is damaged, or not a Hustings backup: {cause}. Nothing was restored.")

    @contextmanager
    def _reading(self, cause: str) -> Iterator[None]:
        try:
            yield
        except _UNREADABLE:
            raise self.refusal(cause) from None

    def read(self, name: str) -> Iterator[bytes]:
        """A member's checksum is verified as its last bytes are read."""
        with self._reading(f"{name} is missing, or fails its checksum"), self._zip.open(name) as member:
            while chunk := member.read(_BYTES_AT_ONCE):
                yield chunk

    def settings(self) -> dict[str, Any]:
        """Filtered again, since whoever wrote the file may not have."""
        with self._reading("its settings are not valid"):
            given = {name: self.manifest.settings.get(name, {}) for name in ("tagger", "narratives", "dqi", "sources")}
            valid = {
                name: TypeAdapter(Settings.model_fields[name].rebuild_annotation()).validate_python(value)
                for name, value in given.items()
            }
        return contents.portable_settings(Settings.model_construct(**valid))

    def close(self) -> None:
        self._zip.close()
