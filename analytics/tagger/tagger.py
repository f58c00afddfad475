"""From a speech's text to its tagged sentences."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from analytics.tagger import store
from analytics.tagger.backends import Backend, open_backend
from analytics.tagger.decoding import Prediction, Scores, decode
from analytics.tagger.labels import ROLE_KINDS, TAGS
from analytics.tagger.language import LanguageCheck
from analytics.tagger.lemmas import Lemmatizer
from analytics.tagger.options import TaggerOptions
from analytics.tagger.pieces import MAX_PIECES, Encoded, PieceEncoder, straighten_quotes
from analytics.tagger.sentence import TaggedSentence
from analytics.tagger.splitting import split_sentences
from analytics.tagger.words import MAX_CHARACTERS, Words, WordSplitter, cut_into_parts
from schema.errors import HustingsError

_REMEMBERED_SENTENCES = 10_000
_LONGEST_REMEMBERED = 400


class TaggedText(NamedTuple):
    sentences: list[TaggedSentence]
    vector: np.ndarray | None
    """The mean of the sentences' [CLS] vectors, then their maximum, in float16. None without a sentence."""


class VerbRoles(NamedTuple):
    """A frame by character offsets from its sentence's start."""

    verb_start: int
    verb: str
    roles: list[str]
    starts: list[int]
    ends: list[int]


class PackedSentence(NamedTuple):
    """A sentence in its stored form, which is the same wherever it occurs."""

    text: str
    lemmas: str
    tokens: bytes
    spans: bytes
    signals: bytes
    is_english: bool
    sentiment: float | None
    words: int
    frames: list[VerbRoles]
    vector: np.ndarray

    def unpack(self, start_char: int) -> TaggedSentence:
        return store.unpack_sentence(
            start_char, self.text, self.lemmas, self.tokens, self.spans, self.signals, self.is_english, self.sentiment
        )


Placed = list[tuple[int, PackedSentence]]
"""Sentences, each with the offset at which it starts."""


class _Part(NamedTuple):
    sentence: str
    offset: int
    text: str
    words: Words
    encoded: Encoded


def pool_vectors(sentences: Placed) -> np.ndarray | None:
    if not sentences:
        return None
    vectors = np.array([sentence.vector for _, sentence in sentences])
    return np.concatenate([vectors.mean(axis=0), vectors.max(axis=0)]).astype("<f2")


class Tagger:
    """For one thread at a time."""

    def __init__(self, options: TaggerOptions, cache: Path, backend: Backend | None = None) -> None:
        self._backend = backend or open_backend(options, cache)
        self._pieces = PieceEncoder(cache)
        self._words = WordSplitter()
        self._lemmatizer = Lemmatizer()
        self._language = LanguageCheck(self._lemmatizer)
        self._vader = SentimentIntensityAnalyzer()
        self._recent: OrderedDict[str, Placed] = OrderedDict()

    def tag(self, text: str) -> TaggedText:
        [placed] = self.tag_packed([text])
        return TaggedText([sentence.unpack(start) for start, sentence in placed], pool_vectors(placed))

    def tag_packed(self, texts: Sequence[str]) -> list[Placed]:
        found = [[(start, text[start:end]) for start, end in split_sentences(text)] for text in texts]
        tagged = self._tag_distinct(dict.fromkeys(sentence for text in found for _, sentence in text))
        return [
            [(start + offset, part) for start, sentence in text for offset, part in tagged[sentence]] for text in found
        ]

    def _tag_distinct(self, sentences: Iterable[str]) -> dict[str, Placed]:
        tagged = {sentence: self._recent.get(sentence, []) for sentence in sentences}
        for group in self._groups([sentence for sentence, parts in tagged.items() if not parts]):
            predictions = decode(self._score(group))
            for part, prediction in zip(group, predictions, strict=True):
                tagged[part.sentence].append((part.offset, self._pack(part, prediction)))
        for sentence, parts in tagged.items():
            if len(sentence) <= _LONGEST_REMEMBERED:
                self._recent[sentence] = parts
                self._recent.move_to_end(sentence)
        while len(self._recent) > _REMEMBERED_SENTENCES:
            self._recent.popitem(last=False)
        return tagged

    def _score(self, group: list[_Part]) -> list[Scores]:
        try:
            return self._backend.score([part.encoded for part in group])
        except Exception as error:  # every part fits the model, so this is the machine's fault and not a speech's
            raise HustingsError(
                f"The tagger's model failed to run: {error}\n"
                "If memory ran out, set fewer workers. Run again: finished work is kept."
            ) from error

    def _groups(self, sentences: list[str]) -> Iterator[list[_Part]]:
        """As many parts at a time as the backend wants, so that scores never fill the memory."""
        group, pieces = [], 0
        for sentence in sentences:
            for part in self._parts(sentence):
                group.append(part)
                pieces += len(part.encoded.pieces)
                if pieces >= self._backend.pieces_at_once:
                    yield group
                    group, pieces = [], 0
        if group:
            yield group

    def _parts(self, sentence: str) -> Iterator[_Part]:
        whole = self._words.split(sentence)
        encoded = self._pieces.encode(whole.words)
        if len(encoded.pieces) - 2 <= MAX_PIECES and len(sentence) <= MAX_CHARACTERS:
            yield _Part(sentence, 0, sentence, whole, encoded)
            return
        for first, last in cut_into_parts(whole, [len(self._pieces.split(word).ids) for word in whole.words]):
            offset, words = whole.starts[first], whole.words[first:last]
            text = sentence[offset : whole.starts[last - 1] + len(words[-1])]
            starts = [start - offset for start in whole.starts[first:last]]
            yield _Part(sentence, offset, text, Words(words, starts), self._pieces.encode(words))

    def _pack(self, part: _Part, found: Prediction) -> PackedSentence:
        words, starts = part.words
        ends = [start + len(word) for word, start in zip(words, starts, strict=True)]
        tags = [TAGS[tag] for tag in found.tags]
        is_english = self._language.is_english(words)
        # The model knows only English: what it takes for verbs in another language is noise.
        frames = [
            (verb, store.find_particle(verb, found.heads, found.deps), roles)
            for verb, roles in (found.frames if is_english else ())
        ]
        lemmas = list(map(self._lemmatizer.lemma, words, tags, strict=True))
        for verb, _, _ in frames:
            lemmas[verb] = self._lemmatizer.verb_lemma(words[verb], tags[verb])
        return PackedSentence(
            text=part.text,
            lemmas=" ".join(lemmas),
            tokens=store.pack_tokens(starts, ends, found.tags, found.heads, found.deps),
            spans=store.pack_spans(found.names, frames),
            signals=found.signals.astype("<f2").tobytes(),
            is_english=is_english,
            # VADER knows "don't" as a negation, but not "don’t".
            sentiment=self._vader.polarity_scores(straighten_quotes(part.text))["compound"] if is_english else None,
            words=len(words),
            frames=[
                VerbRoles(
                    starts[verb],
                    store.verb_label(lemmas, verb, particle),
                    [ROLE_KINDS[kind] for kind, _, _ in roles],
                    [starts[first] for _, first, _ in roles],
                    [ends[last - 1] for _, _, last in roles],
                )
                for verb, particle, roles in frames
            ],
            vector=found.vector,
        )
