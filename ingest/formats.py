"""Recognises a file's format from its content, and says how to read it."""

import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Literal

from ingest.files import InputFile, decode
from ingest.options import ReadOptions
from ingest.readers import canada, convokit, grids, hein, parlamint, parlparse, territories
from ingest.readers.akoma_ntoso import read_akoma_ntoso
from ingest.readers.columns import SPEECHES, find_columns
from ingest.readers.congressional_record import GRANULE
from ingest.readers.prose import prose_lines
from ingest.readers.roster import is_roster, read_roster, roster_score
from ingest.readers.tables import in_order, read_table
from ingest.turn import Document, NoSpeeches, RosterEntry, Turn

Kind = Literal[
    "archive", "companion", "unknown", "granule", "plain", "roster", "workbook", "parquet", "json", "jsonl",
    "delimited", "parlparse", "ourcommons", "akoma-ntoso", "parlamint", "parlamint-text", "hein", "convokit",
    "text", "html", "mht", "docx", "pdf",
]  # fmt: skip
TABLES = ("workbook", "parquet", "json", "jsonl", "delimited")

_ROOTS: dict[str, Kind] = {
    "publicwhip": "parlparse",
    "Hansard": "ourcommons",
    "akomaNtoso": "akoma-ntoso",
    "TEI": "parlamint",
    "html": "html",
    "HTML": "html",
}
_COMPANION_ROOTS = ("mods", "listPerson", "listOrg", "teiCorpus", "taxonomy", "xml_grep", "premis", "mets")
_COMPANION_NAMES = re.compile(r"people\.json|.*-meta(-en)?\.tsv|changedates\.txt|CREC-.*\.pdf", re.IGNORECASE)
_TEXT_SUFFIXES = ("", ".txt", ".text")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")


def header_score(options: ReadOptions) -> grids.Score:
    def score(cells: Sequence[str]) -> int:
        found = find_columns(cells, SPEECHES, options.columns)
        return len(found) + ("text" in found)

    return score


def recognise(file: InputFile, options: ReadOptions) -> Kind:
    is_convokits = re.fullmatch(convokit.COMPANIONS, file.name) and file.near(r"utterances\.jsonl")
    if is_convokits or _COMPANION_NAMES.fullmatch(file.name):
        return "companion"
    head = file.head()
    if head.startswith(b"PK\3\4"):
        return _recognise_zip(file)
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"%PDF"):
        return "pdf"
    if head.startswith(b"\xd0\xcf\x11\xe0") and file.suffix in (".doc", ".xls", ".docx", ".xlsx"):
        raise ValueError("it is an old or password-protected Office file; save it as DOCX or XLSX")
    if head[257:262] == b"ustar":
        raise ValueError("it is a tar archive; unpack it and name the folder")
    wide = head.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = head.decode(options.encoding, "replace") if options.encoding else decode(head[: 2**16] if wide else head)
    return _recognise_text(file, text.lstrip("\ufeff \t\r\n"), options)


def _recognise_zip(file: InputFile) -> Kind:
    with file.seekable() as stream:
        names = zipfile.ZipFile(stream).namelist()
    if "xl/workbook.xml" in names:
        return "workbook"
    if "word/document.xml" in names:
        return "docx"
    return "unknown" if "[Content_Types].xml" in names or "mimetype" in names else "archive"


def _recognise_text(file: InputFile, head: str, options: ReadOptions) -> Kind:
    line = re.split(r"[\r\n]", head, maxsplit=1)[0].strip()
    if file.suffix not in _TABLE_SUFFIXES:
        if re.search(r"(^|[>\r\n])\[Congressional Record\b.{0,80}\)\]", head[:2000]) and not head.startswith("{"):
            return "granule"
        if GRANULE.match(file.name) and file.suffix in (".htm", ".html"):
            return "granule"
        if head.startswith("<"):
            root = re.search(r"<(?:\w+:)?([A-Za-z_][\w-]*)", re.sub(r"(?s)<!--.*?(?:-->|$)", "", head))
            if root and (root[1] in _ROOTS or root[1] in _COMPANION_ROOTS):
                return _ROOTS.get(root[1], "companion")
        if file.suffix in (".htm", ".html") or re.match(r"(?i)<!doctype html", head):
            return "html"
        if re.match(r"(?i)mime-version:|from:", head) and "multipart/related" in head[:2000].lower():
            return "mht"
        if file.suffix in (".json", ".jsonl", ".ndjson") or re.match(r"\[\s*\{|\{\s*\"", head):
            return _recognise_json(file, head, line)
    if line == "speech_id|speech":
        return "hein"
    if line.startswith(("speakerid|speech_id|", "speech_id|chamber|date|number_within_file")):
        return "companion"
    if re.match(r"ParlaMint-\S+\t", line) or ("\t" in line and file.near(parlamint.metadata_name(file))):
        return "parlamint-text"
    if file.suffix in _TABLE_SUFFIXES:
        header = grids.delimited_header(head.splitlines(), roster_score)[2]
        return "roster" if is_roster(header, file.name) and "text" not in options.columns else "delimited"
    if not head or head.count("\0") > len(head) / 50:
        return "unknown"
    _, _, header = grids.delimited_header(head.splitlines(), header_score(options))
    columns = find_columns(header, SPEECHES, options.columns)
    if "text" in columns and (len(columns) > 1 or "text" in options.columns) and file.suffix not in (".md", ".py"):
        return "delimited"
    if file.suffix not in _TEXT_SUFFIXES:
        return "unknown"
    return "text" if territories.is_transcript(head.splitlines()) else "plain"


def _recognise_json(file: InputFile, head: str, line: str) -> Kind:
    if head.startswith("{") and '"content"' in head and re.search(r'"(itemno|speaker_bioguide|wkday)"', head):
        return "granule"
    if not (file.suffix in (".jsonl", ".ndjson") or re.match(r"\{.*\}\s*\n\s*\{", head)) or head.startswith("["):
        return "json"
    is_utterance = re.search(r'"(conversation_id|root)"', line) and re.search(r'"reply.to"', line)
    return "convokit" if is_utterance or file.near(r"(speakers|users)\.json") else "jsonl"


def table_grids(file: InputFile, kind: Kind, options: ReadOptions, score: grids.Score) -> list[grids.Grid]:
    if kind == "workbook":
        return grids.workbook(file, options.sheet, score)
    if kind == "parquet":
        return [grids.parquet(file)]
    if kind == "jsonl":
        return [grids.records_grid(file, partial(grids.json_lines, file, options.encoding))]
    if kind == "json":
        records = grids.json_records(json.loads(file.text(options.encoding), strict=False))
        return [grids.records_grid(file, lambda: enumerate(records, 1))]
    return [grids.delimited(file, options.encoding, score)]


def _table_turns(file: InputFile, kind: Kind, options: ReadOptions, sheet: int = 0) -> Iterator[Turn]:
    grid = table_grids(file, kind, options, header_score(options))[sheet]
    if canada.is_lipad(grid) and not options.columns:
        return in_order(canada.read_lipad(grid, options))
    return in_order(read_table(grid, options)) if options.in_order else read_table(grid, options)


def _table_note(file: InputFile, kind: Kind, options: ReadOptions, sheet: int = 0) -> str:
    grid = table_grids(file, kind, options, header_score(options))[sheet]
    if canada.is_lipad(grid) and not options.columns:
        return "columns: Lipad's"
    columns = find_columns(grid.header, SPEECHES, options.columns)
    read = ", ".join(f"{name} <- {grid.header[index]}" for name, index in columns.items())
    unread = ", ".join(name for index, name in enumerate(grid.header) if name and index not in columns.values())
    return f"columns: {read}" + (f"; not read: {unread}" if unread else "")


def _table(name: str, format_: str, file: InputFile, *how: Any) -> Document:
    return Document(
        name, f"{format_} table", partial(_table_turns, file, *how), [file], note=partial(_table_note, file, *how)
    )


def roster_entries(file: InputFile, kind: Kind, options: ReadOptions) -> Iterator[RosterEntry]:
    tables = table_grids(file, kind, options, roster_score)
    return read_roster(max(tables, key=lambda grid: roster_score(grid.header)), options)


def _hansard_turns(file: InputFile, kind: Kind, options: ReadOptions) -> Iterator[Turn]:
    lines = prose_lines(file, kind, options.encoding)  # type: ignore[arg-type]
    if not territories.is_transcript(lines):
        raise NoSpeeches(f"{file} has no turns that open with a label such as `Mr. Name:`.")
    return territories.read_hansard(lines, "/".join(file.path.parts[-3:]))


def documents_in(file: InputFile, kind: Kind, options: ReadOptions) -> list[Document]:
    """The documents of a file that stands alone or with the lists of members near it."""

    def document(
        format_: str, read: Callable[[], Iterable[Turn]], publisher: str | None = None, lists: str = "", levels: int = 0
    ) -> list[Document]:
        files = [file, *(file.near(lists, levels) if lists else ())]
        return [Document(str(file), format_, lambda: in_order(read()), files, publisher)]

    encoding = options.encoding
    if kind == "workbook":
        sheets = list(enumerate(table_grids(file, kind, options, header_score(options))))
        wanted = [sheet for sheet in sheets if "text" in find_columns(sheet[1].header, SPEECHES, options.columns)]
        if not sheets:
            raise ValueError("it has no visible sheet")
        return [_table(grid.name, "XLSX", file, kind, options, number) for number, grid in wanted or sheets[:1]]
    if kind in TABLES:
        name = {"parquet": "Parquet", "json": "JSON", "jsonl": "JSON Lines", "delimited": "Delimited"}[kind]
        return [_table(str(file), name, file, kind, options)]
    match kind:
        case "roster":
            return [Document(str(file), "Roster", tuple, [file], roster=partial(roster_entries, file, kind, options))]
        case "parlparse":
            return document("ParlParse", partial(parlparse.read_parlparse, file), kind, parlparse.MEMBER_LISTS, 2)
        case "ourcommons":
            return document("Canadian House of Commons XML", partial(canada.read_ourcommons, file), kind)
        case "akoma-ntoso":
            return document("Akoma Ntoso", partial(read_akoma_ntoso, file), kind)
        case "parlamint":
            return document("ParlaMint TEI", partial(parlamint.read_tei, file), kind, parlamint.LISTS, 2)
        case "parlamint-text":
            read = partial(parlamint.read_text, file, encoding)
            return document("ParlaMint text", read, "parlamint", parlamint.metadata_name(file))
        case "hein":
            return document("hein-daily", partial(hein.read_hein, file, encoding), None, hein.companion_names(file))
        case "convokit":
            return document("ConvoKit", partial(convokit.read_convokit, file, encoding), None, convokit.COMPANIONS)
    return document(f"Hansard as {kind.upper()}", partial(_hansard_turns, file, kind, options), "hansard")
