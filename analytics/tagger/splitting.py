"""Where sentences start and end."""

import re
from collections.abc import Iterator

# Control characters, zero-width spaces and direction marks separate words as white space does.
SPACE = r"\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_OPENERS = "\"'‘“«([{—–-*_•¿¡"

_CANDIDATE = re.compile(
    rf"""(?P<stop>[.?!…؟।。？！]++(?:[ \xa0]\.(?!\w))*+)(?P<closers>(?:["'’”»)\]]|[ \xa0]»)*+)(?P<gap>[{SPACE}]*+)
       | (?P<line>[\n\r\u2028\u2029][{SPACE}]*+)""",
    re.VERBOSE,
)
_LINE_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]")
_VISIBLE = re.compile(rf"[^{SPACE}](?:.*[^{SPACE}])?", re.DOTALL)
_NEXT_WORD = re.compile(rf"[{re.escape(_OPENERS)}$£€ ]*+(\w*)")
_MORE_OF_A_NAME = re.compile(r"(?:[A-Z]|No)\.|(?:First|Second|Third|Under|People|Still|Will) [A-Z][a-z]")
_LAST_WORD = re.compile(r"[\w.&’']*$")
_LIST_ITEM = re.compile(r"[“\"‘]*(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\)|\d{1,3}\.\s|[•·▪*—–-])")
_LIST_NUMBER = re.compile(
    rf"(?:^[{SPACE}]*|[:;] (?:and )?)[“\"‘(]*(?:(?:No\.|SEC\.|Sec\.) )?(?:\d{{1,3}}(?:\.\d+)*|[A-Za-z]|[IVX]+|[ivx]+)$"
)
_OPEN_LIST_ITEM = re.compile(r";[”’\"]?(?: (?:and|or|et),?)?$")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,3}\.)+[A-Za-z]{1,3}")
_BROKEN_PHRASE = re.compile(r"[a-z,] ?\r?\n[a-z]")
_WRAP_WIDTH = 120
_CONTEXT = 40

# These never end a sentence.
TITLES = frozenset(
    """Mr Mrs Ms Mx Messrs Mme Mlle MM Dr Drs Prof Hon Rt Rev Revd Msgr Fr Gov Lt Col Sgt Capt Cpl Pvt Pfc Spc Maj Brig
    Adm Cmdr Cdr Cst Insp Supt Cllr Mt Ste hon rt mr mrs dr v vs e.g i.e E.g I.e cf viz""".split()
)
TITLES |= {title.upper() for title in ("Mr", "Mrs", "Messrs", "Dr", "Hon", "Rev")}
# These end one only before a word that usually starts one.
ABBREVIATIONS = frozenset(
    """St Ft Jr JR Sr SR Esq Sen Sens Rep Reps Gen Pres Sec Secs Amb Atty Asst Inc Ltd Co Corp Bros Assn Dept Univ
    Ave Blvd Rd Hwy Res RES Con CON Cong Sess Stat Pub Doc Rept Amdt Ch Reg Ct Cir Supp Jan Feb Mar Apr Jun Jul Aug
    Sep Sept Oct Nov Dec Ala Ariz Calif Colo Conn Fla Ga Ky Md Mich Minn Neb Nev Okla Pa Tenn Va Vt Wis Wyo Ont Que
    Alta Sask etc al seq approx govt dept incl lb lbs oz ft sq jr sr inc""".split()
)
# These are abbreviations only before a number.
_BEFORE_NUMBERS = frozenset("no nos vol vols art sec para paras p pp c cc col cols s ss ch cl fig ext tel cm".split())
# After these, a single letter is a label and no initial: "Medicare Part D."
_LETTERED = frozenset(
    """part parts plan title schedule appendix annex exhibit section subtitle division class category type phase war
    vitamin hepatitis option rule chapter article tier grade triple generation""".split()
)
_OPENING_WORDS = frozenset(
    """A About According Additionally After Again All Almost Along Already Also Although Among An And Another Any Anyone
    Are As At Based Because Before Besides Between Both But By Can Certainly Clearly Consequently Could Currently
    Despite Did Do Does During Each Earlier Even Every Everybody Everyone Everything Finally First For Fortunately From
    Further Furthermore Given Had Has Have Having He Her Here His How However I If Imagine In Indeed Instead Is It Its
    Just Last Later Let Like Look Madam Many Maybe Meanwhile More Moreover Most Mr Mrs Ms Much My Neither Never
    Nevertheless No Nobody None Nor Not Nothing Now Obviously Of Often On Once One Only Or Other Others Our Over People
    Perhaps Please Rather Recently Right Sadly Second Secondly Several She Should Similarly Simply Since So Some Someone
    Sometimes Still Such Thank Thanks That The Their Then There Therefore These They Think Third This Those Though
    Through Throughout Thus To Today Together Tomorrow Tonight Too Two Under Unfortunately Unless Unlike Until Upon Was
    We Well Were What Whatever When Where Whereas Whether Which While Who Why Will With Within Without Would Yes
    Yesterday Yet You Your""".split()
)


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Character spans, in order, that hold everything in `text` but the space between sentences."""
    uncased = text.islower()
    wrapped = _is_wrapped(text)
    start = 0
    for match in _CANDIDATE.finditer(text):
        # Only a bounded context is read, which keeps the time linear.
        before = text[max(start, match.start() - _CONTEXT) : match.start()]
        after = text[match.end() : match.end() + _CONTEXT]
        if match["stop"]:
            ends = _stop_ends_sentence(match, before, after, uncased)
        else:
            ends = _line_ends_sentence(match["line"], before.rstrip(), after, wrapped)
        if ends:
            yield from _trimmed(text, start, match.end())
            start = match.end()
    yield from _trimmed(text, start, len(text))


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if visible := _VISIBLE.search(text, start, end):
        yield visible.span()


def _is_wrapped(text: str) -> bool:
    """Whether lines end at a margin, as in text from a PDF, and not with paragraphs."""
    return "\n" in text and max(map(len, text.splitlines())) <= _WRAP_WIDTH and bool(_BROKEN_PHRASE.search(text))


def _stop_ends_sentence(match: re.Match[str], before: str, after: str, uncased: bool) -> bool:
    stop, closers, gap = match["stop"], match["closers"], match["gap"]
    if stop[0] in "。？！":
        return True
    word = _LAST_WORD.search(before.rpartition(" ")[2])[0].lstrip("’'.")  # type: ignore[index]
    if not gap:  # a space lost in extraction: "in the end.The"
        lost = len(word) > 3 and word.isalpha() and word.islower() and not closers
        return lost and after.partition(" ")[0].rstrip(",") in _OPENING_WORDS
    following = _NEXT_WORD.match(after)[1]  # type: ignore[index]
    breaks = len(_LINE_BREAK.findall(gap))
    plain = stop == "." and not closers
    if breaks > 1 or (breaks and not plain and not after[:1].islower()):
        return True
    if after[:1] in ",;:)]" or not before.strip(_OPENERS + " "):
        return False

    if plain:
        if word in TITLES or _LIST_NUMBER.search(before):
            return False
        if word.lower() in _BEFORE_NUMBERS and after[:1].isdigit() and not breaks:
            return False
        if _is_abbreviation(word, before):
            return (following in _OPENING_WORDS and not _MORE_OF_A_NAME.match(after)) or (
                breaks > 0 and following[:1].isupper()
            )
    elif stop.endswith((".", "…")) and stop != ".":  # an ellipsis
        return following[:1].isupper() and (following != "I" or stop.count(".") > 3 or stop == "….")
    elif closers[-1:] in (")", "]") and _is_abbreviation(word, before):
        return following in _OPENING_WORDS

    if following[:1].islower() and following.islower():
        # An unlisted abbreviation is short. In text without capitals there is nothing better to go by.
        return uncased or breaks > 0 or bool(_LIST_ITEM.match(after)) or (plain and len(word) > 5)
    return True


def _is_abbreviation(word: str, before: str) -> bool:
    if len(word) == 1 and word.isalpha():
        previous = before[:-1].split()[-1:]
        is_pronoun = word == "I" and before[-2:-1] == " " and previous[0].islower() if previous else False
        return not is_pronoun and not (previous and previous[0].lower() in _LETTERED)
    return word in ABBREVIATIONS or bool(_DOTTED.fullmatch(word))


def _line_ends_sentence(gap: str, before: str, after: str, wrapped: bool) -> bool:
    """For a line without a full stop. Hansard sets a quotation on its own line, in the middle of a sentence."""
    if _OPEN_LIST_ITEM.search(before) and not (wrapped and after[:1].islower()):
        return True
    if _LIST_ITEM.match(after) and (not wrapped or before.endswith(":")):
        return True
    if before.endswith((",", ":")) or after[:1].islower():
        return False
    if after.startswith(("“", "‘", '"')):
        return before.endswith(("”", "’", '"'))
    return not wrapped or len(_LINE_BREAK.findall(gap)) > 1
