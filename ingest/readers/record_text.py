"""Splits the hard-wrapped text of the Congressional Record into turns.

Indentation carries the meaning: a spoken paragraph opens two spaces in, and inserted documents, bills, vote lists
and headings stand further in.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from ingest.people.states import STATES
from ingest.readers.markup import spoken

_TITLE = r"(?:M[Rr][Ss]?\.?|M[Ss]\.?|Miss|MISS|D[Rr]\.)"
_PLACE = rf"(?: (?i:of (?:{'|'.join(STATES.values())}))| of [A-Z][a-z]+(?: [A-Z][a-z]+)?)"
_SURNAME = (
    r"(?:(?:de|la|van|von|Van|St\.|ST\.|Manager|Counsel|[A-Z]\.(?:[A-Z]\.)?) ){0,3}[\w'’]{0,4}[A-ZÀ-Þ]{2}[\w'’-]*"
)
_ASIDES = r"(?: ?(?:\([^()]{1,120}\)|\[[^\[\]]{1,120}\])){0,3}"
_LABEL = re.compile(
    rf"""({_TITLE} {_SURNAME}(?: {_SURNAME}){{0,3}}(?:, (?:JR|Jr))?{_PLACE}?{_ASIDES}"""
    rf"""|{_TITLE} [A-Z][\w'’-]+{_PLACE}?(?=\. (?:Mr\.|Madam) (?:President|Speaker|Chair\w*),)"""
    rf"""|(?:The|THE) (?i:(?:acting |vice |deputy )?(?:speaker|president|chair(?:man|woman)?|presiding officer"""
    rf"""|chief justice|(?:legislative )?clerk)(?: pro tempore)?){_ASIDES})\.(?: |$)"""
)
_NARRATION = re.compile(
    r"There (?:was|being) no objection"
    r"|The (?:[\w ]{0,30} )?[Cc]lerk (?:then )?"
    r"(?:read|proceeded|called|(?:re)?designated|announced|continued|resumed|led)\b"
    r"|The (?:question|vote) was taken|The result (?:of the vote )?was announced|The yeas and nays (?:were|resulted)"
    r"|A recorded vote was (?:ordered|refused)|A motion to reconsider was|The previous question was ordered"
    r"|(?:So|Accordingly,?) (?:\(.{0,80}\),? )?the [\w ]{0,40}(?:\(.{0,60}\),? )?(?:, as \w+, )?(?:was|were) "
    r"(?:not )?(?:agreed|rejected|passed|suspended|ordered|laid|confirmed|approved|sustained)"
    r"|Accordingly(?:,| \().{0,80}the (?:House|Committee|Senate) (?:resolved|rose|stood|adjourned)"
    r"|(?:Thereupon|Whereupon),? .{0,60}(?:Senate|House)|The (?:House|Senate) (?:met at|proceeded to|resumed|continued)"
    r"|The (?:(?:committee )?amendments?(?: in the nature of a substitute)?|motions?|bill"
    r"|(?:joint |concurrent )?resolution|preamble|nominations?|conference report|title)"
    r"\b(?: to [\w ]{0,40}?)?(?: ?\(.{0,60}\))?(?:,? as (?:amended|modified),?){0,2}(?: en bloc)? (?:was|were) "
    r"(?:agreed to|rejected|ordered to be|read (?:the|a) third time|passed|confirmed|withdrawn|amended so as)"
    r"(?:\.$| engrossed| read| and passed|,| to read| en bloc)"
    r"|The (?:text of the )?(?:amendments?|bill|(?:\w+ )?resolution|motion|message of the President|modification)"
    r"(?: ?\(.{0,60}\))?(?:,? (?:as \w+|with its preamble),?)? (?:is|are|reads) as follows:"
    r"|The (?:material|article|letters?|rules|information|statement|report)(?: previously)?(?: referred to)? follows?:$"
    r"|The (?:\w+ )?Chaplain, .{0,120}offered the following"
    r"|The (?:Acting )?(?:Chair\w*|Speaker)\b.{0,60} assumed the [Cc]hair"
    rf"|(?:{_TITLE}|Messrs\.|Several Senators) (?!President|Speaker|Chair).{{0,1500}}"
    rf"(?:addressed the Chair|changed (?:his|her|their) votes? from.{{0,40}})\.?(?:'')?$"
    r"|Stated (?:for|against):"
)
_ADDRESS = re.compile(r"(?:Mr\.|Madam) (?:President|Speaker|Chair\w*),|I |The Chair recognizes")
_FURNITURE = re.compile(r"\s*(?:\[\[Page [^\]]*\]\]|\{time\}\s*\d*)\s*")
BREAK = "____"
"""A rule across the page, which ends any turn."""
NARRATION = "{narration}"
"""Marks the clerk's words, for a reader that knows where they begin."""


@dataclass
class _Paragraph:
    indent: int
    text: str


def _paragraphs(lines: list[str]) -> Iterator[_Paragraph]:
    current = _Paragraph(0, "")
    for line in lines:
        if not line.strip() or _FURNITURE.fullmatch(line):
            continue
        words = " ".join(line.split())
        indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        if words.startswith("<bullet>"):
            words, indent = words.removeprefix("<bullet>").strip(), min(indent, 3) or 2
        if indent or not current.text or current.text == BREAK or (current.text[-1] in ".?!" and _LABEL.match(words)):
            yield current
            current = _Paragraph(indent, words)
        elif current.indent > 3:
            yield current
            current = _Paragraph(0, words)
        else:
            current.text += words if re.search(r"\S-$", current.text[-2:]) else f" {words}"
    yield current


def _is_layout(text: str) -> bool:
    """A line of a table, or a heading so long that it is hardly indented."""
    is_heading = (text.isupper() or text.islower()) and text[-1] not in ".?!:,'"
    return not text or is_heading or bool(re.search(r"\.{6}|^-{6}", text[:200]) and not _LABEL.match(text))


def split_turns(lines: list[str]) -> list[tuple[str, str]]:
    """Each turn's label and text."""
    turns: list[tuple[str, list[str]]] = []
    speaking = resumable = False
    for paragraph in _paragraphs(lines):
        text = paragraph.text.replace("<bullet>", "").strip()
        if text.startswith(BREAK):
            speaking = resumable = False
        elif paragraph.indent > 3 or _is_layout(text):
            pass
        elif label := _LABEL.match(text):
            turns.append((label[1], [text[label.end() :]]))
            speaking = resumable = True
        elif text.startswith(NARRATION) or _NARRATION.match(text):
            speaking = False
        elif re.match(r"\((?:The|At|Mr|Mrs|Ms|Miss|By|On|During|See|Purpose)\b.*(?:\)\.?$|given permission)", text):
            pass
        elif speaking or (resumable and _ADDRESS.match(text)):
            turns[-1][1].append(text)
            speaking = True
        if paragraph.text.endswith("<bullet>"):
            speaking = resumable = False
    return [(label, text) for label, paragraphs in turns if (text := spoken(paragraphs))]


def starts_with_label(text: str) -> bool:
    return bool(_LABEL.match(" ".join(text[:600].replace("<bullet>", "").split())))


def first_heading(lines: list[str]) -> str | None:
    heading: list[str] = []
    if re.match(r"\s*By [A-Z]", "".join(lines[:10])):  # a bill's sponsors and long title come first
        lines = list(dropwhile(lambda line: not line.isupper() or line.lstrip().startswith("By "), lines[:40]))
    for line in lines:
        words = " ".join(line.split())
        if heading and not words:
            break
        if words and not _FURNITURE.fullmatch(line):
            if words.startswith((BREAK, "<bullet>")) or starts_with_label(words) or sum(map(str.islower, words)) > 8:
                break
            heading.append(words)
    return " ".join(heading)[:1000] or None
