"""ConvoKit corpora."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ingest.files import InputFile, refusing
from ingest.readers.dates import parse_date
from ingest.readers.grids import json_lines
from ingest.readers.markup import iso_date_in
from ingest.turn import Turn
from schema.errors import HustingsError

COMPANIONS = r"(speakers|users|conversations|corpus|index)\.json|info\..*\.jsonl"


def _meta(entry: Any) -> dict[str, Any]:
    """Newer corpora keep it under `meta`."""
    meta = entry.get("meta", entry) if isinstance(entry, dict) else None
    return meta if isinstance(meta, dict) else {}


def _entries(file: InputFile, pattern: str) -> dict[str, Any]:
    for companion in file.near(pattern):
        with refusing(companion):
            if isinstance(entries := json.loads(companion.text()), dict):
                return entries
    return {}


def _first(names: str, *entries: dict[str, Any]) -> str | None:
    values = (entry.get(name) for entry in entries for name in names.split())
    return next((str(value) for value in values if isinstance(value, str | int | float) and value != ""), None)


def read_convokit(file: InputFile, encoding: str | None) -> Iterator[Turn]:
    speakers = _entries(file, r"(speakers|users)\.json")
    conversations = _entries(file, r"conversations\.json")
    corpus = _meta(_entries(file, r"corpus\.json"))
    positions: Counter[str | None] = Counter()
    for number, utterance in json_lines(file, encoding):
        if not isinstance(utterance, dict) or not isinstance(utterance.get("text", 0), str | None):
            raise HustingsError(f"{file}, row {number}: expected an utterance with a `text`.")
        who, conversation = _first("speaker user", utterance), _first("conversation_id root", utterance)
        own = _meta(utterance) if "meta" in utterance else {}
        speaker, context = _meta(speakers.get(who or "")), _meta(conversations.get(conversation or ""))
        # A timestamp may be a mere counter.
        stamp = _first("timestamp", utterance) or ""
        stated = _first("date", own, context) or (stamp if re.fullmatch(r"\d{9,13}(\.\d+)?|\d{4}-.*", stamp) else "")
        positions[conversation] += 1
        name = _first("name speaker_name", speaker)
        yield Turn(
            utterance["text"] or "",
            id=_first("id", utterance),
            legislature=_first("legislature parliament", own, context, corpus),
            chamber=_first("chamber house", own, context, corpus),
            date=parse_date(stated) or iso_date_in(_first("id", utterance)),
            debate=_first("debate title topic major_heading minor_heading", own, context) or conversation,
            position=positions[conversation],
            speaker=name or who,
            party=_first("party", own, speaker),
            speaker_key=who if name else None,
            sitting=conversation,
            row=number,
        )
