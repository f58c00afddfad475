"""From the model's scores to labelled spans."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

RawSpan = tuple[int, int, int]
"""The position of a label among its kinds, the first word, and the word after the last."""


class Scores(NamedTuple):
    """What a backend gives for one sentence. `names` is by word and class; `roles` by verb, word and class."""

    tags: list[int]
    heads: list[int]
    deps: list[int]
    names: np.ndarray
    verbs: list[int]
    roles: np.ndarray
    signals: np.ndarray
    vector: np.ndarray


class Prediction(NamedTuple):
    tags: list[int]
    heads: list[int]
    deps: list[int]
    names: list[RawSpan]
    frames: list[tuple[int, list[RawSpan]]]
    signals: np.ndarray
    vector: np.ndarray


def decode(sentences: Sequence[Scores]) -> list[Prediction]:
    names = best_spans([scores.names for scores in sentences])
    roles = iter(best_spans([row for scores in sentences for row in scores.roles]))
    return [
        Prediction(s.tags, s.heads, s.deps, found, [(verb, next(roles)) for verb in s.verbs], s.signals, s.vector)
        for s, found in zip(sentences, names, strict=True)
    ]


def best_spans(sequences: Sequence[np.ndarray]) -> list[list[RawSpan]]:
    """The spans on the best valid BIO path through each array of scores by word and class."""
    if not sequences:
        return []
    scores = np.concatenate(sequences, dtype=np.float32)
    lengths = np.array([len(sequence) for sequence in sequences])
    starts = np.cumsum(lengths) - lengths
    owners = np.repeat(np.arange(len(sequences)), lengths)

    # Most words' best classes already form a valid path, and then no path is better.
    path = scores.argmax(axis=1)
    before = np.roll(path, 1)
    before[starts] = 0
    stray = _is_inside(path) & (before != path) & (before != path - 1)
    broken = np.unique(owners[stray])
    if len(broken):
        _viterbi(scores, starts[broken], lengths[broken], path)

    begins = np.flatnonzero(path % 2)
    stops = np.append(np.flatnonzero(~_is_inside(path)), len(path))
    ends = stops[np.searchsorted(stops, begins, side="right")]
    base = starts[owners[begins]]
    found = list(zip((path[begins] // 2).tolist(), (begins - base).tolist(), (ends - base).tolist(), strict=True))
    bounds = np.searchsorted(begins, np.append(starts, len(path))).tolist()
    return [found[first:last] for first, last in pairwise(bounds)]


def _is_inside(path: np.ndarray) -> np.ndarray:
    return (path > 0) & (path % 2 == 0)


def _viterbi(scores: np.ndarray, starts: np.ndarray, lengths: np.ndarray, path: np.ndarray) -> None:
    """Write the best valid path of several sequences into `path`, stepping through them all at once."""
    order = np.argsort(-lengths)
    starts, lengths = starts[order], lengths[order]
    running = (lengths[None, :] > np.arange(lengths[0])[:, None]).sum(axis=1).tolist()

    totals = [scores[starts]]
    totals[0][:, 2::2] = -np.inf
    for step, count in enumerate(running[1:], start=1):
        previous = totals[-1][:count]
        reach = np.repeat(previous.max(axis=1, keepdims=True), previous.shape[1], axis=1)
        reach[:, 2::2] = np.maximum(previous[:, 1::2], previous[:, 2::2])
        totals.append(reach + scores[starts[:count] + step])

    following = np.zeros(0, dtype=np.int64)
    for step in reversed(range(len(running))):
        total = totals[step]
        chosen = total.argmax(axis=1)
        rows = np.flatnonzero(_is_inside(following))
        inside = following[rows]
        chosen[rows] = inside - (total[rows, inside - 1] >= total[rows, inside])
        path[starts[: len(chosen)] + step] = chosen
        following = chosen
