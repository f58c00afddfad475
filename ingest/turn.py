"""What every reader gives the loader."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ingest.files import InputFile
from schema.errors import HustingsError


class NoSpeeches(HustingsError):
    """A file that is sound but is not a transcript. In a folder it is passed over."""


@dataclass(slots=True)
class Turn:
    """One speaker's turn. What is None for every turn of a file leaves a known speech's value as it is."""

    text: str
    id: str | None = None
    legislature: str | None = None
    chamber: str | None = None
    date: datetime.date | None = None
    debate: str | None = None
    position: int | None = None
    speaker: str | None = None
    """The label, as printed."""
    party: str | None = None
    is_chair: bool | None = None
    """None leaves it to the label."""
    speaker_key: str | None = None
    """The source's identifier for the person. Write `scheme:value` where sources differ in scheme."""
    speaker_name: str | None = None
    """The person's name in the source's list of members."""
    edition: str | None = None
    sitting: str | None = None
    """Tells apart sittings of one chamber on one day."""
    part: str | None = None
    """For a sitting published in pieces: the piece, as a key that sorts. `position` then counts within it."""
    row: int | None = None
    """The row of the table, for messages."""


class RosterEntry(NamedTuple):
    row: int
    legislature: str | None
    name: str
    speaker_key: str | None
    party: str | None
    start: datetime.date | None
    end: datetime.date | None
    attributes: dict[str, str]


@dataclass(frozen=True)
class Document:
    """One file, or a set of files that only make sense together."""

    file: str
    format: str
    turns: Callable[[], Iterable[Turn]]
    files: Sequence[InputFile] = ()
    """All that it is read from, lists of members included."""
    publisher: str | None = None
    """Set for a transcript, which holds whole sittings and so replaces what the same publisher said of them."""
    complete: bool = True
    """Whether a speech that it once held and now lacks has been withdrawn."""
    ids_are_names: bool = False
    """Whether its ids are file names, which say nothing of the speech."""
    note: Callable[[], str] = str
    """Says how its columns are read."""
    roster: Callable[[], Iterable[RosterEntry]] | None = None
    """Set for a roster, which has no turns."""
