"""Which names belong to one person. Where two people could be meant, a name joins neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analytics.entities.usage import Usage
from analytics.narratives.phrases import name_key
from analytics.narratives.syntax import words

_MALE = words("mr sir lord king prince father brother congressman chairman")
_FEMALE = words("mrs ms miss lady dame baroness queen princess mother sister congresswoman chairwoman")
_OFFICES = words(
    """president vice senator sen governor gov premier minister secretary chancellor representative rep congressman
    congresswoman speaker chairman chairwoman mayor judge justice general gen admiral colonel captain sergeant
    corporal lieutenant private major specialist commissioner ambassador director administrator attorney leader chief
    king queen prince princess pope bishop archbishop cardinal rabbi reverend rev pastor professor prof dr doctor
    officer councillor"""
)
_TITLES = _MALE | _FEMALE | _OFFICES | words("prime deputy former late hon honourable honorable right staff first mp")
_SUFFIXES = words("jr sr ii iii iv")
_SHORT_FORMS = {
    "bill": "william", "bob": "robert", "dick": "richard", "jim": "james", "jimmy": "james", "joe": "joseph",
    "tom": "thomas", "tony": "anthony", "ted": "edward", "mike": "michael", "don": "donald", "ron": "ronald",
    "dave": "david", "chuck": "charles", "steve": "stephen", "al": "albert", "usama": "osama",
}  # fmt: skip
_MALE_NAMES = frozenset({*_SHORT_FORMS, *_SHORT_FORMS.values()} - {"usama", "osama"}) | words(
    """john paul peter mark george frank jack ben dan daniel matthew andrew christopher brian kevin steven eric scott
    jeff gary larry tim timothy patrick henry harry ed ken"""
)
_FEMALE_NAMES = words(
    """mary patricia linda barbara elizabeth jennifer maria susan margaret dorothy lisa nancy karen betty helen sandra
    donna carol ruth sharon sarah laura anne ann jane emily emma kate amy julie theresa eleanor hillary michelle jill
    melania rosalynn jacqueline"""
)
# A short name goes to a person only when nearly all the mentions of its rivals are that person's.
_DOMINANCE = 0.95
_CAPITALS = re.compile(r"(?![IV]+\b)[A-Z]{3,}\b|^[A-Z][AEIOUY]\b|^[AE][A-Z]\b")


class _Name(NamedTuple):
    usage: Usage
    titles: frozenset[str]
    parts: tuple[str, ...]
    suffix: str


def _after_titles(parts: Sequence[str]) -> int:
    """Whatever precedes a title describes the person too: "Iraqi President Saddam Hussein"."""
    return max((index + 1 for index, part in enumerate(parts[:-1]) if part in _TITLES), default=0)


def _without_suffix(name: str) -> tuple[list[str], str]:
    parts = name.split()
    return (parts[:-1], parts[-1]) if len(parts) > 1 and parts[-1] in _SUFFIXES else (parts, "")


def in_usual_case(name: str) -> str:
    """The Congressional Record prints members' names in capitals: PATSY MINK, JOHN McCAIN. Acronyms are kept."""
    parts, lower = name.split(), name.lower().replace(".", "").split(" ")
    surname = parts[-2] if len(parts) > 1 and lower[-1] in _SUFFIXES else parts[-1]
    if len(parts) == 1 or not re.search("[A-Z]{2}", surname):
        return name
    start = _after_titles(lower)
    own = _CAPITALS.sub(lambda word: word[0].capitalize(), " ".join(parts[start:]))
    titles = (
        part.capitalize() if part.isupper() and part.lower() in _TITLES - {"mp"} else part for part in parts[:start]
    )
    return " ".join([*titles, own])


def _parse(usage: Usage) -> _Name:
    parts, suffix = _without_suffix(usage.phrase.lower())
    capitalised = (index for index, part in enumerate(usage.form.split()[: len(parts)]) if part[0].isupper())
    start = max(_after_titles(parts), next(capitalised, 0))
    return _Name(usage, frozenset(parts[:start]) & _TITLES, tuple(parts[start:]), suffix)


def _titles_conflict(first: frozenset[str], second: frozenset[str]) -> bool:
    return bool((first & _MALE and second & _FEMALE) or (first & _FEMALE and second & _MALE))


class _Person:
    def __init__(self, name: _Name) -> None:
        self.phrase = name.usage.phrase
        self.mentions = 0
        self.titles: Counter[str] = Counter()
        self.add(name)
        if len(name.parts) > 1 and name.parts[0] in _MALE_NAMES | _FEMALE_NAMES:
            self.titles["mr" if name.parts[0] in _MALE_NAMES else "ms"] += 1

    def add(self, name: _Name) -> None:
        self.mentions += name.usage.mentions
        self.titles.update(dict.fromkeys(name.titles, name.usage.mentions))

    def fits(self, name: _Name) -> bool:
        offices, own_offices = name.titles & _OFFICES, self.titles.keys() & _OFFICES
        holds_other_office = bool(offices and own_offices and not offices & own_offices)
        # Mrs. Moynihan may well be the wife of Senator Moynihan.
        may_be_wife = "mrs" in name.titles and bool(own_offices) and _FEMALE.isdisjoint(self.titles)
        return not holds_other_office and not may_be_wife and not _titles_conflict(name.titles, frozenset(self.titles))


def _clear_choice(candidates: Sequence[_Person]) -> _Person | None:
    best = max(candidates, key=lambda person: person.mentions, default=None)
    return best if best and best.mentions >= _DOMINANCE * sum(person.mentions for person in candidates) else None


def _long_form(first: str, last: str) -> tuple[str, str]:
    return _SHORT_FORMS.get(first, first), last


def _told_apart_by_short_form(members: Sequence[str]) -> set[tuple[str, str]]:
    """Bob is usually Robert, but not where a Bob McLeod and a Robert McLeod both speak."""
    titled = (_without_suffix(name_key(name))[0] for name in members)
    names = {(own[0], own[-1]) for parts in titled if len(own := parts[_after_titles(parts) :]) > 1}
    return {name for name in names if _long_form(*name) != name and _long_form(*name) in names}


def _full_names(names: list[_Name], apart: set[tuple[str, str]]) -> Iterator[tuple[_Name, _Person]]:
    """George W. Bush is not George H. W. Bush, and plain George Bush is either only if the other is absent."""
    variants: dict[tuple[str, str], dict[str, _Person]] = defaultdict(dict)
    marked = [(name, "".join(part[0] for part in name.parts[1:-1]) + name.suffix) for name in names]
    for name, mark in sorted(marked, key=lambda item: not item[1]):
        ends = name.parts[0], name.parts[-1]
        known = variants[ends if ends in apart else _long_form(*ends)]
        person = known.get(mark) or (next(iter(known.values())) if not mark and len(known) == 1 else None)
        if person:
            person.add(name)
        else:
            person = known[mark] = _Person(name)
        yield name, person


def same_people(usages: Sequence[Usage], members: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of phrases that name one person. `usages` are the names of people, the most used first."""
    names = [name for name in map(_parse, usages) if name.parts]
    by_surname: dict[str, list[_Person]] = defaultdict(list)
    by_first_name: dict[str, list[_Person]] = defaultdict(list)
    is_short = {name: len(name.parts) == 1 or name.parts[0] in ("bin", "van", "von", "de") for name in names}
    full = [name for name in names if not is_short[name]]
    for name, person in _full_names(full, _told_apart_by_short_form(members)):
        yield person.phrase, name.usage.phrase
        for index in (by_surname[name.parts[-1]], by_first_name[name.parts[0]]):
            if person not in index:
                index.append(person)

    # Those with an office first: "President Bush" tells more than "Mr. Bush", and that more than "Bush".
    short = sorted(
        (name for name in names if is_short[name]), key=lambda name: (not name.titles & _OFFICES, not name.titles)
    )
    for name in short:
        namesakes = by_surname[name.parts[-1]]
        candidates = [person for person in namesakes if person.fits(name)]
        if offices := name.titles & _OFFICES:
            holders = [person for person in candidates if offices & person.titles.keys()]
            # A title seen with no full name may be a new person's, as King Hussein is beside Saddam Hussein.
            is_royal = not offices.isdisjoint(("king", "queen", "prince", "princess", "pope"))
            # Nor is "President Clinton" the first lady, for being the only Clinton who is named in full.
            may_be_spouse = "president" in offices and any(_FEMALE & person.titles.keys() for person in candidates)
            candidates = holders or ([] if is_royal or may_be_spouse or len(namesakes) > 1 else candidates)
        elif not name.titles:
            candidates += by_first_name[name.parts[0]]
        chosen = _clear_choice(candidates)
        if chosen and (name.titles or namesakes or _goes_by_first_name(name, chosen)):
            chosen.add(name)
            yield chosen.phrase, name.usage.phrase
        elif name.titles & _OFFICES or (name.titles and not candidates):
            namesakes.append(_Person(name))


def _goes_by_first_name(name: _Name, person: _Person) -> bool:
    """ "Saddam" is Saddam Hussein, but "John" is any John."""
    return name.parts[0] not in _MALE_NAMES | _FEMALE_NAMES and name.usage.mentions <= 5 * person.mentions
