"""Group all phrases into entities, each labelled by its most frequent phrase."""

from collections.abc import Iterator, Sequence
from itertools import chain

from scipy.cluster.hierarchy import DisjointSet

from analytics.entities.bodies import is_body, same_bodies
from analytics.entities.clustering import cluster
from analytics.entities.embedding import Embedder
from analytics.entities.paraphrases import paraphrases
from analytics.entities.people import in_usual_case, same_people
from analytics.entities.usage import Usage
from analytics.narratives.options import NarrativeOptions


def _same_spelling(usages: Sequence[Usage]) -> Iterator[tuple[str, str]]:
    """The tagger may take "troops" for a plural in one place and a name in another. Labels must be unique anyway."""
    first: dict[str, str] = {}
    for usage in usages:
        # Barry Bonds is not bonds.
        keeps_case = usage.kind == "pronoun" or usage.name_type == "PERSON" or not usage.phrase.islower()
        spelling = usage.form if keeps_case else usage.form.lower()
        yield first.setdefault(spelling, usage.phrase), usage.phrase
        yield first.setdefault(usage.form, usage.phrase), usage.phrase


def clusterable(usages: Sequence[Usage], options: NarrativeOptions) -> list[Usage]:
    """Every phrase but pronouns, amounts and the L most frequent names."""
    kept_names = set([usage for usage in usages if usage.kind == "named"][: options.named_entities])
    return [usage for usage in usages if (usage.kind == "named" or usage.name_type is None) and usage not in kept_names]


def fit_vocabulary(
    usages: Sequence[Usage], options: NarrativeOptions, embedder: Embedder, members: Sequence[str] = ()
) -> list[list[Usage]]:
    """Groups of phrases, the most used phrase first in each. `usages` come in that order too."""
    names = [usage for usage in usages if usage.kind == "named"]
    if options.clustering == "tight":
        nouns = [usage for usage in usages if usage.name_type in (None, "NORP")]
        clustered = paraphrases(nouns, embedder)
    else:
        clustered = cluster(clusterable(usages, options), options, embedder)
    pairs = chain(
        _same_spelling(usages),
        same_people([usage for usage in names if usage.name_type == "PERSON"], members),
        same_bodies(list(filter(is_body, usages))),
        clustered,
    )
    joined = DisjointSet()
    for first, second in pairs:
        if first != second:
            joined.add(first)
            joined.add(second)
            joined.merge(first, second)
    roots = {phrase: joined[phrase] for phrase in joined}
    groups: dict[str, list[Usage]] = {}
    for usage in usages:
        groups.setdefault(roots.get(usage.phrase, usage.phrase), []).append(usage)
    return list(groups.values())


def label_of(group: Sequence[Usage]) -> str:
    """The most used phrase; for a person, the most used one that is more than a single word."""
    if group[0].name_type == "PERSON":
        name = next((usage.form for usage in group if " " in usage.form and usage.form[0].isupper()), group[0].form)
        return in_usual_case(name)
    return group[0].form
