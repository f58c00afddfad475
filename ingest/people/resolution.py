"""Groups the ways in which one legislature's speakers are printed into people.

A name joins a person when exactly one person fits it and nothing contradicts it. The result depends on the set of
names alone, never on the order in which they were loaded.
"""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from ingest.people.labels import Name, fold, parse_label
from ingest.people.states import state_name

Day = datetime.date | None
_ABSENCE = datetime.timedelta(days=6 * 366)
_NOT_PARTIES = {None, "Independent", "Speaker", "Deputy Speaker"}


@dataclass(frozen=True)
class Voice:
    """Everything that a turn says of its speaker."""

    label: str | None
    key: str | None = None
    name: str | None = None
    chamber: str | None = None
    party: str | None = None


@dataclass(frozen=True)
class Term:
    """One row of a roster."""

    name: str
    key: str | None = None
    party: str | None = None
    start: Day = None
    end: Day = None
    attributes: tuple[tuple[str, str], ...] = ()

    def covers(self, day: Day) -> bool:
        if day is None:
            return self.start is None and self.end is None
        return (self.start or day) <= day <= (self.end or day)


@dataclass(eq=False)
class Person:
    names: list[Name] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    terms: list[Term] = field(default_factory=list)
    days: dict[Voice, set[Day]] = field(default_factory=dict)

    def absorb(self, other: Person) -> None:
        self.names += [name for name in other.names if name not in self.names]
        self.keys |= other.keys
        self.terms += other.terms
        for voice, days in other.days.items():
            self.days[voice] = self.days.get(voice, set()) | days

    @property
    def fullest(self) -> Name:
        return min(
            self.names,
            key=lambda name: (
                -len(name.words),
                "-" not in name.shown,
                name.shown.islower(),
                name.shown.isascii(),
                name[1],
            ),
        )

    @property
    def places(self) -> set[str]:
        return {fold(name.place) for name in self.names if name.place}

    def span(self, party: str | None = None) -> tuple[datetime.date, datetime.date] | None:
        days = [day for voice, days in self.days.items() if party in (None, voice.party) for day in days if day]
        return (min(days), max(days)) if days else None

    def party_on(self, day: Day) -> str | None:
        """The roster's party; of overlapping terms, the one that began last."""
        terms = [term for term in self.terms if term.party and term.covers(day)]
        latest = max((term.start or datetime.date.min for term in terms), default=None)
        parties = {term.party for term in terms if (term.start or datetime.date.min) == latest}
        return parties.pop() if len(parties) == 1 else None


def resolve(voices: dict[Voice, set[Day]], roster: list[Term]) -> list[Person]:
    """The people who spoke. A voice's day that none of them holds is unresolved."""
    claims = [person for claim in _claims(voices, roster) for person in _split_namesakes(claim)]
    # The better known settle first, so that each vaguer name is weighed against all whom it might mean.
    claims.sort(key=lambda one: (not one.keys, not one.terms, -len(one.fullest.words), not one.places, _order(one)))
    people: dict[tuple[str, str], list[Person]] = defaultdict(list)
    everyone = []
    for claim in claims:
        surnames = {(name.kind, name.words[-1]) for name in claim.names}
        namesakes = dict.fromkeys(person for surname in sorted(surnames) for person in people[surname])
        if left := _join(claim, [person for person in namesakes if _fits(claim, person)]):
            everyone.append(left)
            for surname in surnames:
                people[surname].append(left)
    return [person for person in everyone if person.days]


def _order(person: Person) -> str:
    return repr((sorted(person.keys), sorted(map(repr, person.names)), person.span(), sorted(map(repr, person.days))))


def _names(*labels: str | None) -> list[Name]:
    return [name for label in labels if label and (name := parse_label(label)).kind != "nobody"]


def _claims(voices: dict[Voice, set[Day]], roster: list[Term]) -> list[Person]:
    """One person for each identifier, and for each name that comes without one."""
    claims: dict[object, Person] = defaultdict(Person)

    def claim(key: str | None, names: list[Name], *apart: object) -> Person:
        name = names[0]
        printed = (name.kind, name.words, fold(name.place or ""), name.suffix, *apart)
        # Two tables may both number their speakers from 1, so a bare identifier holds only with the surname.
        person = claims[(key, None if ":" in key else name.words[-1]) if key else printed]
        person.absorb(Person(names, {key} if key else set()))
        return person

    for term in sorted(roster, key=repr):
        if names := _names(term.name):
            place = dict(term.attributes).get("state")
            claim(
                term.key, [name._replace(place=name.place or state_name(place)) for name in names], "roster"
            ).terms += [term]
    for voice in sorted(voices, key=repr):
        names = _names(voice.name, voice.label)
        if voice.key:
            identifier = voice.key.split(":", 1)[-1]
            people = [name for name in names if name.kind == "person"] or names
            people = [name for name in people if name.words[-1] in people[0].words and len(name.words) < 8]
            claim(voice.key, people or [Name("person", identifier, (identifier,))]).days[voice] = voices[voice]
        elif names:
            bare = names[0].kind == "person" and len(names[0].words) == 1
            apart = (names[0].gender, voice.chamber) if bare else ()
            claim(None, names[:1], *apart).days[voice] = voices[voice]
    return list(claims.values())


def _split_namesakes(claim: Person) -> list[Person]:
    """One name is two people when it speaks for two parties at once, or for another one after many years."""
    parties = sorted({voice.party or "" for voice in claim.days if voice.party not in _NOT_PARTIES})
    if claim.keys or claim.fullest.kind != "person" or len(parties) < 2:
        return [claim]
    spans = [span for party in parties if (span := claim.span(party))]
    absence = _ABSENCE if len(claim.fullest.words) > 1 else _ABSENCE / 3
    if not any(_overlap(*pair) or _far_apart(*pair, absence) for pair in combinations(spans, 2)):
        return [claim]
    groups: dict[str | None, Person] = defaultdict(lambda: Person(list(claim.names)))
    for voice, days in claim.days.items():
        groups[voice.party if voice.party in parties else None].days[voice] = days
    return [person for party, person in groups.items() if party]


_Span = tuple[datetime.date, datetime.date]


def _overlap(first: _Span | None, second: _Span | None) -> bool:
    return bool(first and second and first[0] <= second[1] and second[0] <= first[1])


def _far_apart(first: _Span | None, second: _Span | None, absence: datetime.timedelta = _ABSENCE) -> bool:
    return bool(first and second and max(first[0] - second[1], second[0] - first[1]) > absence)


def _shortens(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Whether `short` is `full` without given names, without later middle names, or with initials for them."""
    if (full[-len(short) :] == short and (len(short) == 1 or len(short[0]) > 1)) or "".join(short) == "".join(full):
        return True
    if len(short) < 2 or short[-1] != full[-1] or len(short) > len(full):
        return False
    return all(given in (longer, longer[0]) for given, longer in zip(short[:-1], full, strict=False))


def _differ(first: set, second: set) -> bool:
    first, second = first - {None}, second - {None}
    return bool(first and second and first.isdisjoint(second))


def _fits(claim: Person, person: Person) -> bool:
    if {key.rpartition(":")[2] for key in claim.keys} & {key.rpartition(":")[2] for key in person.keys}:
        return True
    schemes = [{key.split(":")[0] if ":" in key else "" for key in one.keys} for one in (claim, person)]
    if schemes[0] & schemes[1] or (claim.terms and person.terms):
        return False
    mine = claim.fullest
    if mine.kind == "office":
        return any(mine.words == name.words for name in person.names) and not claim.keys and not person.keys
    longest = len(person.fullest.words)
    # A person's own short labels must not attract other people's full names.
    known = [name.words for name in person.names if len(name.words) > 1 or longest == 1]
    if not any(_shortens(mine.words, words) or (len(words) > 1 and _shortens(words, mine.words)) for words in known):
        return False
    if len(mine.words) < max(name.shown.split()[-1].count("-") + 1 for name in person.names):
        return False  # Lee is not Jackson-Lee
    both = (claim, person)
    if _differ(claim.places, person.places) or _differ(*({name.suffix for name in one.names} for one in both)):
        return False
    parties = [{voice.party for voice in one.days} | {term.party for term in one.terms} for one in both]
    other_party = _differ(*(party - _NOT_PARTIES for party in parties))
    if len(mine.words) > 1:
        same_name = any(mine.words == words for words in known)
        if not same_name:  # John Adams is not John Quincy Adams
            return bool(person.terms) or not _far_apart(claim.span(), person.span())
        return not other_party or bool(person.terms or claim.keys or person.keys)
    if _differ(*({name.gender for name in one.names} for one in both)) or other_party:
        return False
    if _differ(*({voice.chamber for voice in one.days} for one in both)) and not claim.places & person.places:
        return False
    return bool(person.terms) or not _far_apart(claim.span(), person.span())


def _join(claim: Person, fitting: list[Person]) -> Person | None:
    """Give the claim's days to the people whom they must belong to. Returns what is left as a person of its own."""
    exact = [person for person in fitting if any(claim.fullest.words == name.words for name in person.names)]
    if len(claim.fullest.words) > 1 and exact:
        fitting = exact
    if claim.places:
        fitting = [person for person in fitting if claim.places & person.places] or fitting
    rostered = any(person.terms for person in fitting)
    if len(fitting) == 1 and (claim.keys or claim.terms or not rostered):
        fitting[0].absorb(claim)
        return None
    if claim.keys or claim.terms or not fitting:
        return claim
    # Congress prints a bare surname only while one member has it, so namesakes from other years do not make it vague.
    spans = {one: one.span() for one in fitting} if all(one.places and not one.terms for one in fitting) else {}

    def may_speak(person: Person, day: Day) -> bool:
        if day and person.terms:
            return any(term.covers(day) for term in person.terms)
        return _overlap(spans[person], (day, day)) if day and spans.get(person) else True

    # A place printed on one day alone, and with no party, may be a misprint.
    attested = [one for one, span in spans.items() if span and (span[0] < span[1] or any(v.party for v in one.days))]
    left = Person(claim.names)
    for voice, days in claim.days.items():
        for day in days:
            sitting = [person for person in fitting if may_speak(person, day)]
            if not sitting and len(fitting) == 1 and len(claim.fullest.words) > 1:
                sitting = fitting
            elif not sitting and len(attested) == 1 and len(fitting) > 1:
                sitting = attested
            if len(sitting) <= 1:
                (sitting[0] if sitting else left).days.setdefault(voice, set()).add(day)
    return left if left.days else None


def display_names(people: list[Person]) -> dict[Person, str]:
    """Names that differ, since analysts group by them: namesakes gain their place, title, party or years."""
    shown = {person: person.fullest.shown for person in people}
    for qualified in (_with_suffix, _with_place, _with_title, _with_party, _with_years):
        namesakes = defaultdict(list)
        for person, name in shown.items():
            namesakes[name].append(person)
        for name, group in namesakes.items():
            longer = {person: qualified(person, name) for person in group}
            if len(set(longer.values())) > 1 or (qualified is _with_place and " " not in name):
                shown |= longer
    return shown


def _with_suffix(person: Person, name: str) -> str:
    suffix = min((one.suffix for one in person.names if one.suffix), default="")
    return f"{name} {suffix.upper() if suffix.startswith('i') else suffix.title()}".strip()


def _with_place(person: Person, name: str) -> str:
    place = min((one.place for one in person.names if one.place), default=None)
    return f"{name} of {place}" if place else name


def _with_title(person: Person, name: str) -> str:
    genders = {one.gender for one in person.names} - {None}
    return f"{'Mr.' if genders == {'m'} else 'Ms.'} {name}" if len(genders) == 1 else name


def _with_party(person: Person, name: str) -> str:
    parties = sorted({voice.party for voice in person.days if voice.party})
    return f"{name} ({', '.join(parties)})" if parties else name


def _with_years(person: Person, name: str) -> str:
    return f"{name} (from {span[0].year})" if (span := person.span()) else name
