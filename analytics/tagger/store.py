"""The stored form of tagged sentences. Reading needs neither torch nor spaCy.

`tokens` holds, for n words, n starts and n ends (16 bits, little-endian, from the sentence's start), then n tags, n
heads and n relations (a byte each). `spans` holds bytes: the number of names and (kind, start, end) for each; then for
each verb its word, its particle's word (itself if none), the number of roles, and (kind, start, end) for each.
Tags, relations and kinds are positions in `labels.py`.
"""

import struct
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from analytics.tagger.labels import DEPS, NAME_KINDS, ROLE_KINDS, SIGNALS, TAGS
from analytics.tagger.sentence import Frame, Span, TaggedSentence
from schema.database import Connection

Packed = list[tuple[Any, ...]]
"""Rows as they are stored: plain values, cheap to send to another process."""

_SIGNALS = struct.Struct(f"<{len(SIGNALS)}e")
_PARTICLE = DEPS.index("compound:prt")
_BYTES_PER_WORD = 7


def fetch_packed(conn: Connection, text_ids: Iterable[int]) -> Packed:
    return conn.execute(
        """SELECT t.text_id, s.sentence_id, s.first_frame_id, s.start_char, s.text, s.lemmas, s.tokens, s.spans,
                  s.signals, s.is_english, s.sentiment
           FROM unnest(%s::bigint[]) AS t (text_id) LEFT JOIN sentence_records s USING (text_id)
           ORDER BY t.text_id, s.sentence_id""",
        (list(set(text_ids)),),
        binary=True,
        prepare=False,  # a plan made while the table was small would scan it
    ).fetchall()


def unpack(packed: Packed) -> dict[int, list[TaggedSentence]]:
    """The sentences, in order, of every text that was asked for; none for one that is empty or failed."""
    texts: dict[int, list[TaggedSentence]] = {}
    for text_id, sentence_id, first_frame_id, *fields in packed:
        sentences = texts.setdefault(text_id, [])
        if sentence_id is not None:
            sentence = unpack_sentence(*fields)
            sentence.sentence_id, sentence.first_frame_id = sentence_id, first_frame_id
            sentences.append(sentence)
    return texts


def read_sentences(conn: Connection, text_ids: Iterable[int]) -> dict[int, list[TaggedSentence]]:
    return unpack(fetch_packed(conn, text_ids))


def pack_tokens(starts: list[int], ends: list[int], tags: list[int], heads: list[int], deps: list[int]) -> bytes:
    return struct.pack(f"<{2 * len(starts)}H", *starts, *ends) + bytes(tags + heads + deps)


def pack_spans(names: Sequence[Sequence[int]], frames: Sequence[tuple[int, int, Sequence[Sequence[int]]]]) -> bytes:
    values = [len(names), *chain.from_iterable(names)]
    for predicate, particle, roles in frames:
        values += (predicate, particle, len(roles), *chain.from_iterable(roles))
    return bytes(values)


def find_particle(predicate: int, heads: list[int], deps: list[int]) -> int:
    """The word of the verb's particle, or of the verb itself if it has none."""
    if _PARTICLE in deps:
        for word in range(predicate + 1, len(deps)):
            if deps[word] == _PARTICLE and heads[word] == predicate:
                return word
    return predicate


def verb_label(lemmas: list[str], predicate: int, particle: int) -> str:
    return (lemmas[predicate] if particle == predicate else f"{lemmas[predicate]} {lemmas[particle]}").lower()


def unpack_sentence(
    start_char: int,
    text: str,
    joined_lemmas: str,
    tokens: bytes,
    spans: bytes,
    signals: bytes,
    is_english: bool,
    sentiment: float | None,
) -> TaggedSentence:
    count = len(tokens) // _BYTES_PER_WORD
    offsets = struct.unpack_from(f"<{2 * count}H", tokens)
    starts, ends = offsets[:count], offsets[count:]
    lemmas = joined_lemmas.split(" ")
    names, position = _read_spans(spans, 0, NAME_KINDS)
    frames = []
    while position < len(spans):
        predicate, particle = spans[position : position + 2]
        roles, position = _read_spans(spans, position + 2, ROLE_KINDS)
        frames.append(Frame(predicate, verb_label(lemmas, predicate, particle), roles))
    return TaggedSentence(
        text=text,
        start_char=start_char,
        words=[text[start:end] for start, end in zip(starts, ends, strict=True)],
        starts=[start_char + start for start in starts],
        ends=[start_char + end for end in ends],
        lemmas=lemmas,
        tags=[TAGS[tag] for tag in tokens[4 * count : 5 * count]],
        heads=list(tokens[5 * count : 6 * count]),
        deps=[DEPS[dep] for dep in tokens[6 * count :]],
        names=names,
        frames=frames,
        signals=list(_SIGNALS.unpack(signals)),
        is_english=is_english,
        sentiment=None if sentiment is None else round(sentiment, 4),  # VADER's precision, undoing float32
    )


def _read_spans(data: bytes, position: int, kinds: list[str]) -> tuple[list[Span], int]:
    end = position + 1 + 3 * data[position]
    return [Span(kinds[data[at]], data[at + 1], data[at + 2]) for at in range(position + 1, end, 3)], end
