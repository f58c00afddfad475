"""The Canadian House of Commons: its own XML, and Lipad's CSV."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace

from ingest.files import InputFile
from ingest.options import ReadOptions
from ingest.people.labels import is_chair, parse_label
from ingest.people.parties import is_canadian_party
from ingest.readers.columns import squeezed
from ingest.readers.dates import DateColumn, is_missing
from ingest.readers.grids import Grid
from ingest.readers.markup import Element, headings, parse_xml, spoken, text_of
from ingest.readers.tables import filled_rows
from ingest.turn import Turn
from schema.errors import HustingsError

_NOT_SPEECH = ("ProceduralText", "Division", "WrittenQuestionResponse", "Timestamp", "FloorLanguage", "Pause")
_WITNESS = "28"


def read_ourcommons(file: InputFile) -> Iterator[Turn]:
    root = parse_xml(file)
    sitting = _sitting(root)
    parties = _parties(root)
    for subject in root.iter("Intervention", "ParaText"):
        if next(subject.iterancestors("Intervention", *_NOT_SPEECH), None) is not None:
            continue
        speaker = subject.find("PersonSpeaking/Affiliation")
        own_label = text_of(speaker) or text_of(subject.find("PersonSpeaking")).rstrip(": ")
        for number, (label, text) in enumerate(_voices(subject, own_label)):
            own = speaker is not None and label == own_label
            party = (parties.get(speaker.get("DbId")) if own else None) or parties.get(parse_label(label).words)
            identifier = subject.get("id") and subject.get("id") + (f"-{number}" if number else "")
            chair = is_chair(label)
            yield replace(
                sitting,
                text=text,
                id=identifier,
                debate=_debate(subject),
                speaker=label,
                party=None if chair else party,
            )


def sitting_day(file: InputFile) -> datetime.date:
    return _day(_items(parse_xml(file)))


def _items(root: Element) -> dict[str, str]:
    return {item.get("Name"): text_of(item) for item in root.iter("ExtractedItem")}


def _day(items: dict[str, str]) -> datetime.date:
    try:
        return datetime.date(*(int(items[f"MetaDateNum{part}"]) for part in ("Year", "Month", "Day")))
    except KeyError, ValueError, OverflowError:
        raise ValueError("MetaDateNumYear, MetaDateNumMonth and MetaDateNumDay do not give a date") from None


def _sitting(root: Element) -> Turn:
    items = _items(root)
    committee = items.get("MetaDocumentCategory", "").lower() == "committee"
    name = items.get("InstitutionDebateEn") or items.get("InstitutionDebate") or "Committee"
    french = root.get("{http://www.w3.org/XML/1998/namespace}lang", "").upper() == "FR"
    return Turn(
        "",
        legislature="Canada",
        chamber=name if committee else "House of Commons",
        date=_day(items),
        sitting=items.get("MetaNumberNumber", "").lstrip("0") or None,
        # The two languages are one sitting. The longer name is the later edition, so English is kept.
        edition="french" if french else "english",
    )


def _parties(root: Element) -> dict[object, str | None]:
    """By DbId and by name: only a member's first turn prints the party."""
    parties: dict[object, str | None] = {}
    for speaker in root.iterfind(".//PersonSpeaking/Affiliation"):
        label = text_of(speaker)
        found = re.search(r", ?([^,()]+)\)[ :]*$", label)
        if found and is_canadian_party(found[1]) and speaker.get("Type") != _WITNESS:
            name = parse_label(label).words
            parties[name] = found[1] if parties.get(name, found[1]) == found[1] else None
            if speaker.get("DbId"):
                parties[speaker.get("DbId")] = found[1]
    return parties


def _voices(subject: Element, own_label: str) -> Iterator[tuple[str, str]]:
    """An intervention's turns: a paragraph that opens with a bold name and a colon is another voice."""
    voices: list[tuple[str, list[str]]] = [(own_label, [])]
    for paragraph in subject.iter("ParaText"):
        if next(paragraph.iterancestors("ParaText", *_NOT_SPEECH), None) is not None:
            continue
        text = text_of(paragraph, without=_NOT_SPEECH, breaks=("QuotePara",))
        bold = text_of(paragraph.find("B")).rstrip(": ")
        if bold and (label := re.match(rf"{re.escape(bold)} ?:", text)) and _names_a_speaker(bold):
            voices.append((bold, [text[label.end() :]]))
        elif re.fullmatch(r"\([^()]*\)\.?", text):
            continue
        elif len(voices) > 1 and parse_label(voices[-1][0]).kind == "nobody":
            last_named = next((label for label, _ in voices[::-1] if parse_label(label).kind != "nobody"), own_label)
            voices.append((last_named, [text]))
        else:
            voices[-1][1].append(text)
    return ((label, text) for label, paragraphs in voices if label and (text := spoken(paragraphs)))


def _names_a_speaker(bold: str) -> bool:
    name = parse_label(bold)
    return name.kind != "person" or (len(name.words) > 1 and len(bold) < 200) or name.gender is not None


def _debate(element: Element) -> str | None:
    order = next(element.iterancestors("OrderOfBusiness"), None)
    subject = next(element.iterancestors("SubjectOfBusiness"), None)
    if subject is None:
        return None
    # A subject without a title goes on under the one before it.
    titles = (text_of(one.find("SubjectOfBusinessTitle")) for one in (subject, *subject.itersiblings(preceding=True)))
    return headings(
        None if order is None else text_of(order.find("OrderOfBusinessTitle")),
        next(filter(None, titles), None),
        text_of(subject.find("SubjectOfBusinessQualifier")),
    )


def is_lipad(grid: Grid) -> bool:
    names = set(map(squeezed, grid.header))
    return {"speechtext", "speechdate"} <= names and bool({"speakeroldname", "basepk", "maintopic"} & names)


def read_lipad(grid: Grid, options: ReadOptions) -> Iterator[Turn]:
    names = [squeezed(name) for name in grid.header]
    text, date = names.index("speechtext"), names.index("speechdate")
    dates = DateColumn(options.date_order, lambda: (cells[date] for _, cells in filled_rows(grid, text)))
    for number, cells in filled_rows(grid, text):
        row = {name: cell for name, cell in zip(names, cells, strict=False) if not is_missing(cell)}
        label = row.get("speakeroldname") or row.get("speakername")
        # Lipad gives headings and the clerk's lines rows of their own, without a speaker.
        if not label or row.get("speakerposition") in ("stagedirection", "topic", "subtopic"):
            continue
        try:
            day = dates.read(cells[date])
        except ValueError as error:
            raise HustingsError(f"{grid.name}, row {number}: {error}.") from None
        if words := spoken([row.get("speechtext", "")]):
            yield Turn(
                words,
                id=row.get("basepk"),
                legislature="Canada",
                chamber="House of Commons",
                date=day,
                debate=headings(row.get("maintopic"), row.get("subtopic"), row.get("subsubtopic")),
                speaker=label,
                party=row.get("speakerparty"),
                speaker_key=f"lipad:{row['pid']}" if re.search(r"\d", row.get("pid", "")) else None,
                speaker_name=row.get("speakername"),
                row=number,
            )
