"""A worker's share of the tagging stage: texts in, table rows out."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from analytics.hub import file_sha256
from analytics.tagger.backends import number_format
from analytics.tagger.options import TaggerOptions
from analytics.tagger.tagger import Placed, Tagger, pool_vectors
from analytics.tagger.weights import weights_file
from schema.errors import HustingsError

# Raise this when a change to splitting, words, lemmas or the stored form should make workspaces tag again.
TEXT_PROCESSING_VERSION = 1

SENTENCE_COLUMNS = (
    *("text_id", "start_char", "end_char", "words", "sentiment", "is_english"),
    *("text", "lemmas", "tokens", "spans", "signals"),
)
FRAME_COLUMNS = ("verb_start", "verb", "roles", "start_chars", "end_chars")

Batch = list[tuple[int, str]]
Row = tuple[Any, ...]

_this_thread = threading.local()


class TextRow(NamedTuple):
    text_id: int
    sentences: int
    foreign_sentences: int
    words: int
    vector: bytes | None
    error: str | None


class BatchRows(NamedTuple):
    """Rows without their ids, which the coordinator gives. Each sentence comes with its frames."""

    texts: list[TextRow]
    sentences: list[tuple[Row, list[Row]]]


def failed_text(text_id: int, cause: str) -> TextRow:
    return TextRow(text_id, 0, 0, 0, None, cause)


def describe_tagger(options: TaggerOptions) -> dict[str, Any]:
    return {
        "weights": file_sha256(weights_file(options.weights)),
        "precision": options.precision,
        "text_processing": TEXT_PROCESSING_VERSION,
        "number_format": number_format(options),
    }


@dataclass(frozen=True)
class BatchTagger:
    """Small enough to send with every batch. The model is loaded once in each worker."""

    options: TaggerOptions
    cache: Path
    description: dict[str, Any]

    def __call__(self, batch: Batch) -> BatchRows:
        rows = BatchRows([], [])
        for (text_id, _), outcome in zip(batch, _tag(self._tagger(), [text for _, text in batch]), strict=True):
            if isinstance(outcome, str):
                rows.texts.append(failed_text(text_id, outcome))
            else:
                _add_rows(rows, text_id, outcome)
        return rows

    def _tagger(self) -> Tagger:
        if getattr(_this_thread, "job", None) != self:
            if describe_tagger(self.options) != self.description:
                raise HustingsError(
                    "A worker's tagger differs from the one that this run began with. "
                    "Give every machine the same weights and the same version of Hustings, and run again."
                )
            _this_thread.tagger = Tagger(self.options, self.cache)
            _this_thread.job = self
        tagger: Tagger = _this_thread.tagger
        return tagger


def _tag(tagger: Tagger, texts: list[str]) -> list[Placed | str]:
    """Each text's sentences, or why it failed."""
    try:
        return list(tagger.tag_packed(texts))
    except HustingsError, MemoryError:
        raise
    except Exception as error:
        if len(texts) > 1:
            return [outcome for text in texts for outcome in _tag(tagger, [text])]
        return [f"{type(error).__name__}: {error}"[:1000].replace("\0", " ")]


def _add_rows(rows: BatchRows, text_id: int, placed: Placed) -> None:
    for start, s in placed:
        sentence = (text_id, start, start + len(s.text), s.words, s.sentiment, s.is_english)
        frames = [
            (start + verb_start, verb, _array(roles), _offset_array(start, starts), _offset_array(start, ends))
            for verb_start, verb, roles, starts, ends in s.frames
        ]
        rows.sentences.append(((*sentence, s.text, s.lemmas, s.tokens, s.spans, s.signals), frames))
    vector = pool_vectors(placed)
    foreign = sum(not sentence.is_english for _, sentence in placed)
    words = sum(sentence.words for _, sentence in placed)
    rows.texts.append(TextRow(text_id, len(placed), foreign, words, None if vector is None else vector.tobytes(), None))


def _array(values: list[str]) -> str:
    """An array literal, of values that need no quoting. Made here, it costs the one coordinator nothing."""
    return "{" + ",".join(values) + "}"


def _offset_array(base: int, offsets: list[int]) -> str:
    return _array([str(base + offset) for offset in offsets])
