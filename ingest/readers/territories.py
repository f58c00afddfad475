"""The Hansards of Yukon, Nunavut and the Northwest Territories, and others whose turns open with `Mr. Name:`."""

import datetime
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ingest.people.labels import parse_label
from ingest.readers.dates import parse_date
from ingest.readers.markup import headings, iso_date_in, spoken
from ingest.turn import Turn

_TERRITORIES = {
    "Yukon": r"yukon|whitehorse",
    "Nunavut": r"nunavut|iqaluit",
    "Northwest Territories": r"northwest territories|yellowknife|\bnwt\b",
}
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_DATE = rf"(?:(?:{_MONTH}) \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d\d? (?:{_MONTH}),? \d{{4}})"
_DAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? "
_NAME = r"[A-ZÀ-Þ][\w'’.-]*"
_TITLED = re.compile(
    rf"(?:(?i:(?:the )?(?:hon|honourable|mr|mrs|ms|miss|dr|premier)\.?) ){{1,3}}"
    rf"(?:(?:van|de) )?{_NAME}(?: {_NAME}){{0,3}}"
)
_LABEL = re.compile(r"([^:()]{4,60}?)((?: ?\([^():]{1,80}\)){0,3}) ?:(?: |$|(?=[A-Z(]))")
_FURNITURE = re.compile(
    rf"(?:(?:{_DAY})?{_DATE}|(?:Page )?\d{{1,5}}(?: of \d+)?"
    r"|(?:(?:Yukon|Nunavut|Northwest Territories|NWT) )?Hansard|[ |–—-])++"
    r"|.*\.{5}[ .]*\d*",
    re.IGNORECASE,
)
_DIRECTION = re.compile(
    r"(?:-{2,}|—|>>) ?[A-Z].{0,120}|(?:Applause|Laughter|Recess|Bells|Prayers?|Division|Carried)\.?"
    r"|(?:Motion|Amendment|Clause|Title|Preamble)\b[^,]{0,100}(?:agreed to|negatived|carried|defeated)\.?"
    r"|(?:The )?House (?:adjourned|recessed|resumed|met|commenced) at .{0,40}|Speaker (?:leaves|resumes) the Chair\.?"
)
_SECTION = re.compile(r"(?i:item) \d{1,2}: ?([^.?!]+)")
_SUBJECT = re.compile(
    r"(?i:(?:(?:further |supplementary )?(?:return )?(?:to )?(?:oral |written )?question"
    r"|(?:member|minister)['’]?s['’]? statement"
    r"|motion|bill|tabled document|committee (?:report|motion)|petition)(?: (?:no\. )?\d+[\d ()–—-]*| re):)"
)
_HEADED = re.compile(r"(?i)hansard|legislative assembly|oral questions|question period|question re:")
_SENTENCE_END = re.compile(r"[.?!…—)][\"”’']?$")
_END_OF_QUESTIONS = re.compile(r"(?i)question period has (?:now )?elapsed")


def _label(line: str) -> re.Match[str] | None:
    found = _LABEL.match(line)
    if not found or not line[0].isupper() or not re.search(r"[A-Za-z]{2}", found[1]):
        return None
    return found if _TITLED.fullmatch(found[1]) or parse_label(found[1]).kind != "person" else None


def is_transcript(lines: list[str]) -> bool:
    """An address may open with `Mr. President:` too, so it takes a Hansard's headings, or a chair and a member."""
    labels = [label for line in lines if (label := _label(" ".join(line.split())))]
    kinds = {parse_label(label[1]).kind for label in labels if label.end() < len(label.string)}
    headed = any(_HEADED.search(line) for line in lines[:200] if len(line) < 100)
    return bool(kinds and headed) or {"office", "person"} <= kinds


def _territory(front: str) -> str | None:
    found = {name: match for name, words in _TERRITORIES.items() if (match := re.search(words, front, re.IGNORECASE))}
    return min(found, key=lambda name: found[name].start(), default=None)


def _date(front: str, file_name: str) -> datetime.date | None:
    found = re.search(rf"(?i){_DAY}({_DATE})", front) or re.search(rf"(?i)({_DATE})", front)
    return parse_date(found[1]) if found else iso_date_in(front) or iso_date_in(file_name)


@dataclass
class _Reading:
    """The turns so far, and the headings in force."""

    turns: list[tuple[str, str | None, list[str]]] = field(default_factory=list)
    section: str | None = None
    subject: str | None = None
    in_heading: bool = False

    def begin_turn(self, label: str, words: str) -> None:
        if self.turns and _END_OF_QUESTIONS.search(" ".join(self.turns[-1][2])) and not self.in_heading:
            self.section = self.subject = None
        self.turns.append((label, headings(self.section, self.subject), [words]))
        self.in_heading = False

    def add_heading(self, line: str) -> None:
        if item := _SECTION.fullmatch(line):
            self.section, self.subject = item[1], None
        elif self.in_heading and self.subject and not _SUBJECT.match(line) and not self.subject.endswith(")"):
            self.subject = f"{self.subject} {line}"
        elif line.isupper() and not _SUBJECT.match(line):
            self.section, self.subject = line, None
        else:
            self.subject = line
        self.in_heading = True

    def add_words(self, line: str, new_paragraph: bool) -> None:
        paragraphs = self.turns[-1][2]
        if new_paragraph and re.search(r"[.?!…:\"”)]$", paragraphs[-1]):
            paragraphs.append(line)
        else:
            paragraphs[-1] += line if re.search(r"\w-$", paragraphs[-1][-2:]) else f" {line}"
        self.in_heading = False


def read_hansard(raw_lines: list[str], path: str) -> Iterator[Turn]:
    lines = [" ".join(line.split()) for line in raw_lines]
    first = next((index for index, line in enumerate(lines) if _opens_turn(line)), len(lines))
    front = " ".join(lines[:first] + [line for line in lines[first:] if line and _is_furniture(line)][:5])
    legislature = _territory(front) or _territory(path)
    day = _date(front, path)
    turns = _split(lines, first)
    # Without a date and a place, nothing shows that two files are one sitting but their opening words.
    opening = hashlib.sha256(repr(turns[:3]).encode()).hexdigest()[:8]
    for label, debate, paragraphs in turns:
        if text := spoken(paragraphs):
            yield Turn(
                text,
                legislature=legislature,
                chamber="Legislative Assembly" if legislature else None,
                date=day,
                debate=debate,
                speaker=label,
                sitting=None if day and legislature else opening,
            )


def _opens_turn(line: str) -> bool:
    """The cover's `Speaker: The Honourable ...` is not a turn."""
    label = _label(line)
    return bool(label) and not re.match(r"(?i)(?:the )?hon(?:ourable|\.) [^?!]{0,50}[^.?!]$", line[label.end() :])  # type: ignore[union-attr]


def _is_furniture(line: str) -> bool:
    return len(line) < 200 and bool(_FURNITURE.fullmatch(line))


def _split(lines: list[str], first: int) -> list[tuple[str, str | None, list[str]]]:
    reading = _Reading()
    kept = [(index, line) for index, line in enumerate(lines) if line and not _is_furniture(line)]
    unwrapped = sum(len(line) > 160 for _, line in kept) > len(kept) / 20
    closed = True
    for place, (index, line) in enumerate(kept):
        label = _label(line) if index >= first else None
        if label:
            reading.begin_turn((label[1] + label[2]).strip(), line[label.end() :])
            closed = not line[label.end() :] or bool(_SENTENCE_END.search(line))
            continue
        apart = closed or not lines[index - 1]
        following = [text for _, text in kept[place + 1 : place + 4]]
        if (apart or line.startswith((">>", "--"))) and _DIRECTION.fullmatch(line):
            closed = True
        elif not reading.turns:
            if (
                _SECTION.fullmatch(line)
                or _SUBJECT.match(line)
                or re.fullmatch(r"(?i)question period|oral questions", line)
            ):
                reading.add_heading(line)
        elif apart and _is_heading(line, following, reading):
            reading.add_heading(line)
            closed = True
        else:
            reading.add_words(line, new_paragraph=unwrapped or not lines[index - 1])
            closed = bool(_SENTENCE_END.search(line))
    return reading.turns


def _is_heading(line: str, following: list[str], reading: _Reading) -> bool:
    """A heading has no final stop, and only other headings stand between it and the next turn."""
    if len(line) > 250 or not reading.turns[-1][2][-1]:
        return False
    if _SECTION.fullmatch(line) or _SUBJECT.match(line):
        return True
    for text in (line, *following):
        if _label(text) or _SECTION.fullmatch(text) or _SUBJECT.match(text) or _DIRECTION.fullmatch(text):
            return reading.in_heading or line[0].isupper()
        if re.search(r"[.?!…—,;:][\"”’']?$", text) or len(text) > 250:
            return False
    return line.isupper()
