"""A file on disk or in an archive, read within the limits. Archives are never unpacked to disk."""

import csv
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import IO, Any, TextIO

from bs4.dammit import UnicodeDammit

from ingest import limits
from schema.errors import HustingsError

_BLOCK = 2**16
# What the libraries raise for a damaged file. lxml's faults are SyntaxErrors; an encrypted zip is a RuntimeError.
_DAMAGE = (
    OSError, EOFError, ValueError, OverflowError, SyntaxError, RuntimeError,
    csv.Error, zipfile.BadZipFile, zlib.error, lzma.LZMAError,
)  # fmt: skip


@contextmanager
def refusing(file: object, *more: type[Exception]) -> Iterator[None]:
    """Turn a library's complaint about a file into a message that names the file."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise HustingsError(f"{file} is not {error.encoding} text. Name its encoding with --encoding.") from None
    except _DAMAGE + more as error:
        raise HustingsError(f"{file} cannot be read: {str(error)[:300] or type(error).__name__}") from None


def expansion_limit(packed_bytes: int) -> int:
    return limits.EXPANSION_ALLOWANCE + limits.EXPANSION_RATIO * packed_bytes


class _Capped(io.RawIOBase):
    def __init__(self, stream: Any, limit: int) -> None:
        self._stream, self._left, self._limit = stream, limit, limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto(buffer)
        self._left -= count
        if self._left < 0:
            raise ValueError(f"it expands past the limit of {self._limit // 2**20:,} MB; unpack it first")
        return count


@dataclass(frozen=True)
class InputFile:
    path: PurePath
    """In an archive, the archive's path and then the member's."""
    disk: Path
    member: tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None
    folders: dict[PurePath, list[InputFile]] = field(default_factory=dict, compare=False, repr=False)
    """The files of each folder seen so far, shared among the files of one search or archive."""

    def __str__(self) -> str:
        return str(self.path)

    @property
    def name(self) -> str:
        return re.sub(r"(?i)\.gz$", "", self.path.name)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def stamp(self) -> str:
        """Changes whenever the file does."""
        status = self.disk.stat()
        return f"{self.path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Its bytes, unpacked if it is gzipped."""
        with ExitStack() as stack:
            raw: Any = stack.enter_context(self.member[0].open(self.member[1]) if self.member else self.disk.open("rb"))
            size = self.member[1].compress_size if self.member else self.disk.stat().st_size
            if size > limits.STREAMED_BYTES:
                raise ValueError(f"it is over the limit of {limits.STREAMED_BYTES // 2**30} GB; split it")
            if raw.peek(2)[:2] == b"\x1f\x8b":
                raw = gzip.GzipFile(fileobj=raw)
            yield io.BufferedReader(_Capped(raw, min(expansion_limit(size), limits.STREAMED_BYTES)), _BLOCK)

    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(_BLOCK) + stream.readline(_BLOCK)

    def read(self) -> bytes:
        with self.open() as stream:
            content = b"".join(iter(_blocks(stream, limits.WHOLE_FILE_BYTES)))
        if len(content) > limits.WHOLE_FILE_BYTES:
            raise ValueError(f"this format may have {limits.WHOLE_FILE_BYTES // 2**20} MB a file; split it")
        return content

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        with self.disk.open("rb") as stream:
            packed = self.member or stream.peek(2)[:2] == b"\x1f\x8b"
            yield io.BytesIO(self.read()) if packed else stream

    def text(self, encoding: str | None = None) -> str:
        content = self.read()
        return (content.decode(encoding) if encoding else decode(content)).removeprefix("\ufeff")

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """Its lines with their ends, one at a time."""
        with self.open() as stream:
            text: TextIO = io.TextIOWrapper(stream, encoding or self._encoding(), newline="")
            while line := text.readline(2 * limits.SPEECH_CHARACTERS):
                if len(line) == 2 * limits.SPEECH_CHARACTERS:
                    raise ValueError(f"a line is too long; a speech may have {limits.SPEECH_CHARACTERS:,} characters")
                yield line.removeprefix("\ufeff")

    def _encoding(self) -> str:
        """Plain ASCII tells nothing, so the sample is the first block that holds anything else."""
        with self.open() as stream:
            sample = next((block for block in _blocks(stream, limits.STREAMED_BYTES) if not block.isascii()), b" ")
            if not sample.startswith((b"\xff\xfe", b"\xfe\xff")):
                sample = sample + stream.readline(limits.SPEECH_CHARACTERS)
        return _dammit(sample).original_encoding or "utf-8"

    def near(self, pattern: str, levels: int = 0) -> list[InputFile]:
        """The files so named in the nearest folder that has any: its own, those above it, or their `members`."""
        for parent in list(self.path.parents)[: levels + 1]:
            for folder in (parent, parent / "members") if levels else (parent,):
                if found := [file for file in self._listing(folder) if re.fullmatch(pattern, file.name, re.IGNORECASE)]:
                    return found
        return []

    def _listing(self, folder: PurePath) -> list[InputFile]:
        if folder not in self.folders and not self.member:
            paths = sorted(Path(folder).glob("*"))
            self.folders[folder] = [InputFile(path, path, None, self.folders) for path in paths if path.is_file()]
        return self.folders.get(folder, [])


def _blocks(stream: IO[bytes], limit: int) -> Iterator[bytes]:
    for _ in range(limit // _BLOCK + 1):
        if not (block := stream.read(_BLOCK)):
            return
        yield block


def _dammit(content: bytes) -> UnicodeDammit:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])


def decode(content: bytes) -> str:
    return (_dammit(content).unicode_markup or "") if content else ""


def check_expansion(archive: zipfile.ZipFile, limit: int = limits.STREAMED_BYTES) -> None:
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_MEMBERS:
        raise ValueError(f"an archive may hold {limits.ARCHIVE_MEMBERS:,} files")
    limit = min(limit, expansion_limit(archive.start_dir))
    if sum(member.file_size for member in members) > limit:
        raise ValueError(f"it expands past the limit of {limit // 2**20:,} MB")
