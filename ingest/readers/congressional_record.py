"""The Congressional Record: govinfo's HTML with its mods.xml, and the congressional-record parser's JSON."""

import datetime
import hashlib
import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from ingest.files import InputFile
from ingest.people.labels import is_chair, parse_label
from ingest.readers.dates import parse_date
from ingest.readers.markup import parse_xml, text_of
from ingest.readers.record_text import NARRATION, first_heading, split_turns, starts_with_label
from ingest.turn import Turn

MODS = r"mods\.xml"
GRANULE = re.compile(r"CREC-\d{4}-\d\d-\d\d(-v\d+|-i\d+)?-pt(\d+)-Pg([A-Z])(\d+)(?:-(\d+))?")
_HEADER = re.compile(
    r"\[Congressional Record[^\]]*?\(\w+, ([^()\]]+)\)\]\s*\[([^\]]+)\]\s*(?:\[Pages? ([A-Z])?(\d*)[^\]]*\])?"
    r"(?:\s*From the Congressional Record[^\r\n]*)?"
)


class _Member(NamedTuple):
    key: str | None = None
    name: str | None = None
    party: str | None = None


class _Granule(NamedTuple):
    id: str
    date: datetime.date | None
    section: str
    page: int
    title: str | None
    lines: list[str]
    members: dict[str, _Member]


class _Mods:
    """The members that a day's mods.xml names, by granule and by chamber."""

    def __init__(self, file: InputFile | None) -> None:
        self._members: dict[tuple[object, ...], set[_Member]] = defaultdict(set)
        for member in parse_xml(file).iter("congMember") if file else ():
            granule = next((item.get("ID", "") for item in member.iterancestors("relatedItem")), "").removeprefix("id-")
            key = member.get("bioGuideId")
            name = text_of(member.find("name[@type='authority-fnf']")) or None
            for label in member.iterfind("name[@type='parsed']"):
                for scope in (granule, granule[: len("CREC-2000-01-01")] + member.get("chamber", "")):
                    found = _Member(key and f"bioguide:{key}", name, member.get("party"))
                    self._members[scope, *self._printed(text_of(label))].add(found)

    @staticmethod
    def _printed(label: str) -> tuple[object, ...]:
        name = parse_label(label)
        return name.words, name.gender, (name.place or "").casefold()

    def member(self, granule: str, day: datetime.date | None, chamber: str, label: str) -> _Member | None:
        printed = self._printed(label)
        found = self._members.get((granule, *printed)) or self._members.get((f"CREC-{day}{chamber[0]}", *printed))
        found = found or self._members.get(("", *printed)) or set()
        return (
            max(found, key=lambda one: (bool(one.party), repr(one))) if len({one.key for one in found}) == 1 else None
        )


def read_granules(files: Sequence[InputFile], encoding: str | None) -> Iterator[Turn]:
    """Granules of one folder, as HTML or as JSON."""
    mods = _Mods(next(iter(files[0].near(MODS, levels=1)), None))
    by_place = {}
    for file in files:
        text = file.text(encoding)
        granule = _from_json(file, text) if text.lstrip().startswith("{") else _from_html(file, text)
        if granule.section != "Daily Digest" and (turns := list(_turns(granule, mods))):
            by_place[str(turns[0].date), turns[0].chamber, turns[0].sitting or "", turns[0].part] = granule, turns
    # The statements on introduced bills are published twice: all in one granule, then in one for each bill.
    said: set[tuple[object, ...]] = set()
    for _, (granule, turns) in sorted(by_place.items()):
        words = {(turn.date, turn.speaker, turn.text) for turn in turns}
        if not (words <= said and next(filter(None, map(str.strip, granule.lines))).startswith("By ")):
            yield from turns
        said |= words


def _turns(granule: _Granule, mods: _Mods) -> Iterator[Turn]:
    chamber = "Senate" if granule.section == "Senate" else "House"
    turns = split_turns(granule.lines)
    if named := GRANULE.search(granule.id):
        part = f"{int(named[4]):06}-{int(named[5] or 1):03}{named[1] or ''}"
    else:  # Only its name tells the granules of one page apart.
        part = f"{granule.page:06}~{hashlib.sha256(repr([granule.title, turns[:1]]).encode()).hexdigest()[:8]}"
    for position, (label, text) in enumerate(turns, 1):
        member = None if is_chair(label) else mods.member(named[0] if named else "", granule.date, chamber, label)
        member = member or granule.members.get(label) or _Member()
        yield Turn(
            text,
            id=f"{named[0]}-turn{position}" if named else None,
            legislature="United States",
            chamber=chamber,
            date=granule.date,
            debate=granule.title,
            position=position,
            speaker=label,
            party=member.party,
            speaker_key=member.key,
            speaker_name=member.name,
            sitting="extensions" if granule.section.startswith("Extension") else None,
            part=part,
        )


def _from_html(file: InputFile, markup: str) -> _Granule:
    # An HTML parser would swallow the Record's literal <bullet> and its stray angle brackets.
    text = html.unescape(re.sub(r"(?i)</?(?:html|head|title|body|pre|a)\b[^<>]*>", "", markup))
    if not (header := _HEADER.search(text[:5000])):
        raise ValueError(f"{file.name} lacks the Record's bracketed header")
    if re.search(r"(?i)<pre", markup) and not re.search(r"(?i)</pre", markup):
        raise ValueError(f"{file.name} is cut short; download it again")
    lines = text[header.end() :].splitlines()
    return _Granule(file.name, parse_date(header[1]), header[2], int(header[4] or 0), first_heading(lines), lines, {})


class _Header(BaseModel):
    year: str | int
    month: str | int
    day: str | int
    chamber: str
    pages: str = ""
    extension: bool = False


class _Item(BaseModel):
    kind: str
    text: str | None = None
    speaker: str | None = None
    speaker_bioguide: str | None = None
    itemno: int = 0


class _Parsed(BaseModel):
    header: _Header
    content: list[_Item]
    id: str | None = None
    title: str | None = None


def _from_json(file: InputFile, text: str) -> _Granule:
    """The parser's items are split again, since it files some speeches as titles and leaves narration in others."""
    parsed = _Parsed.model_validate_json(text)
    lines = []
    for item in sorted(parsed.content, key=lambda item: item.itemno):
        text = item.text or ""
        if starts_with_label(text) and item.kind in ("speech", "title"):
            text = "  " + text.lstrip()
        elif item.kind == "speech" and item.speaker and starts_with_label(f"{item.speaker}."):
            text = f"  {item.speaker}. {text.lstrip()}"
        elif item.kind in ("recorder", "clerk"):
            lines.append(f"  {NARRATION}")
        lines += text.splitlines()
    header = parsed.header
    members = {
        item.speaker: _Member(f"bioguide:{item.speaker_bioguide}")
        for item in parsed.content
        if item.speaker and item.speaker_bioguide
    }
    page = re.search(r"\d{1,6}", header.pages)
    return _Granule(
        parsed.id or file.name,
        parse_date(f"{header.year} {header.month} {header.day}"),
        "Extensions of Remarks" if header.extension else header.chamber,
        int(page[0]) if page else 0,
        " ".join((parsed.title or "").split()) or None,
        lines,
        members,
    )
