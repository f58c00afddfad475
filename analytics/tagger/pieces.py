"""Words as the model reads them: WordPiece ids and a shape."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from analytics.hub import MINILM_TOKENIZER, fetch

MAX_PIECES = 254  # in a sentence, without [CLS] and [SEP]
_MAX_WORD_PIECES = 8
_UNKNOWN, _CLS, _SEP = 100, 101, 102


class WordPieces(NamedTuple):
    ids: list[int]
    shapes: list[int]


class Encoded(NamedTuple):
    """One sentence. `firsts` is where each word starts in `pieces`; `verbs` overrides the model's choice."""

    pieces: list[int]
    shapes: list[int]
    firsts: list[int]
    verbs: list[int] | None = None


def straighten_quotes(text: str) -> str:
    return text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')


def shape_of(word: str) -> int:
    letters = sum(map(str.isalpha, word))
    if not letters or word == word.lower():
        return 1
    if letters > 1 and word == word.upper():
        return 3
    return 2 if word[0].isupper() else 4


class PieceEncoder:
    def __init__(self, cache: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(fetch(MINILM_TOKENIZER, cache)))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.split = lru_cache(maxsize=50_000)(self._split)

    def _split(self, word: str) -> WordPieces:
        ids = self._tokenizer.encode(straighten_quotes(word), add_special_tokens=False).ids
        ids = ids[:_MAX_WORD_PIECES] or [_UNKNOWN]
        return WordPieces(ids, [shape_of(word)] * len(ids))

    def encode(self, words: Sequence[str]) -> Encoded:
        pieces, shapes, firsts = [_CLS], [0], []
        for word_ids, word_shapes in map(self.split, words):
            firsts.append(len(pieces))
            pieces += word_ids
            shapes += word_shapes
        return Encoded([*pieces, _SEP], [*shapes, 0], firsts)
