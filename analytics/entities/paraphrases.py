"""The default grouping: phrases join only when their words and their embeddings both say that they are the same.

Embeddings alone put "tax cut" beside "tax hike" and "employers" beside "employees". So a word is never exchanged for
another unless they are listed as synonyms; a phrase may only be respelled, reordered, or lose a word that adds little.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from analytics.entities.embedding import Embedder
from analytics.entities.usage import Usage
from analytics.entities.wordings import is_listed, usual_wording
from analytics.narratives.phrases import name_key
from analytics.narratives.syntax import words

# A modifier that picks one side of a divide is never dropped, however near the embeddings are.
_DIVIDING = words(
    """legal illegal public private federal state local provincial territorial municipal national international
    foreign domestic rich richer richest poor poorer poorest wealthy wealthiest high higher highest low lower lowest
    big large larger largest small smaller smallest young younger old older new male female black white rural urban
    north south east west northern southern eastern western left right liberal conservative democratic republican good
    better best bad worse worst free fair unfair rising falling increased reduced decreased increasing declining less
    fewer no not non anti pro former future current permanent temporary full part short long strong weak positive
    negative direct indirect mandatory voluntary minimum maximum own middle working upper primary secondary civil
    military civilian corporate personal affordable cheap expensive safe dangerous clean dirty true false early late
    world global reform just deputy assistant associate vice shadow acting junior senior staff majority minority
    sexual mental potential possible alleged"""
)
_SAME_WORDS_SIMILARITY = 0.6
_ONE_WORD_MORE_SIMILARITY = 0.9


def _may_drop(word: str, usage: Usage) -> bool:
    is_name = any(part[:1].isupper() and name_key(part).startswith(word[:2]) for part in usage.form.split())
    is_marked = word.startswith(("un", "non", "anti", "dis", "ir", "il", "in", "im")) or not word.isalpha()
    return word not in _DIVIDING and not is_name and not is_marked


def _similar(pairs: Sequence[tuple[Usage, Usage]], embedder: Embedder) -> np.ndarray:
    vectors = embedder.embed([usage.phrase for pair in pairs for usage in pair])
    similarities: np.ndarray = (vectors[0::2] * vectors[1::2]).sum(axis=1)
    return similarities


def paraphrases(usages: Sequence[Usage], embedder: Embedder) -> Iterator[tuple[str, str]]:
    """Pairs of phrases that mean the same. `usages` come with the most used first."""
    leaders: dict[str, Usage] = {}
    respelled = []
    for usage in usages:
        leader = leaders.setdefault("".join(usual_wording(usage.phrase)), usage)
        if leader is not usage:
            respelled.append((leader, usage))
    for (leader, usage), similarity in zip(respelled, _similar(respelled, embedder), strict=True):
        if similarity >= _SAME_WORDS_SIMILARITY or is_listed(usage.phrase, leader.phrase):
            yield leader.phrase, usage.phrase

    longer = [
        (shorter, usage)
        for usage in leaders.values()
        if usage.mentions > 1 and usage.kind == "clustered" and len(content := usual_wording(usage.phrase)) > 2
        for place, word in enumerate(content[:-1])
        if (shorter := leaders.get("".join(content[:place] + content[place + 1 :])))
        and shorter.mentions > 1
        and _may_drop(word, usage)
    ]
    nearest: dict[Usage, list[tuple[float, Usage]]] = defaultdict(list)
    for (shorter, usage), similarity in zip(longer, _similar(longer, embedder), strict=True):
        if similarity >= _ONE_WORD_MORE_SIMILARITY:
            nearest[shorter].append((-similarity, usage))
    # Each phrase joins at most one other this way, so two different modifiers never meet through what they modify.
    taken: set[Usage] = set()
    for shorter in sorted(nearest, key=lambda usage: (-usage.mentions, usage.phrase)):
        _, usage = min(nearest[shorter], key=lambda item: (-item[1].mentions, item[0]))
        if taken.isdisjoint((shorter, usage)):
            taken.update((shorter, usage))
            yield shorter.phrase, usage.phrase
