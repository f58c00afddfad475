"""Scores against labelled sentences."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from analytics.tagger.backends import Backend
from analytics.tagger.decoding import Prediction, decode
from analytics.tagger.examples import Example, Labelled
from analytics.tagger.labels import DEPS, NAME_KINDS, ROLE_KINDS, TAGS
from schema.progress import Progress, no_progress

_SENTENCES_AT_ONCE = 256
_MEASURES = ("role_f1", "role_f1_verbs_given", "agent_patient_f1", "verb_f1", "tags", "heads", "relations", "name_f1")


class Score(NamedTuple):
    measure: str
    percent: float
    labels: int


def evaluate(backend: Backend, examples: Sequence[Example], progress: Progress = no_progress) -> list[Score]:
    """Exact-match F1 for each kind of label that the examples have. With one label a word, that is accuracy."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for first in range(0, len(examples), _SENTENCES_AT_ONCE):
        some = examples[first : first + _SENTENCES_AT_ONCE]
        own_verbs = decode(backend.score([encoded for _, encoded in some]))
        given = [encoded._replace(verbs=[f.predicate for f in labels.frames or ()]) for labels, encoded in some]
        for (labels, _), found, guided in zip(some, own_verbs, decode(backend.score(given)), strict=True):
            for measure, (wanted, got) in _comparisons(labels, found, guided).items():
                counts[measure].update(wanted=len(wanted), got=len(got), right=len(wanted & got))
        progress("Evaluating", first + len(some), len(examples))
    return [
        Score(measure, round(200 * count["right"] / (count["wanted"] + count["got"]), 2), count["wanted"])
        for measure in _MEASURES
        if (count := counts[measure])["wanted"]
    ]


def _comparisons(labels: Labelled, found: Prediction, guided: Prediction) -> dict[str, tuple[set[Any], set[Any]]]:
    pairs: dict[str, tuple[set[Any], set[Any]]] = {}
    if labels.frames is not None:
        wanted = {(frame.predicate, *span) for frame in labels.frames for span in frame.roles}
        pairs["role_f1"] = wanted, _roles(found)
        pairs["role_f1_verbs_given"] = wanted, _roles(guided)
        pairs["agent_patient_f1"] = _core(wanted), _core(_roles(found))
        pairs["verb_f1"] = {frame.predicate for frame in labels.frames}, {verb for verb, _ in found.frames}
    if labels.tags is not None:
        pairs["tags"] = set(enumerate(labels.tags)), set(enumerate(TAGS[tag] for tag in found.tags))
    if labels.heads is not None:
        pairs["heads"] = set(enumerate(labels.heads)), set(enumerate(found.heads))
        if labels.deps is not None:
            arcs = zip(found.heads, (DEPS[dep] for dep in found.deps), strict=True)
            pairs["relations"] = set(enumerate(zip(labels.heads, labels.deps, strict=True))), set(enumerate(arcs))
    if labels.names is not None:
        pairs["name_f1"] = set(labels.names), {(NAME_KINDS[kind], start, end) for kind, start, end in found.names}
    return pairs


def _roles(found: Prediction) -> set[tuple[int, str, int, int]]:
    return {(verb, ROLE_KINDS[kind], start, end) for verb, roles in found.frames for kind, start, end in roles}


def _core(roles: set[tuple[int, str, int, int]]) -> set[tuple[int, str, int, int]]:
    return {role for role in roles if role[1] in ("ARG0", "ARG1")}
