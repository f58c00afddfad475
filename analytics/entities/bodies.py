"""Which names belong to one organisation, place or law."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from analytics.entities.usage import Usage
from analytics.entities.wordings import spell_out, usual_wording
from analytics.narratives.syntax import words

_SMALL_WORDS = words("of and for the on in to &")
_COMPANY_ENDINGS = words("inc corporation co ltd plc llc")
_SHORTENED = {"corp": "corporation", "&": "and"}
_DEPARTMENTS = words("department ministry")
# Not every "X of Y" is "Y X": the University of Miami is not Miami University.
_REVERSIBLE = words("department ministry committee government congress parliament minister")
_COMPASS = {"northwest": "nw", "northeast": "ne", "southwest": "sw", "southeast": "se"}
_LONGEST_NAME = 10
_DOMINANCE = 0.8
# An expansion that is far rarer than the acronym is a coincidence of initials.
_LEAST_SHARE = 0.05


def is_body(usage: Usage) -> bool:
    """The tagger often marks only "Iraqi" as the name in "the Iraqi Government"."""
    if usage.kind == "named":
        return usage.name_type != "PERSON"
    parts = usage.phrase.split()
    return len(parts) > 1 and not usage.form.islower() and not _REVERSIBLE.isdisjoint((parts[0], parts[-1]))


def _letters(word: str) -> set[str]:
    """What a word may give to an acronym."""
    if word in _SMALL_WORDS:
        return {"", word[0]}
    return {word[0], _COMPASS.get(word, word[0])}


def _initials(phrase: str) -> set[str]:
    """ "Department of Defense" gives DOD, "Federal Bureau of Investigation" FBI, and "Northwest Territories" NWT."""
    parts = phrase.split()
    names = [parts, parts[2:]] if parts[0] in _DEPARTMENTS and parts[1:2] == ["of"] else [parts]
    return {
        "".join(letters) for name in names if len(name) <= _LONGEST_NAME for letters in product(*map(_letters, name))
    }


def _bare(phrase: str, companies: set[str]) -> str:
    """One spelling for "Department of Justice" and "Justice Department", or "Enron Corp." and "Enron"."""
    parts = [_SHORTENED.get(part, part) for part in spell_out(phrase)]
    # The Deh Cho Bridge Corporation is not the bridge.
    if len(parts) > 1 and parts[-1] in _COMPANY_ENDINGS and phrase.rpartition(" ")[0] in companies:
        parts.pop()
    if len(parts) > 2 and parts[0] in _REVERSIBLE and parts[1] in ("of", "for", "on"):
        parts = [*parts[2:], parts[0]]
    if len(parts) > 3 and parts[-1] in _DEPARTMENTS:  # "Health and Human Services" can be nothing else
        parts.pop()
    return "".join(usual_wording(" ".join(parts)) if parts[-1:] == ["government"] else parts)


def same_bodies(usages: Sequence[Usage]) -> Iterator[tuple[str, str]]:
    """Pairs of phrases that name one body. `usages` are names other than people's, the most used first."""
    companies = {usage.phrase for usage in usages if usage.name_type == "ORG"}
    first_spelling: dict[str, str] = {}
    expansions: dict[str, dict[str, int]] = defaultdict(dict)
    for usage in usages:
        usual = first_spelling.setdefault(_bare(usage.phrase, companies), usage.phrase)
        yield usual, usage.phrase
        for initials in _initials(usage.phrase):
            expansions[initials][usual] = expansions[initials].get(usual, 0) + usage.mentions
    for usage in usages:
        candidates = expansions.get(usage.phrase.lower())
        if candidates and len(usage.phrase) > 2 and usage.form.isupper():
            best = max(candidates, key=candidates.__getitem__)
            if candidates[best] >= max(_DOMINANCE * sum(candidates.values()), _LEAST_SHARE * usage.mentions):
                yield best, usage.phrase
