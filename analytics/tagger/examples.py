"""Labelled sentences, one JSON object a line, for training and evaluation."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from analytics.tagger.labels import SIGNALS
from analytics.tagger.pieces import Encoded, PieceEncoder
from analytics.tagger.weights import POSITIONS
from schema.errors import HustingsError

LabelledSpan = tuple[str, int, int]


class LabelledFrame(BaseModel):
    predicate: int
    args: list[LabelledSpan]

    @property
    def roles(self) -> list[LabelledSpan]:
        """Without the spans that only mark the verb."""
        return [span for span in self.args if span[0] not in ("V", "C-V")]


class Labelled(BaseModel):
    """A field that is left out is unknown; an empty list says that there is nothing."""

    words: list[str] = Field(min_length=1)
    tags: list[str] | None = None
    heads: list[int] | None = None
    deps: list[str] | None = None
    frames: list[LabelledFrame] | None = None
    names: list[LabelledSpan] | None = None
    dqi: list[Annotated[float, Field(ge=0, le=1)]] | None = Field(
        None, min_length=len(SIGNALS), max_length=len(SIGNALS)
    )

    @model_validator(mode="after")
    def _fits_its_words(self) -> Self:
        count = len(self.words)
        if all(labels is None for labels in (self.tags, self.heads, self.frames, self.names, self.dqi)):
            raise ValueError("there are no labels: give tags, heads, frames, names or dqi")
        for name, values in (("tags", self.tags), ("heads", self.heads), ("deps", self.deps)):
            if values is not None and len(values) != count:
                raise ValueError(f"there are {count} words but {len(values)} {name}")
        if self.deps is not None and self.heads is None:
            raise ValueError("deps need heads")
        predicates = [frame.predicate for frame in self.frames or ()]
        if not all(0 <= word < count for word in [*(self.heads or ()), *predicates]):
            raise ValueError(f"a head or predicate is not one of the {count} words, counted from 0")
        if len(set(predicates)) < len(predicates):
            raise ValueError("two frames have the same predicate")
        for spans in (self.names or [], *(frame.roles for frame in self.frames or ())):
            places = sorted(span[1:] for span in spans)
            if not all(0 <= start < end <= count for start, end in places):
                raise ValueError(f"a span is empty or lies outside the {count} words")
            if any(end > start for (_, end), (start, _) in pairwise(places)):
                raise ValueError("two names, or two roles of one verb, overlap")
        return self


class Example(NamedTuple):
    labels: Labelled
    encoded: Encoded


def read_examples(paths: Sequence[Path], pieces: PieceEncoder) -> list[Example]:
    examples = []
    for path in paths:
        for number, line in _lines(path):
            try:
                labels = Labelled.model_validate_json(line)
            except ValidationError as error:
                fault = error.errors()[0]
                cause = f"{'.'.join(map(str, fault['loc']))} {fault['msg']}".strip().removeprefix("Value error, ")
                raise HustingsError(f"{path}, line {number}: {cause}. docs/tagger.md gives the format.") from None
            encoded = pieces.encode(labels.words)
            if len(encoded.pieces) > POSITIONS:
                raise HustingsError(f"{path}, line {number}: the sentence has over {POSITIONS} word pieces. Split it.")
            examples.append(Example(labels, encoded))
    if not examples:
        raise HustingsError(f"There are no sentences in {', '.join(map(str, paths))}.")
    return examples


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    except (OSError, EOFError, UnicodeDecodeError, zlib.error) as error:
        raise HustingsError(f"{path} cannot be read as UTF-8 text, plain or gzipped: {error}") from error
