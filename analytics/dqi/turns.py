"""A speech's place among the turns around it."""

from collections import deque
from collections.abc import Collection, Generator, Iterable, Iterator
from typing import Any, NamedTuple

from psycopg import sql

from schema.database import Connection

# Enough to see past the chair and a heckle to the member who asked.
EARLIER_TURNS = 3
# Positions further apart than this mean that turns between them were left out of the input.
LARGEST_GAP = 10
_FARTHEST_FROM_OPENING = 30


class Earlier(NamedTuple):
    """A turn shortly before the one in hand, and how it stands to it."""

    text_id: int
    is_chair: bool
    same_speaker: bool
    same_debate: bool


class Turn(NamedTuple):
    speech_id: int
    text_id: int
    legislature: str
    is_chair: bool
    has_context: bool
    before: tuple[Earlier, ...]
    """Nearest first."""
    since_opening: int
    """Turns since its debate began."""

    @property
    def continues_monologue(self) -> bool:
        """As a passage of an address does. Nobody else has spoken, so it can neither interrupt nor respond."""
        return bool(self.before) and all(earlier.same_speaker for earlier in self.before)


class Place(NamedTuple):
    """A row of `speech_records`."""

    speech_id: int
    text_id: int
    legislature: str | None
    is_chair: bool
    sitting: str
    position: int | None
    speaker_id: int | None
    debate: str | None


def follow_turns(places: Iterable[Place]) -> Iterator[Turn]:
    """One turn for each place. They must come by sitting, in speaking order."""
    recent: deque[Place] = deque(maxlen=EARLIER_TURNS)
    since_opening = 0
    for place in places:
        if recent and not _follows(recent[0], place):
            recent.clear()
        since_opening = since_opening + 1 if recent and recent[0].debate == place.debate else 0
        before = tuple(
            Earlier(
                other.text_id,
                other.is_chair,
                other.speaker_id is not None and other.speaker_id == place.speaker_id,
                other.debate == place.debate,
            )
            for other in recent
        )
        yield Turn(
            place.speech_id,
            place.text_id,
            place.legislature or "",
            place.is_chair,
            bool(before) or place.position in (0, 1),
            before,
            min(since_opening, _FARTHEST_FROM_OPENING),
        )
        recent.appendleft(place)


def _follows(last: Place, place: Place) -> bool:
    if last.sitting != place.sitting or last.position is None or place.position is None:
        return False
    return place.position - last.position <= LARGEST_GAP


def stream_turns(conn: Connection, sittings: Collection[str]) -> Generator[Turn]:
    """Every turn of these sittings. Needs a transaction, in which other queries may run meanwhile."""
    query = sql.SQL("SELECT {} FROM speech_records WHERE sitting = ANY(%s) ORDER BY sitting, position, source_key")
    cursor: Any
    with conn.cursor(name="dqi_turns", binary=True) as cursor:
        cursor.itersize = 5000
        cursor.execute(query.format(sql.SQL(", ").join(map(sql.Identifier, Place._fields))), (list(sittings),))
        yield from follow_turns(map(Place._make, cursor))


def load_turns(conn: Connection, speech_ids: Collection[int]) -> list[Turn]:
    """The turns of these speeches, in the order given."""
    wanted = set(speech_ids)
    with conn.transaction():
        sittings = conn.execute(
            "SELECT DISTINCT sitting FROM speech_records WHERE speech_id = ANY(%s::bigint[])", (list(wanted),)
        )
        turns = stream_turns(conn, [sitting for (sitting,) in sittings])
        found = {turn.speech_id: turn for turn in turns if turn.speech_id in wanted}
    return [found[speech_id] for speech_id in speech_ids]
