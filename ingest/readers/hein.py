"""Stanford's hein-daily and hein-bound: three bar-separated files for each Congress."""

import re
from collections.abc import Iterator

from ingest.files import InputFile
from ingest.readers.dates import parse_date
from ingest.turn import Turn

_CHAMBERS = {"H": "House", "S": "Senate", "E": "House"}


def companion_names(file: InputFile) -> str:
    congress = re.search(r"0*(\d+)", file.name)
    number = f"0*{congress[1]}" if congress else r"\d*"
    return rf"descr_?{number}\.txt|{number}_?SpeakerMap\.txt"


def _rows(file: InputFile, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    lines = file.lines(encoding)
    header = next(lines, "").strip().split("|")
    for number, line in enumerate(lines, 2):
        if line.strip():
            cells = line.strip().split("|", len(header) - 1)  # a speech may hold bars
            if len(cells) != len(header) or "speech_id" not in header:
                raise ValueError(f"{file.name}, row {number}: expected {'|'.join(header)[:200]}")
            yield number, dict(zip(header, cells, strict=True))


def read_hein(file: InputFile, encoding: str | None) -> Iterator[Turn]:
    described: dict[str, tuple[str, ...]] = {}
    members: dict[str, tuple[str, ...]] = {}
    for companion in file.near(companion_names(file)):
        is_map = "map" in companion.name.lower()
        wanted = ("speakerid", "firstname", "lastname", "party", "state") if is_map else ("chamber", "date", "speaker")
        for _, row in _rows(companion, encoding):
            (members if is_map else described)[row["speech_id"]] = tuple(row.get(name, "") for name in wanted)
    if not described:
        raise ValueError("its descr file, which gives dates and speakers, is not beside it")
    for number, row in _rows(file, encoding):
        chamber, date, label = described.get(row["speech_id"], ("", "", ""))
        member, first, last, party, state = members.get(row["speech_id"], ("",) * 5)
        yield Turn(
            row["speech"],
            id=row["speech_id"],
            legislature="United States",
            chamber=_CHAMBERS.get(chamber),
            date=parse_date(date),
            speaker=label,
            party=party,
            # A speaker's id begins with the Congress and holds within it.
            speaker_key=f"hein-{member[:-6]}:{member}" if member else None,
            speaker_name=f"{first} {last} of {state}" if last and state else f"{first} {last}",
            sitting="extensions" if chamber == "E" else None,
            row=number,
        )
