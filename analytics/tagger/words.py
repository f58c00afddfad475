"""A sentence's words, by spaCy's tokenizer, and its parts if it is too long for the model."""

import re
import sys
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from analytics.tagger.pieces import MAX_PIECES
from analytics.tagger.splitting import ABBREVIATIONS, SPACE, TITLES

MAX_CHARACTERS = 4000  # in a part; bounds stored offsets, and VADER's quadratic time
# spaCy takes quadratic time over a run without spaces, and misses a dash that touches a quote or a digit.
_CHUNK = re.compile(rf"—|-{{2,200}}|(?:(?!--)[^{SPACE}—]){{1,200}}")
_CONJUNCTIONS = frozenset("and but or nor yet so because while whereas although which who that when if unless".split())
_RUN_ON_PIECES = 64
_MIN_PART_WORDS = 8
_MAX_VOCABULARY = 100_000
_KEEP_THEIR_STOP = [f"{word}." for word in sorted({*TITLES, *ABBREVIATIONS, "No", "Nos", "Vol"})]


class Words(NamedTuple):
    words: list[str]
    starts: list[int]


def blank_english() -> Any:
    """spaCy imports torch if it can, for models that we do not use; that costs seconds and 200 MB in each process."""
    hide_torch = "torch" not in sys.modules
    if hide_torch:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        from spacy.lang.en import English
    finally:
        if hide_torch:
            sys.modules.pop("torch", None)
    return English()


def _new_tokenizer() -> Any:
    tokenizer = blank_english().tokenizer
    tokenizer.infix_finditer = re.compile(rf"\u2011|{tokenizer.infix_finditer.__self__.pattern}").finditer
    # Transcripts keep their apostrophes: "wed" is not "we'd".
    rules = {text: rule for text, rule in tokenizer.rules.items() if text.lower() not in ("wed", "id")}
    tokenizer.rules = {word: [{"ORTH": word}] for word in _KEEP_THEIR_STOP} | rules
    return tokenizer


class WordSplitter:
    def __init__(self) -> None:
        self._tokenizer = _new_tokenizer()
        self._split_chunk = lru_cache(maxsize=100_000)(self._tokenize)

    def _tokenize(self, chunk: str) -> tuple[tuple[str, int], ...]:
        if len(self._tokenizer.vocab) > _MAX_VOCABULARY:  # spaCy never forgets a word
            self._tokenizer = _new_tokenizer()
        return tuple((token.text, token.idx) for token in self._tokenizer(chunk))

    def split(self, sentence: str) -> Words:
        words, starts = [], []
        for chunk in _CHUNK.finditer(sentence):
            base = chunk.start()
            for word, offset in self._split_chunk(chunk[0]):
                words.append(word)
                starts.append(base + offset)
        if "No." in words[-2:] and not words[-1][0].isdigit():  # the answer, not the abbreviation
            at = words.index("No.", len(words) - 1 - (words[-1] != "No."))
            words[at : at + 1] = "No", "."
            starts.insert(at + 1, starts[at] + 2)
        return Words(words, starts)


def cut_into_parts(sentence: Words, piece_counts: Sequence[int]) -> list[tuple[int, int]]:
    """Runs of words that each fit the model, cut at the strongest clause boundary within reach."""
    words, starts = sentence
    pieces_before = [0, *accumulate(piece_counts)]
    ends = [start + len(word) for word, start in zip(words, starts, strict=True)]
    # Roles cost verbs times words, so text without full stops is read in parts of a long sentence's usual size.
    most_pieces = MAX_PIECES if pieces_before[-1] <= 4 * MAX_PIECES else _RUN_ON_PIECES
    parts, first = [], 0
    while first < len(words):
        last = min(
            bisect_right(pieces_before, pieces_before[first] + most_pieces) - 1,
            bisect_right(ends, starts[first] + MAX_CHARACTERS),
        )
        if last < len(words):
            cuts = range(first + (last - first) // 4 + 1, min(last, len(words) - _MIN_PART_WORDS) + 1)
            last = max(cuts, key=lambda cut: (_boundary_strength(sentence, cut), cut), default=last)
        parts.append((first, last))
        first = last
    return parts


def _boundary_strength(sentence: Words, cut: int) -> int:
    words, starts = sentence
    previous = words[cut - 1]
    if previous in (";", ".", "?", "!"):
        return 6
    if previous in (":", "—"):
        return 5
    if starts[cut] == starts[cut - 1] + len(previous):
        return 0
    return 1 + 2 * (previous == ",") + (words[cut].lower() in _CONJUNCTIONS)
