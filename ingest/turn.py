"""What every reader gives the loader."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass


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


@dataclass(frozen=True)
class Document:
    """One file, or a set of files that only make sense together."""

    file: str
    format: str
    turns: Callable[[], Iterable[Turn]]
    fingerprint: Callable[[], str | None] = lambda: None
    publisher: str | None = None
    """Set for a transcript, which holds whole sittings and so replaces what the same publisher said of them."""
