"""ParlaMint, as TEI or as text with a table of metadata."""

import csv
import datetime
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ingest.files import InputFile, refusing
from ingest.people.labels import is_chair
from ingest.people.westminster import presides_in_commons
from ingest.readers.countries import country_name
from ingest.readers.dates import parse_date
from ingest.readers.markup import Element, headings, iso_date_in, parse_xml, spoken, text_of, valid_on
from ingest.turn import Turn

LISTS = r".*list(Person|Org).*\.xml|ParlaMint-[A-Z-]+(\.ana)?\.xml"
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_NOT_SPEECH = ("note", "gap", "kinesic", "vocal", "incident", "linkGrp", "measure")


class _Affiliation(NamedTuple):
    party: str
    is_group: bool
    start: str | None
    end: str | None


class _Person(NamedTuple):
    names: list[tuple[str, str | None, str | None]]
    affiliations: list[_Affiliation]

    def name_on(self, day: datetime.date | None) -> str | None:
        return min(self.names, key=lambda name: not valid_on(day, *name[1:]))[0] if self.names else None

    def party_on(self, day: datetime.date | None) -> str | None:
        """A party rather than a group, and of two parties the one joined last."""
        valid = [one for one in self.affiliations if valid_on(day, one.start, one.end)]
        ranks = [(not one.is_group, one.start or "") for one in valid]
        return (
            "; ".join(sorted({one.party for one, rank in zip(valid, ranks, strict=True) if rank == max(ranks)})) or None
        )


@lru_cache(maxsize=2)
def _listed_people(files: tuple[InputFile, ...], stamps: tuple[str, ...]) -> dict[str, _Person]:
    roots = []
    for file in files:
        with refusing(file):
            roots.append(parse_xml(file))
    return _people(roots)


def _people(roots: list[Element]) -> dict[str, _Person]:
    organisations = {org.get(_ID): org for root in roots for org in root.iter("org")}
    people = {}
    for person in (person for root in roots for person in root.iter("person")):
        names = [(_name(name), name.get("from"), name.get("to")) for name in person.iterfind("persName")]
        affiliations = []
        for affiliation in person.iterfind("affiliation"):
            reference = affiliation.get("ref", "").lstrip("#")
            org = organisations.get(reference)
            role, _, code = reference.partition(".")
            role = role if org is None else org.get("role", "")
            if role in ("party", "politicalParty", "group", "parliamentaryGroup"):
                name = "" if org is None else text_of(org.find("orgName[@full='yes']")) or text_of(org.find("orgName"))
                period = affiliation.get("from"), affiliation.get("to")
                affiliations.append(_Affiliation(name or code or reference, "roup" in role, *period))
        people[person.get(_ID)] = _Person(names, affiliations)
    return people


def _name(name: Element) -> str:
    parts = [*name.iterfind("forename"), *(part for part in name if part.tag in ("nameLink", "surname"))]
    return " ".join(map(text_of, parts)) or text_of(name)


def _place(identifier: str, house: str) -> tuple[str | None, str]:
    code = re.match(r"ParlaMint-([A-Z]{2}(?:-[A-Z]{2})?)", identifier)
    upper, lower = ("upper" in house.lower(), "lower" in house.lower())
    if code and code[1] == "GB":
        return "United Kingdom", "House of Lords" if upper or "lords" in identifier else "House of Commons"
    return country_name(code[1] if code else None), "Upper house" if upper else "Lower house" if lower else "Parliament"


def _presides(turn: Turn, identifier: str) -> bool:
    """The marks for the chair are often missing, so the label and the identifier count too."""
    in_commons = turn.chamber == "House of Commons" and presides_in_commons(turn.speaker_name, turn.date)
    return in_commons or any(map(is_chair, (turn.speaker, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", identifier))))


def _paragraph(segment: Element) -> str:
    if (tokens := segment.xpath(".//*[self::w or self::pc][not(parent::w)]")) and segment.find(".//s") is not None:
        return "".join(text_of(token, ("w",)) + ("" if token.get("join") == "right" else " ") for token in tokens)
    return re.sub(r" (?=[.,;?!](?: |$))", "", text_of(segment, without=_NOT_SPEECH))


def read_tei(file: InputFile) -> Iterator[Turn]:
    root = parse_xml(file)
    lists = tuple(file.near(LISTS, levels=2))
    people = _listed_people(lists, tuple(one.stamp() for one in lists)) | _people([root])
    for sitting in root.iter("TEI"):
        identifier = (sitting.get(_ID) or file.name.removesuffix(".xml")).removesuffix(".ana")
        dates = [date.get("when") or date.get("from") or date.text for date in sitting.iterfind(".//setting/date")]
        day = iso_date_in(" ".join(filter(None, [*dates, identifier])))
        legislature, chamber = _place(identifier, " ".join(one.get("ana", "") for one in sitting.iter("meeting")))
        label = None
        titles: dict[Element, str] = {}
        for element in sitting.iterfind("text//*"):
            if element.tag == "head":
                titles[element.getparent()] = text_of(element)
            elif element.tag == "note" and element.get("type") == "speaker" and element.getparent().tag != "u":
                label = text_of(element).rstrip(": ")
            elif element.tag == "u":
                who = element.get("who", "").lstrip("#")
                person = people.get(who, _Person([], []))
                turn = Turn(
                    spoken(map(_paragraph, element.findall("seg") or [element])),
                    id=element.get(_ID),
                    legislature=legislature,
                    chamber=chamber,
                    date=day,
                    debate=headings(*(titles.get(div) for div in list(element.iterancestors())[::-1])),
                    speaker=label or person.name_on(day) or who,
                    party=person.party_on(day),
                    speaker_key=f"parlamint:{who}" if who else None,
                    speaker_name=person.name_on(day),
                    sitting=identifier,
                )
                turn.is_chair = "#chair" in element.get("ana", "").split() or _presides(turn, who)
                label = None
                if turn.text:
                    yield turn


def metadata_name(file: InputFile) -> str:
    return re.escape(file.name.rpartition(".")[0]) + r"-meta(-en)?\.tsv"


def read_text(file: InputFile, encoding: str | None) -> Iterator[Turn]:
    if not (tables := file.near(metadata_name(file))):
        raise ValueError("its -meta.tsv, which names the speakers, is not beside it")
    rows = csv.DictReader(tables[0].lines(encoding), delimiter="\t", quoting=csv.QUOTE_NONE)
    metadata = {
        row.get("ID"): {name.lower(): value for name, value in row.items() if name and value and value != "-"}
        for row in rows
    }
    for number, line in enumerate(file.lines(encoding), 1):
        identifier, _, text = line.strip().partition("\t")
        if not identifier:
            continue
        if (row := metadata.get(identifier)) is None:
            raise ValueError(f"line {number}: {identifier[:80]!r} is not in {tables[0].name}")
        legislature, chamber = _place(identifier, row.get("body") or row.get("house", ""))
        text = re.sub(r"\[\[[^\[\]]*\]\]", " ", text).replace(" Question put and agreed to.", "\n")
        turn = Turn(
            spoken([text]),
            id=identifier,
            legislature=legislature,
            chamber=chamber,
            date=parse_date(row.get("date") or row.get("from", "")),
            debate=row.get("agenda"),
            speaker=row.get("speaker_name") or row.get("speaker_id"),
            party=row.get("speaker_party_name") or row.get("speaker_party"),
            speaker_key=f"parlamint:{row['speaker_id']}" if "speaker_id" in row else None,
            speaker_name=row.get("speaker_name"),
            sitting=row.get("text_id") or _sitting_of(identifier, file),
        )
        turn.is_chair = row.get("speaker_role") == "Chairperson" or _presides(turn, row.get("speaker_id", ""))
        if turn.text:
            yield turn


def _sitting_of(identifier: str, file: InputFile) -> str:
    """An utterance's id usually begins with its sitting's, which outlasts a renaming of the file."""
    return identifier.partition(".")[0] if iso_date_in(identifier) else file.name.rpartition(".")[0]
