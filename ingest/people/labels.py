"""What a printed speaker's label says about who spoke."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from ingest.people.states import state_name

_PARENTHESIS = re.compile(r"\((?:[^()]|\([^()]*\))*(?:\)|$)|\[[^\[\]]*(?:\]|$)")
_CHAIR = re.compile(
    r"""(?:(?:the|mr|mrs|ms|miss|madam|madame|mme|m|hon|honourable|le|la|l|an|el|sr|sra)\ )*
    (?:(?:acting|assistant|deputy|vice|temporary|first|second|third|joint|lord|legislative|senior|chief|principal
        |reading|bill|journal|law|committee|co|leas)\ )*
    (?:speaker|chair|chairman|chairwoman|chairperson|presiding\ officer|clerk|clerks?\ at\ the\ table|sergeant\ at\ arms
        |ch?eann\ comhairle|cathaoirleach|chathaoirleach|llywydd)
    (?:\ (?:pro\ tem(?:pore)?|elect|designate|gniomhach|assistant
        |of\ (?:the\ )?(?:house|assembly|committees?|ways\ and\ means|senate|legislative\ assembly)\b.*))?""",
    re.VERBOSE,
)
# A bare "President" may head a government; with these words around it, it presides over a chamber.
_PRESIDENT = re.compile(
    r"(?:the )?(?:acting )?president pro tem(?:pore)?|the vice president|the chief justice"
    r"|(?:the )?(?:acting|deputy) president|(?:mr|madam|madame) president"
    r"|(?:le|la|l|el) (?:vice ?)?president[ea]?(?: suppleante?| adjointe?| del parlament| de la mesa.*| des comites.*)?"
)
_NOBODY = re.compile(
    r"(?:(?:some|an?|several|many|other|the|all) )?(?:(?:hon|honourable|honorable|noble) )?"
    r"(?:members?|senators?|lords?|deputies|deputy|voices?|interjections?)|(?:des|une) voix"
    r"|unknown|unidentified(?: \w+)?|n a|anonymous|"
)
_MINISTER = re.compile(r"the (?!hon|right|rt)|minister|secretary|parliamentary|tanaiste|taoiseach")
_GENDERS = dict.fromkeys(("mr", "sir", "lord", "mister"), "m") | dict.fromkeys(
    ("mrs", "ms", "miss", "mme", "mlle", "madam", "madame", "dame", "lady", "baroness"), "f"
)
_TITLES = {
    *_GENDERS, "the", "hon", "l hon", "honourable", "honorable", "right", "rt", "dr", "prof", "professor", "rev",
    "reverend", "senator", "sen", "rep", "representative", "deputy", "congressman", "congresswoman", "manager",
}  # fmt: skip
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
_HONOURS = {"mp", "mla", "mpp", "td", "qc", "kc", "obe", "cbe", "mbe"}


class Name(NamedTuple):
    kind: Literal["person", "office", "nobody"]
    shown: str
    """The name without titles, in ordinary capitals."""
    words: tuple[str, ...] = ()
    """Its words, folded for comparison. A hyphenated surname is several."""
    gender: str | None = None
    place: str | None = None
    """What follows "of", by which Congress and the Lords tell namesakes apart."""
    suffix: str | None = None


def fold(text: str) -> str:
    """Lower case, without accents or punctuation."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


@lru_cache(maxsize=50_000)
def is_chair(label: str | None) -> bool:
    return label is not None and parse_label(label).kind == "office"


@lru_cache(maxsize=50_000)
def parse_label(label: str) -> Name:
    bare = " ".join(_PARENTHESIS.sub(" ", label).split()).strip(" :.,;")
    folded = fold(bare)
    if _CHAIR.fullmatch(folded) or _PRESIDENT.fullmatch(folded):
        words = folded.split()
        while words[0] in ("the", "mr", "mrs", "ms", "miss", "madam", "madame", "hon"):
            words.pop(0)
        shown = " ".join(word if word in ("pro", "tempore", "of", "the", "at") else word.title() for word in words)
        return Name("office", shown if words[0] in ("le", "la", "an", "el") else f"The {shown}", tuple(words))
    if _NOBODY.fullmatch(folded):
        return Name("nobody", bare)
    if _MINISTER.match(folded) and (holder := re.search(r"\(([^()]+)\)", label)):
        titles = fold(holder[1]).split()[:1]
        if titles and titles[0] in _TITLES - {"the"}:
            return _person(holder[1])
    return _person(bare)


def _person(bare: str) -> Name:
    bare = re.sub(r"(?i)^(?:le|la) très hon\. ", "", bare)
    name, *place = re.split(r" of (?=\w)", bare, maxsplit=1, flags=re.IGNORECASE)
    suffix = gender = None
    pieces = [piece.split() for piece in re.sub(r"(?i)\b(mrs?|ms|dr|hon)\.(?=\w)", r"\1. ", name).split(",")]
    for piece in pieces:
        while piece and fold(piece[-1]) in _SUFFIXES | _HONOURS and sum(map(len, pieces)) > 1:
            if (ending := fold(piece.pop())) in _SUFFIXES:
                suffix = ending
    pieces = [piece for piece in pieces if piece]
    titled = bool(pieces) and fold(pieces[0][0]) in _TITLES
    # "Finch, Ada" is a name turned round; in "Ms. Ada Finch, Minister" an office follows.
    turned = len(pieces) == 2 and not titled and (len(pieces[0]) == 1 or len(pieces[1]) <= 2)
    words = pieces[1] + pieces[0] if turned else pieces[0] if pieces else []
    peerage = words[0].title() if len(words) > 1 and words[0].lower() in ("lord", "baroness", "lady") else None
    while len(words) > 1 and (fold(words[0]) in _TITLES or (words[0] == "M." and len(words) > 2 and not titled)):
        gender = _GENDERS.get(fold(words.pop(0)), gender)
    if place and not gender and fold(" ".join(words)) in ("minister", "secretary", "leader", "president", "bishop"):
        words, place = [*words, "of", *place[0].split()], []
    shown = " ".join(_capitalised(word) for word in words)
    key = tuple(fold(re.sub(r"['’]", "", shown)).split())
    if not key:
        return Name("nobody", bare)
    return Name(
        "person",
        f"{peerage} {shown}" if peerage else shown,
        key,
        gender,
        state_name(_capitalised(place[0])) if place else None,
        suffix,
    )


def _capitalised(word: str) -> str:
    word = word if len(word) <= 2 or "." in word[:-1] else word.rstrip(".")
    if re.search(r"\d|_", word) or not re.search(r"[^\W\d_]{2}", word):
        return word
    if prefixed := re.fullmatch(r"([A-Z][a-z]{1,2})([A-Z]{2,}.*)", word):
        return prefixed[1] + prefixed[2].title()
    if word.isupper():
        return re.sub(r"\bMc(\w)", lambda found: "Mc" + found[1].upper(), word.title())
    return word
