"""The numbers that the default model is given, worked out for many turns at once.

A change here calls for training the default again, and breaks the models that users have stored.
"""

import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.dqi.reading import Ending, Reading
from analytics.dqi.turns import EARLIER_TURNS
from analytics.tagger.labels import SIGNALS, TAGS

# The model learned from turns of up to 900 words, and must not extrapolate from the length of longer ones.
LONGEST_WORDS = 1000
_LONGEST_SENTENCES = 50
_OPENING_CHARACTERS = 120
_LAST_WORDS_BEFORE = 30
_STEM_LETTERS = 5
_TOKEN = re.compile(r"\w+|[^\w\s]")
_BROKEN_OFF = ("—", "–", "-", "…", "...", ". . .")
_FULL_STOPS = (".", "?", "!", ":")
_CLOSERS = " \n\t\"'”’)]"
_FLAGS_PER_EARLIER_TURN = 12
_MIXER = np.uint32(0x9E3779B1)
_LOW_HALF = 2**32 - 1


def find_keys(keys: np.ndarray, vocabulary: np.ndarray) -> np.ndarray:
    """Each key's place in a sorted vocabulary, or the vocabulary's length if it has none."""
    places = np.searchsorted(vocabulary, keys)
    return np.where(np.append(vocabulary, np.uint32(0))[places] == keys, places, len(vocabulary))


class Terms(NamedTuple):
    """Hashed words and runs of words, each with the row (sentence or turn) in which it occurs."""

    keys: np.ndarray
    rows: np.ndarray
    row_count: int

    def matrix(self, vocabulary: np.ndarray) -> sparse.csr_array:
        """Which terms of a sorted vocabulary each row has, scaled to unit length."""
        # Sorted, the keys are looked up several times faster, and repeats within a row fall together.
        pairs = np.sort(self.keys.astype(np.uint64) << np.uint64(32) | self.rows.astype(np.uint64))
        pairs = pairs[np.flatnonzero(np.diff(pairs, prepend=~pairs[:1]))]
        columns = find_keys((pairs >> np.uint64(32)).astype(np.uint32), vocabulary)
        known = columns < len(vocabulary)
        rows = (pairs[known] & np.uint64(_LOW_HALF)).astype(np.int32)
        values = np.bincount(rows, minlength=self.row_count)[rows].astype(np.float32) ** -0.5
        shape = (self.row_count, len(vocabulary))
        return sparse.csr_array((values, (rows, columns[known].astype(np.int32))), shape=shape)


@dataclass
class Features:
    starts: np.ndarray
    """Each turn's first row among the sentences."""
    owners: np.ndarray
    """Each sentence's turn."""
    words: Terms
    """Each word in order."""
    sentence_terms: Terms
    sentences: np.ndarray
    echoes: np.ndarray
    """For each sentence, how much it repeats of the last other member's words."""
    opening_terms: Terms
    vectors: np.ndarray
    turns: np.ndarray
    before_terms: Terms
    asker_terms: Terms
    contexts: np.ndarray
    has_context: np.ndarray

    def turn_terms(self) -> Terms:
        keys, rows, _ = self.sentence_terms
        edges = (self.opening_terms, self.before_terms, self.asker_terms)
        return Terms(
            np.concatenate([keys, *(terms.keys for terms in edges)]),
            np.concatenate([self.owners[rows], *(terms.rows for terms in edges)]),
            len(self.starts),
        )


class _Words(NamedTuple):
    keys: np.ndarray
    stems: np.ndarray
    """0 for short words, which say little of the topic."""
    rows: np.ndarray
    row_count: int


@lru_cache(maxsize=100_000)
def _hashes(word: str) -> int:
    word = word.lower().replace("’", "'")
    stem = zlib.crc32(word[:_STEM_LETTERS].encode()) if len(word) >= _STEM_LETTERS else 0
    return stem << 32 | zlib.crc32(word.encode())


def word_key(word: str) -> int:
    return _hashes(word) & _LOW_HALF


def _hash_words(rows: Sequence[Sequence[str]]) -> _Words:
    counts = [len(row) for row in rows]
    both = np.fromiter(map(_hashes, chain.from_iterable(rows)), np.uint64, sum(counts))
    owners = np.repeat(np.arange(len(rows)), counts)
    return _Words(both.astype(np.uint32), (both >> np.uint64(32)).astype(np.uint32), owners, len(rows))


def _terms(words: _Words, salt: int, longest: int, tags: np.ndarray | None = None) -> Terms:
    """Runs of up to `longest` words and, given tags, each word with the next one's tag. `salt` keeps uses apart."""
    run = words.keys + np.uint32(salt)
    keys, rows = [run], [words.rows]
    for reach in range(1, longest):
        run = run[:-1] * _MIXER + words.keys[reach:]
        within = words.rows[reach:] == words.rows[:-reach]
        keys.append(run[within])
        rows.append(words.rows[reach:][within])
    if tags is not None:
        within = words.rows[1:] == words.rows[:-1]
        keys.append((words.keys[:-1] * _MIXER + tags[1:])[within])
        rows.append(words.rows[1:][within])
    return Terms(np.concatenate(keys), np.concatenate(rows), words.row_count)


def _manner_of_ending(text: str) -> tuple[bool, bool, bool]:
    """Whether it ends in a question, is broken off, or stops without any closing mark."""
    text = text.rstrip(_CLOSERS)
    broken = text.endswith(_BROKEN_OFF)
    return text.endswith("?"), broken, not broken and not text.endswith(_FULL_STOPS)


def _asker_ending(reading: Reading) -> Ending | None:
    """The latest turn of another member, preferring one that asks something to a heckle after it."""
    others = [
        ending
        for earlier, ending in zip(reading.turn.before, reading.endings, strict=True)
        if not earlier.is_chair and not earlier.same_speaker
    ]
    return next((ending for ending in others if ending.has_question_mark), others[0] if others else None)


def _context_row(reading: Reading, asker: Ending | None) -> list[float]:
    row: list[float] = [1, asker is not None, asker is not None and "?" in asker.text]
    for earlier, ending in zip(reading.turn.before, reading.endings, strict=True):
        row += (1, earlier.is_chair, earlier.same_speaker, earlier.same_debate, ending is asker)
        row += (ending.has_question_mark, "?" in ending.text, *_manner_of_ending(ending.text))
        row += (math.log1p(min(ending.size, 6 * LONGEST_WORDS)) / 4 - 1, ending.size < 100)
    return row + [0] * (_FLAGS_PER_EARLIER_TURN * (EARLIER_TURNS - len(reading.endings)))


def _echoes(own: _Words, owners: np.ndarray, asker: _Words) -> np.ndarray:
    asked = (asker.rows << 32 | asker.stems)[asker.stems > 0]
    topical = own.stems > 0
    rows = own.rows[topical]
    repeated = np.isin(owners[rows] << 32 | own.stems[topical], asked, kind="sort")
    counts = np.bincount(rows[repeated], minlength=own.row_count)
    return np.column_stack([np.log1p(counts), 3 * counts / (np.bincount(rows, minlength=own.row_count) + 2)])


def _pool_signals(logits: np.ndarray, chances: np.ndarray, starts: np.ndarray, owners: np.ndarray) -> list[np.ndarray]:
    counts = np.diff(starts, append=len(owners))
    highest = np.maximum.reduceat(logits, starts)
    second = np.maximum.reduceat(np.where(logits < highest[owners], logits, -2), starts)
    total = np.add.reduceat(chances, starts)
    mean = np.add.reduceat(logits, starts) / counts[:, None]
    last = logits[starts + counts - 1]
    return [highest, second, mean, total / counts[:, None], np.log1p(np.minimum(total, 20)), logits[starts], last]


def extract_features(readings: Sequence[Reading]) -> Features:
    sentences = [sentence for reading in readings for sentence in reading.sentences]
    counts = np.array([len(reading.sentences) for reading in readings])
    starts = np.cumsum(counts) - counts
    owners = np.repeat(np.arange(len(readings)), counts)
    places = np.arange(len(sentences)) - starts[owners]

    words = _hash_words([sentence.lemmas.split(" ") for sentence in sentences])
    tags = np.frombuffer(b"".join([sentence.tags for sentence in sentences]), np.uint8)
    tag_counts = np.bincount(words.rows * len(TAGS) + tags, minlength=len(sentences) * len(TAGS)).reshape(-1, len(TAGS))
    lengths = tag_counts.sum(axis=1)
    signals = np.frombuffer(b"".join([sentence.signals for sentence in sentences]), "<f2")
    chances = np.clip(signals.reshape(-1, len(SIGNALS)).astype(np.float64), 5e-4, 1 - 5e-4)
    logits = np.log(chances / (1 - chances)) / 4
    marks = np.array([("?" in s.text, "!" in s.text, s.is_english, s.sentiment or 0) for s in sentences], np.float64)
    chances_before = np.roll(chances, 1, axis=0) * (places > 0)[:, None]
    to_end = counts[owners] - 1 - places

    askers = [_asker_ending(reading) for reading in readings]
    needed = {ending.text for ending in askers if ending} | {r.endings[0].text for r in readings if r.endings}
    tokens = {text: _TOKEN.findall(text) for text in needed}
    asker_words = _hash_words([tokens[ending.text] if ending else [] for ending in askers])
    before_words = _hash_words([tokens[r.endings[0].text][-_LAST_WORDS_BEFORE:] if r.endings else [] for r in readings])
    openings = [" ".join([s.text for s in reading.sentences[:3]])[:_OPENING_CHARACTERS] for reading in readings]
    turn_lengths = np.minimum(np.add.reduceat(lengths, starts), LONGEST_WORDS)
    manners = [
        (reading.turn.is_chair, opening.startswith(_BROKEN_OFF), *_manner_of_ending(reading.sentences[-1].text))
        for reading, opening in zip(readings, openings, strict=True)
    ]

    def table(*columns: np.ndarray) -> np.ndarray:
        return np.column_stack(columns).astype(np.float32)

    return Features(
        starts=starts,
        owners=owners,
        words=Terms(words.keys, words.rows, words.row_count),
        sentence_terms=_terms(words, 0, 3, tags),
        sentences=table(
            *(logits, chances, chances_before, marks, np.log1p(tag_counts) / 2, np.log(lengths) / 2 - 1),
            *(1 / (1 + places), 1 / (1 + to_end)),
        ),
        echoes=table(_echoes(words, owners, asker_words)),
        opening_terms=_terms(_hash_words([_TOKEN.findall(opening) for opening in openings]), 1, 2),
        vectors=np.frombuffer(b"".join([r.vector for r in readings]), "<f2").reshape(len(readings), -1),
        turns=table(
            *_pool_signals(logits, chances, starts, owners),
            *(np.maximum.reduceat(marks[:, :2], starts), np.array(manners), np.log(turn_lengths) / 2 - 2),
            *(turn_lengths / 500, np.log(np.minimum(counts, _LONGEST_SENTENCES)) / 2),
        ),
        before_terms=_terms(before_words, 2, 2),
        asker_terms=_terms(asker_words, 3, 2),
        contexts=table(np.array([_context_row(*pair) for pair in zip(readings, askers, strict=True)])),
        has_context=np.array([reading.turn.has_context for reading in readings]),
    )
