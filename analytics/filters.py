"""Which speeches and stances an analysis counts. Commands import this for `--help`, so it stays light."""

import calendar
import re
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from analytics.names import choose, unknown
from schema.errors import HustingsError
from schema.stances import DEFAULT_STANCES, STANCES

if TYPE_CHECKING:
    from schema.database import Connection


def parse_period(text: str) -> tuple[date, date]:
    """The first and last day of 2002, 2002-10 or 2002-10-08."""
    try:
        match = re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", text.strip())
        if not match:
            raise ValueError
        year, last_month = int(match[1]), int(match[2] or 12)
        first = date(year, int(match[2] or 1), int(match[3] or 1))
        return first, first if match[3] else date(year, last_month, calendar.monthrange(year, last_month)[1])
    except ValueError:
        raise HustingsError(f'"{text}" is not a year, month or day, such as 2002, 2002-10 or 2002-10-08.') from None


@dataclass(frozen=True)
class Filters:
    """A speech must meet every field that is set, and may have any of a field's values. Both days count."""

    legislatures: tuple[str, ...] = ()
    parties: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    stances: tuple[str, ...] = DEFAULT_STANCES
    speaker_ids: tuple[int, ...] = ()

    @property
    def limits_speeches(self) -> bool:
        return any((self.legislatures, self.parties, self.speakers, self.speaker_ids, self.since, self.until))

    @property
    def is_default(self) -> bool:
        return not self.limits_speeches and set(self.stances) == set(DEFAULT_STANCES)

    @property
    def counted_stances_only(self) -> bool:
        return set(self.stances) <= set(DEFAULT_STANCES)

    def resolve(self, conn: Connection) -> Filters:
        """With names as the workspace spells them and speakers as ids. Refuses filters that match no speech."""
        legislatures = _spellings(conn, "legislature", self.legislatures)
        found = tuple(id_ for name in self.speakers for id_ in _speaker_ids(conn, name, legislatures))
        resolved = replace(
            self,
            legislatures=legislatures,
            parties=_spellings(conn, "party", self.parties),
            speakers=(),
            speaker_ids=self.speaker_ids + found,
            stances=tuple(choose("stance", stance, STANCES) for stance in self.stances),
        )
        condition, parameters = resolved._condition("r")
        matches = f"SELECT FROM speech_records r WHERE {condition} LIMIT 1"
        if self.limits_speeches and conn.execute(matches, parameters).fetchone() is None:
            raise HustingsError(f"No speech matches these filters together.{self._hint(conn)}")
        return resolved

    def where(self, conn: Connection, alias: str) -> tuple[str, dict[str, Any]]:
        """A SQL condition and its named parameters, for any relation with legislature, party, speaker_id and date.

        Stances are left to the caller, since speeches have none.
        """
        return self.resolve(conn)._condition(alias)

    def _condition(self, alias: str) -> tuple[str, dict[str, Any]]:
        tests = {
            "legislatures": ("legislature = ANY({})", list(self.legislatures)),
            "parties": ("party = ANY({})", list(self.parties)),
            "speaker_ids": ("speaker_id = ANY({})", list(self.speaker_ids)),
            "since": ("date >= {}", self.since),
            "until": ("date <= {}", self.until),
        }
        active = {f"filter_{name}": test for name, test in tests.items() if test[1]}
        condition = " AND ".join(f"{alias}.{text.format(f'%({name})s')}" for name, (text, _) in active.items())
        return condition or "true", {name: value for name, (_, value) in active.items()}

    def _hint(self, conn: Connection) -> str:
        if not (self.since or self.until):
            return " Leave one of them out."
        [(first, last)] = conn.execute("SELECT min(date), max(date) FROM speech_records")
        return f" The speeches run from {first} to {last}." if first else " No speech has a date."


def _spellings(conn: Connection, column: str, given: tuple[str, ...]) -> tuple[str, ...]:
    spoken = f"SELECT FROM speech_records WHERE {column} = %s LIMIT 1"
    if all(conn.execute(spoken, (name,)).fetchone() is not None for name in given):  # spares counting every speech
        return given
    query = f"SELECT {column} FROM speech_records WHERE {column} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"
    known = [name for (name,) in conn.execute(query)]
    return tuple(choose(column, name, known) for name in given)


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.casefold()))


def _speaker_ids(conn: Connection, given: str, legislatures: tuple[str, ...]) -> list[int]:
    """The one person with this id or name, or else this label in the sources, or else these words in their name."""
    people = conn.execute(
        """SELECT speaker_id, speaker, legislature FROM speaker_records p
           WHERE (%(all)s OR legislature = ANY(%(some)s))
             AND EXISTS (SELECT FROM speech_records r WHERE r.speaker_id = p.speaker_id) ORDER BY speaker""",
        {"all": not legislatures, "some": list(legislatures)},
    ).fetchall()
    wanted = given.strip()
    found = [person for person in people if wanted.casefold() in (str(person[0]), person[1].casefold())]
    if not found:
        query = "SELECT DISTINCT speaker_id FROM speech_records WHERE lower(speaker_label) = lower(%s)"
        labelled = {id_ for (id_,) in conn.execute(query, (wanted,))}
        found = [person for person in people if person[0] in labelled]
    if not found and _words(wanted):
        found = [person for person in people if _words(wanted) <= _words(person[1])]
    if not found:
        raise unknown("speaker", given, [name for _, name, _ in people])
    if len(found) > 1:
        shown = "; ".join(f"{id_} for {name}" + (f" ({place})" if place else "") for id_, name, place in found[:12])
        raise HustingsError(f'"{given}" could be {len(found)} speakers. Give a fuller name, or an id: {shown}.')
    return [found[0][0]]
