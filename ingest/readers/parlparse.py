"""ParlParse XML, as TheyWorkForYou publishes the debates of Westminster and the devolved legislatures."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from ingest.files import InputFile, refusing
from ingest.people.labels import is_chair
from ingest.people.westminster import presides_in_commons
from ingest.readers.markup import Element, headings, iso_date_in, parse_xml, spoken, text_of, valid_on
from ingest.turn import Turn

MEMBER_LISTS = r"people\.json|.*members.*\.xml|peers.*\.xml"
_PLACES = {
    "debate": ("United Kingdom", "House of Commons"),
    "lords": ("United Kingdom", "House of Lords"),
    "westminhall": ("United Kingdom", "Westminster Hall"),
    "standing": ("United Kingdom", "Public Bill Committee"),
    "wms": ("United Kingdom", "Written Statements"),
    "ni": ("Northern Ireland", "Assembly"),
    "spor": ("Scotland", "Parliament"),
    "senedd": ("Wales", "Senedd"),
}
_CHAIR_PARTIES = ("SPK", "CWM", "DCWM", "Speaker", "Deputy Speaker", "speaker", "deputy-speaker")


class _Membership(NamedTuple):
    key: str | None = None
    name: str | None = None
    party: str | None = None
    start: str | None = None
    end: str | None = None


class _People(BaseModel):
    persons: list[dict[str, Any]] = []
    memberships: list[dict[str, Any]] = []
    organizations: list[dict[str, Any]] = []


@lru_cache(maxsize=2)
def _memberships(files: tuple[InputFile, ...], stamps: tuple[str, ...]) -> dict[str, list[_Membership]]:
    """By member id and by person id."""
    found = defaultdict(list)
    for file in files:
        with refusing(file, LookupError, TypeError, AttributeError):
            for identifier, membership in _from_json(file) if file.suffix == ".json" else _from_xml(file):
                found[identifier].append(membership)
    return found


def _from_xml(file: InputFile) -> Iterator[tuple[str, _Membership]]:
    for member in parse_xml(file).iter("member", "lord"):
        name = " ".join(filter(None, (member.get("firstname"), member.get("lastname"))))
        start = member.get("fromdate")
        # A member id lasts one term, so it only tells apart those elected together.
        key = f"elected-{start}:{member.get('id')}"
        party = member.get("party") or member.get("affiliation")
        yield member.get("id"), _Membership(key, name or None, party, start, member.get("todate"))


def _from_json(file: InputFile) -> Iterator[tuple[str, _Membership]]:
    people = _People.model_validate_json(file.read())
    parties = {party["id"]: party.get("name") for party in people.organizations}
    names = {
        person["id"]: f"{name['given_name']} {name['family_name']}"
        for person in people.persons
        for name in person.get("other_names", ())
        if name.get("note", "Main") == "Main" and name.get("given_name") and name.get("family_name")
    }
    for term in people.memberships:
        if (person := term.get("person_id")) and (party := term.get("on_behalf_of_id")):
            period = term.get("start_date"), term.get("end_date")
            membership = _Membership(f"parlparse:{person}", names.get(person), parties.get(party) or party, *period)
            yield from ((identifier, membership) for identifier in (person, term.get("id", "")))


def _member(speech: Element, day: datetime.date | None, memberships: dict[str, list[_Membership]]) -> _Membership:
    person = speech.get("person_id")
    if person and person != "unknown":
        terms = memberships.get(person, [])
        current = [term for term in terms if valid_on(day, term.start, term.end)]
        unlisted = _Membership(f"parlparse:{person}", terms[0].name if terms else None)
        return max(current, key=lambda term: term.start or "", default=unlisted)
    terms = memberships.get(speech.get("speakerid"), [])
    return min(terms, key=lambda term: not (term.key or "").startswith("parlparse:"), default=_Membership())


def _is_spoken(paragraph: Element) -> bool:
    wholly_italic = paragraph.find("i") is not None and not text_of(paragraph, without=("i",)).strip(" .[]")
    return not (paragraph.get("pwmotiontext") or "italic" in paragraph.get("class", "") or wholly_italic)


def read_parlparse(file: InputFile) -> Iterator[Turn]:
    root = parse_xml(file)
    lists = tuple(file.near(MEMBER_LISTS, levels=2))
    memberships = _memberships(lists, tuple(one.stamp() for one in lists))
    oral = major = minor = None
    for element in root:
        if element.tag == "oral-heading":
            oral, major, minor = text_of(element), None, None
        elif element.tag == "major-heading":
            major, minor = re.sub(r"[ -]*\[.* in the Chair\]", "", text_of(element)), None
            oral = oral if _asks_questions(element) else None
        elif element.tag == "minor-heading":
            minor = text_of(element)
        elif element.tag == "speech" and element.get("nospeaker") != "true":
            text = spoken(text_of(paragraph) for paragraph in element.iterfind("p") if _is_spoken(paragraph))
            if text:
                yield _turn(file, root, element, text, headings(oral, major, minor), memberships)


def _asks_questions(heading: Element) -> bool:
    """Whether a major heading is still a department at question time, whose end ParlParse does not mark."""
    for element in heading.itersiblings():
        if element.tag == "major-heading":
            break
        if element.get("oral-qnum") or "Question" in element.get("type", "") or "was asked" in (text_of(element)[:200]):
            return True
    return False


def _turn(
    file: InputFile, root: Element, speech: Element, text: str, debate: str | None, memberships: dict[str, Any]
) -> Turn:
    identifier = speech.get("id", "")
    day = iso_date_in(identifier) or iso_date_in(file.name)
    if day is None:
        raise ValueError(f"line {speech.sourceline}: the speech's id holds no date")
    path = identifier.split("/")
    legislature, chamber = _PLACES.get(path[1] if len(path) > 2 else "debate", ("United Kingdom", "Parliament"))
    lettered = re.search(r"\d{4}-\d\d-\d\d([a-z])\b", f"{identifier} {file.name}")
    member = _member(speech, day, memberships)
    label = (speech.get("speakername") or "").rstrip(": ") or speech.get("person_id") or speech.get("speakerid")
    presides = member.party in _CHAIR_PARTIES or presides_in_commons(member.name or label, day)
    return Turn(
        text,
        id=identifier or None,
        legislature=legislature,
        chamber=chamber,
        date=day,
        debate=debate,
        speaker=label,
        party=None if member.party == "unknown" else member.party,
        is_chair=is_chair(label) or is_chair(speech.get("speakeroffice")) or (presides and chamber != "House of Lords"),
        speaker_key=member.key,
        speaker_name=member.name,
        edition=root.get("scrapeversion") or root.get("scraperversion") or (lettered[1] if lettered else None),
        sitting=path[-1].rpartition(f"_{day}")[0] or None,
    )
