"""Akoma Ntoso debate records."""

import re
from collections.abc import Iterator

from ingest.files import InputFile
from ingest.people.labels import is_chair
from ingest.readers.countries import country_name
from ingest.readers.markup import Element, headings, iso_date_in, parse_xml, spoken, text_of
from ingest.turn import Turn

_HOUSES = {"dail": "Dáil Éireann", "seanad": "Seanad Éireann"}
_NOT_SPEECH = ("remark", "recordedTime", "authorialNote", "table")


def _value(root: Element, name: str, attribute: str) -> str:
    element = root.find(f".//FRBRWork/{name}")
    return "" if element is None else element.get(attribute, "")


def read_akoma_ntoso(file: InputFile) -> Iterator[Turn]:
    root = parse_xml(file)
    day = iso_date_in(_value(root, "FRBRdate", "date"))
    if day is None:
        raise ValueError("FRBRWork/FRBRdate gives no date")
    references = {one.get("eId") or one.get("id"): one for one in root.iter("TLCPerson", "TLCRole", "TLCOrganization")}
    author = _value(root, "FRBRauthor", "href")
    body = references.get(author.lstrip("#"))
    house = author.rpartition("/")[2].lstrip("#").replace("_", " ") if body is None else body.get("showAs", "")
    work = _value(root, "FRBRuri", "value").partition(day.isoformat())[2].strip("/")
    for speech in root.iter("speech", "answer"):
        identifier = speech.get("by", "").lstrip("#")
        person, role = references.get(identifier), references.get(speech.get("as", "").lstrip("#"))
        label = text_of(speech.find("from"), without=_NOT_SPEECH).rstrip(": ")
        paragraphs = (p for p in speech.iter("p") if next(p.iterancestors("p", *_NOT_SPEECH), None) is None)
        text = spoken(text_of(paragraph, without=_NOT_SPEECH) for paragraph in paragraphs)
        if not text or (not identifier and re.match(r"(Question|Amendment|Motion)\b", label)):
            continue
        name = None if person is None else person.get("showAs")
        office = speech.get("as", "").lstrip("#") if role is None else role.get("showAs")
        # An eId holds within one file; the href names the person everywhere.
        key = identifier if person is None or len(person.get("href", "")) < 2 else person.get("href")
        yield Turn(
            text,
            id=speech.get("eId") or speech.get("id"),
            legislature=country_name(_value(root, "FRBRcountry", "value")),
            chamber=_HOUSES.get(house, house[:1].upper() + house[1:]) or None,
            date=day,
            debate=headings(*(text_of(one.find("heading"), _NOT_SPEECH) for one in list(speech.iterancestors())[::-1])),
            speaker=label or name or identifier,
            is_chair=is_chair(label) or is_chair(office),
            speaker_key=f"akn:{key}" if key else None,
            speaker_name=name,
            sitting=work or None,
        )
