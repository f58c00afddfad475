"""Brings turns to the one form in which they are stored, however the file was saved."""

import re
import unicodedata
from collections.abc import Iterator

from ingest import limits
from ingest.files import refusing
from ingest.options import ReadOptions
from ingest.turn import Document, Turn
from schema.errors import HustingsError

# Postgres can hold neither NUL nor half a surrogate pair.
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNPRINTED = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_KEYS = ("id", "legislature", "chamber", "speaker_key", "edition", "sitting", "part")
_FIELDS = dict.fromkeys(_KEYS, limits.KEY_CHARACTERS) | dict.fromkeys(
    ("debate", "speaker", "party", "speaker_name"), limits.FIELD_CHARACTERS
)


def _storable(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))


def clean_text(text: str) -> str:
    return _storable(text).replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ").strip()


def clean_field(value: str) -> str | None:
    return " ".join(_UNPRINTED.sub(" ", _storable(value)).split()) or None


def _read(document: Document) -> Iterator[Turn]:
    with refusing(document.file):
        yield from document.turns()


def clean_turns(document: Document, options: ReadOptions) -> Iterator[Turn]:
    """The document's turns as they will be stored. Of a table's rows that are simply repeated, one is kept."""
    first_uses: dict[str, tuple[int, int]] = {}
    for number, turn in enumerate(_read(document), 1):
        where = f"{document.file}, " + (f"row {turn.row}" if turn.row else f"speech {(turn.id or str(number))[:80]}")
        if len(turn.text) > limits.SPEECH_CHARACTERS:
            raise HustingsError(f"{where}: a speech may have {limits.SPEECH_CHARACTERS:,} characters; split this one.")
        turn.text = clean_text(turn.text)
        turn.legislature = turn.legislature or options.legislature
        turn.chamber = turn.chamber or options.chamber
        for name, limit in _FIELDS.items():
            if (value := getattr(turn, name)) is not None:
                if len(value) > limit:
                    raise HustingsError(f"{where}: {name} has over {limit:,} characters. Is it the right column?")
                setattr(turn, name, clean_field(value))
        if turn.id and not document.publisher:
            this_use = (turn.row or number, hash((turn.text, turn.date, turn.speaker, turn.position)))
            first_use = first_uses.setdefault(turn.id, this_use)
            if first_use[1] != this_use[1]:
                raise HustingsError(
                    f"{where}: duplicate id {turn.id!r}, already used on row {first_use[0]}. "
                    "Give each speech its own id, or leave the ids unread with --column id=."
                )
            if first_use is not this_use:
                continue
        yield turn
