"""A tagged sentence, as every later stage reads it."""

from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """A labelled run of words; `end` is exclusive."""

    label: str
    start: int
    end: int


class Frame(NamedTuple):
    """One verb: the index of its word, its lemma with any particle, and its roles."""

    predicate: int
    verb: str
    roles: list[Span]


@dataclass(slots=True)
class TaggedSentence:
    """Lists run in parallel, one item a word. Character offsets count into the speech's text."""

    text: str
    start_char: int
    words: list[str]
    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    tags: list[str]
    heads: list[int]
    deps: list[str]
    names: list[Span]
    frames: list[Frame]
    signals: list[float]
    is_english: bool
    sentiment: float | None
    # Known once stored. A sentence's frames have consecutive ids.
    sentence_id: int = 0
    first_frame_id: int = 0
