"""What the readers of transcripts share: safe XML, and telling speech from stage directions."""

import datetime
import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

from lxml import etree

from ingest.files import InputFile

Element = Any

_DIRECTIONS = (
    "interruptions?|interjections?|laughter|applause|inaudible|pause|cheers|disturbance|technical difficulty"
    "|prolonged applause|english translation not provided|translation ends|interpretation ends|interpretation"
    "|english|translation|rires|applaudissements"
)
_STAGE_DIRECTION = re.compile(
    rf"\[\s*(?:(?:{_DIRECTIONS})\b|(?:an? |several )?(?:hon\.|noble) (?:members?|lords?)\s*:)[^\[\]]{{0,200}}\]"
    rf"|\(\s*(?:{_DIRECTIONS})(?:, [^()]{{0,60}})?\.?\s*\)",
    re.IGNORECASE,
)
_PROCEDURE = re.compile(
    r"(?:Question put(?: and (?:agreed to|negatived)|, .{0,200})?"
    r"|(?:Main )?Question (?:accordingly )?(?:agreed to|negatived)"
    r"|(?:Amendments?|Motion|Clauses?|Schedules?|Section)(?: [\dA-Z, ]{1,20}(?:(?:and|to) \w+)?)?(?:, as amended,)? "
    r"(?:\(?by leave\)? )?(?:agreed(?: to)?|negatived|withdrawn|not moved|ordered to stand part of the Bill)"
    r"|(?:The )?House (?:adjourned|divided)(?:[: ].{0,60})?|Sitting suspended(?: .{0,60})?|rose ?[—–-]*"
    r"|And (?:five or more|fewer than five) members having risen:)\.?"
)


def parse_xml(file: InputFile) -> Element:
    """The root, with namespaces dropped. libxml2 bounds depth and entity expansion; outside entities are refused."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, collect_ids=False, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(file.read().lstrip(), parser)
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def _pieces(element: Element, without: Container[str], breaks: Container[str]) -> Iterator[str]:
    yield (element.text or "").replace("\n", " ")
    for child in element:
        gap = "\n" if child.tag in breaks else " " if child.tag in without or child.tag == "br" else ""
        yield gap
        if child.tag not in without:
            yield from _pieces(child, without, breaks)
            yield gap
        yield (child.tail or "").replace("\n", " ")


def text_of(element: Element | None, without: Container[str] = (), breaks: Container[str] = ()) -> str:
    """An element's words, leaving out the elements `without` and starting a line at each of `breaks`."""
    if element is None:
        return ""
    lines = "".join(_pieces(element, without, breaks)).split("\n")
    return "\n".join(words for line in lines if (words := " ".join(line.split())))


def spoken(paragraphs: Iterable[str]) -> str:
    """A turn's text: its paragraphs, one a line, without stage directions and the clerk's formulas."""
    lines = (line for paragraph in paragraphs for line in paragraph.split("\n"))
    kept = (" ".join(_STAGE_DIRECTION.sub(" ", line).split()) for line in lines)
    return "\n".join(
        line for line in kept if line and not _PROCEDURE.fullmatch(line) and not re.fullmatch(r"\[[^\[\]]*\]\.?", line)
    )


def headings(*levels: str | None) -> str | None:
    return " > ".join(dict.fromkeys(level for level in levels if level))[:1000] or None


def iso_date_in(text: str | None) -> datetime.date | None:
    found = re.search(r"(?<!\d)[12]\d{3}-[01]\d-[0-3]\d(?!\d)", text or "")
    return datetime.date.fromisoformat(found[0]) if found else None


def valid_on(day: datetime.date | None, start: str | None, end: str | None) -> bool:
    """Whether a period holds the day. Its ends are ISO dates, months or years."""
    if day is None:
        return not start and not end
    return (start or "")[:10] <= day.isoformat() and (not end or day.isoformat()[: len(end[:10])] <= end[:10])
