"""One measure for tools whose outputs differ: F1 of the verbs for which both agent and patient are found.

A verb is right if an agent and a patient given for it each share a word with the treebank's ARG0 and ARG1. That asks
nothing of a phrase's bounds, on which the tools disagree by design. "Be", and what is no verb, are left out.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from analytics.tagger.tagger import Tagger

Triple = tuple[int, str, str, str]
"""The sentence's number, then agent, verb and patient."""

_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "m", "s", "re"}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _triple(number: int, words: Sequence[str], verb: int, roles: Iterable[Sequence[Any]]) -> Iterator[Triple]:
    texts: dict[str, str] = defaultdict(str)
    for label, start, end in roles:
        texts[label] += " " + " ".join(words[start:end])
    if "ARG0" in texts and "ARG1" in texts:
        yield number, texts["ARG0"], words[verb], texts["ARG1"]


def own_triples(tagger: Tagger, texts: Sequence[str]) -> Iterator[Triple]:
    for number, text in enumerate(texts):
        for sentence in tagger.tag(text).sentences:
            for frame in sentence.frames:
                yield from _triple(number, sentence.words, frame.predicate, frame.roles)


def triple_f1(treebank: Sequence[dict[str, Any]], found: Iterable[Triple]) -> float:
    wanted = defaultdict(list)
    for number, sentence in enumerate(treebank):
        for frame in sentence["frames"]:
            wanted[number] += _triple(number, sentence["words"], frame["predicate"], frame["args"])
    given, right = set(), set()
    for number, agent, verb, patient in found:
        tagged = zip(treebank[number]["words"], treebank[number]["tags"], strict=True)
        if not (_words(verb) - _BE) & _words(" ".join(word for word, tag in tagged if tag.startswith("VB"))):
            continue
        same_verb = [one for one in wanted[number] if _words(one[2]) & _words(verb)]
        key = number, (same_verb[0][2] if same_verb else verb).lower()
        given.add(key)
        if any(_words(agent) & _words(one[1]) and _words(patient) & _words(one[3]) for one in same_verb):
            right.add(key)
    verbs = {(number, verb.lower()) for some in wanted.values() for number, _, verb, _ in some}
    return 200 * len(right) / (len(given) + len(verbs))
