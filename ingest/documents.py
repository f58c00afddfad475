"""Finds the documents in files, folders and archives."""

import logging
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from ingest import limits
from ingest.files import InputFile, check_expansion, refusing
from ingest.formats import documents_in, recognise
from ingest.options import ReadOptions
from ingest.readers.congressional_record import MODS, read_granules
from ingest.readers.markup import iso_date_in
from ingest.turn import Document, NoSpeeches, Turn
from schema.errors import HustingsError
from schema.progress import Progress, no_progress

logger = logging.getLogger(__name__)

OnError = Callable[[HustingsError], None]
# Hidden files, the lock files of office programs, unfinished downloads, and notes about the data.
_PASSED_OVER = re.compile(
    r"[.~].*|__MACOSX|.*\.(part|tmp|crdownload|download)|(00)?(readme|licen[cs]e|copying|codebook|changelog)(\..*)?",
    re.IGNORECASE,
)


def stop(error: HustingsError) -> None:
    raise error


def list_folder(folder: Path) -> list[Path]:
    """The files under a folder, oldest first, so that a correction is read after what it corrects."""
    files, seen = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = [
            name
            for name in sorted(folders)
            if not _PASSED_OVER.fullmatch(name) and os.path.realpath(Path(parent, name)) not in seen
        ]
        files += [path for name in names if not _PASSED_OVER.fullmatch(name) and (path := Path(parent, name)).is_file()]
    return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path))


def for_each_document(
    paths: list[Path],
    options: ReadOptions,
    use: Callable[[Document], None],
    on_error: OnError = stop,
    progress: Progress = no_progress,
) -> None:
    """Use every document. Finding none at all is an error."""
    outcomes = 0

    def report(error: HustingsError) -> None:
        nonlocal outcomes
        outcomes += 1
        on_error(error)

    named = {str(path.resolve()) for path in paths}
    for document in find_documents(paths, options, report, progress):
        try:
            use(document)
            outcomes += 1
        except HustingsError as error:
            if isinstance(error, NoSpeeches) and document.file not in named:
                logger.warning("Skipped: %s", error)
            else:
                report(error)
    if paths and not outcomes:
        on_error(NoSpeeches(f"Found no speeches in {', '.join(map(str, paths))}. docs/formats.md lists what is read."))


def find_documents(
    paths: Iterable[Path], options: ReadOptions, on_error: OnError = stop, progress: Progress = no_progress
) -> Iterator[Document]:
    """Read each document before asking for the next: its archive is open only until then."""
    search = _Search(options, on_error)
    listings: dict[PurePath, list[InputFile]] = {}
    named, files = set(), []
    for path in (path.resolve() for path in paths):
        if not path.exists():
            on_error(HustingsError(f"{path} does not exist."))
        elif path.is_dir():
            files += list_folder(path)
        elif not path.is_file():
            on_error(HustingsError(f"{path} is a pipe or device. Save what it gives to a file, and name that."))
        else:
            named.add(path)
            files.append(path)

    def counted() -> Iterator[InputFile]:
        for done, path in enumerate(dict.fromkeys(files)):
            progress("Reading files", done, len(files))
            yield InputFile(path, path, None, listings)

    yield from search.documents(counted(), named, depth=0)
    if files:
        progress("Reading files", len(files), len(files))
    if search.skipped:
        names = ", ".join(file.name for file in search.skipped[:5]) + (", ..." if len(search.skipped) > 5 else "")
        logger.warning("Skipped %d files in no format that holds speeches: %s", len(search.skipped), names)


class _Search:
    def __init__(self, options: ReadOptions, on_error: OnError) -> None:
        self.options, self.on_error = options, on_error
        self.skipped: list[InputFile] = []

    @contextmanager
    def _reporting(self, file: InputFile) -> Iterator[None]:
        try:
            with refusing(file):
                yield
        except HustingsError as error:
            self.on_error(error)

    def documents(self, files: Iterable[InputFile], named: set[Path], depth: int) -> Iterator[Document]:
        granules: dict[tuple[PurePath, str], list[InputFile]] = defaultdict(list)
        texts: dict[PurePath, list[InputFile]] = defaultdict(list)
        for file in files:
            with self._reporting(file):
                kind = recognise(file, self.options)
                if kind == "granule":
                    day = re.match(r"CREC-\d{4}-\d\d-\d\d", file.name)
                    granules[file.path.parent, f"{day[0]}*{file.suffix}" if day else file.path.name].append(file)
                elif kind == "plain" and (file.suffix or file.path in named):
                    texts[file.path.parent].append(file)
                elif kind == "archive":
                    yield from self._archive(file, depth + 1)
                elif kind in ("unknown", "plain"):
                    if file.path in named:
                        raise NoSpeeches(f"{file} is empty or in no format that Hustings reads; see docs/formats.md.")
                    self.skipped.append(file)
                elif kind != "companion":
                    yield from documents_in(file, kind, self.options)
        for (folder, name), group in granules.items():
            read = partial(read_granules, sorted(group, key=str), self.options.encoding)
            used = group + group[0].near(MODS, levels=1)
            yield Document(str(folder / name), "Congressional Record", read, used, "congressional-record", depth > 0)
        for folder, group in texts.items():
            whole = not named.intersection(file.path for file in group)
            read = partial(_plain_texts, sorted(group, key=str), self.options)
            yield Document(str(folder), "Plain text", read, group, complete=whole, ids_are_names=True)

    def _archive(self, file: InputFile, depth: int) -> Iterator[Document]:
        if depth > limits.ARCHIVE_DEPTH:
            raise ValueError(f"archives may be nested {limits.ARCHIVE_DEPTH} deep")
        with file.seekable() as stream, zipfile.ZipFile(stream) as archive:
            check_expansion(archive)
            listings: dict[PurePath, list[InputFile]] = {}
            members = []
            for info in sorted(archive.infolist(), key=lambda info: (info.date_time, info.filename)):
                parts = [part for part in PurePosixPath(info.filename.replace("\\", "/")).parts if part not in "/.."]
                if parts and not info.is_dir() and not any(map(_PASSED_OVER.fullmatch, parts)):
                    members.append(InputFile(file.path.joinpath(*parts), file.disk, (archive, info), listings))
                    listings.setdefault(members[-1].path.parent, []).append(members[-1])
            yield from self.documents(members, set(), depth)


def _plain_texts(files: list[InputFile], options: ReadOptions) -> Iterator[Turn]:
    """Each file is one speech, with its name for an id."""
    for file in files:
        with refusing(file):
            yield Turn(file.text(options.encoding), id=PurePath(file.name).stem, date=iso_date_in(file.name))
