"""What the models read of a turn: the tagger's stored output, and the last words of the turns before it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from analytics.dqi.turns import Turn
from schema.database import Connection

ENDING_CHARACTERS = 400


class Sentence(NamedTuple):
    text_id: int
    sentence_id: int
    text: str
    lemmas: str
    tags: bytes
    """For each word, its position in the tagger's `TAGS`."""
    signals: bytes
    sentiment: float | None
    is_english: bool


class Ending(NamedTuple):
    text: str
    size: int
    """Of the whole turn, in bytes."""
    has_question_mark: bool


class Reading(NamedTuple):
    turn: Turn
    sentences: list[Sentence]
    vector: bytes
    endings: list[Ending]
    """One for each of `turn.before`."""

    @property
    def text(self) -> str:
        return " ".join([sentence.text for sentence in self.sentences])

    @property
    def words(self) -> int:
        return sum([len(sentence.tags) for sentence in self.sentences])


def read_endings(conn: Connection, text_ids: Iterable[int], characters: int = ENDING_CHARACTERS) -> dict[int, Ending]:
    rows = conn.execute(
        """SELECT text_id, right(text, %s), octet_length(text), strpos(text, '?') > 0
           FROM speech_texts WHERE text_id = ANY(%s::bigint[])""",
        (characters, list(set(text_ids))),
        binary=True,
        prepare=False,
    )
    return {text_id: Ending(text, size, asks) for text_id, text, size, asks in rows.fetchall()}


def read_turns(conn: Connection, turns: Sequence[Turn]) -> list[Reading]:
    """Leaves out turns without a sentence: the empty, and those on which the tagger failed."""
    text_ids = ([turn.text_id for turn in turns],)
    # Unpacking whole sentences would cost more than all the rest of scoring, so the tags are cut from `tokens`.
    rows = conn.execute(
        """SELECT text_id, sentence_id, text, lemmas, substring(tokens FROM 4 * words + 1 FOR words), signals,
                  sentiment, is_english
           FROM sentence_records WHERE text_id = ANY(%s::bigint[]) ORDER BY text_id, sentence_id""",
        text_ids,
        binary=True,
        prepare=False,
    ).fetchall()
    sentences = {text_id: list(map(Sentence._make, group)) for text_id, group in groupby(rows, itemgetter(0))}
    query = "SELECT text_id, vector FROM tagged_texts WHERE text_id = ANY(%s::bigint[])"
    vectors: dict[int, bytes] = dict(conn.execute(query, text_ids, binary=True, prepare=False).fetchall())
    endings = read_endings(conn, (earlier.text_id for turn in turns for earlier in turn.before))
    return [
        Reading(turn, sentences[turn.text_id], vectors[turn.text_id], [endings[other.text_id] for other in turn.before])
        for turn in turns
        if turn.text_id in sentences
    ]
