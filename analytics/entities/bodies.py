"""Which names belong to one organisation, place or law."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from analytics.entities.usage import Usage
from analytics.narratives.syntax import words

_SMALL_WORDS = words("of and for the on in to &")
_COMPANY_ENDINGS = words("inc corp corporation co ltd plc llc")
_DOMINANCE = 0.8
# An expansion that is far rarer than the acronym is a coincidence of initials.
_LEAST_SHARE = 0.05


def _initials(parts: Sequence[str]) -> set[str]:
    """ "Department of Defense" gives DOD, and "Federal Bureau of Investigation" FBI."""
    return {"".join(part[0] for part in parts), "".join(part[0] for part in parts if part not in _SMALL_WORDS)}


def _bare(phrase: str) -> str:
    """One spelling for "Department of Justice" and "Justice Department", or "Enron Corp." and "Enron"."""
    parts = [part for part in phrase.replace("&", "and").split() if part != "the"]
    if len(parts) > 1 and parts[-1] in _COMPANY_ENDINGS:
        parts.pop()
    if parts[:2] in (["department", "of"], ["ministry", "of"], ["committee", "on"]):
        parts = [*parts[2:], parts[0]]
    return "".join(parts)


def same_bodies(usages: Sequence[Usage]) -> Iterator[tuple[str, str]]:
    """Pairs of phrases that name one body. `usages` are names other than people's, the most used first."""
    first_spelling: dict[str, str] = {}
    expansions: dict[str, dict[str, int]] = defaultdict(dict)
    for usage in usages:
        usual = first_spelling.setdefault(_bare(usage.phrase), usage.phrase)
        yield usual, usage.phrase
        for initials in _initials(usage.phrase.split()):
            expansions[initials][usual] = expansions[initials].get(usual, 0) + usage.mentions
    for usage in usages:
        candidates = expansions.get(usage.phrase.lower())
        if candidates and len(usage.phrase) > 2 and usage.form.isupper():
            best = max(candidates, key=candidates.__getitem__)
            if candidates[best] >= max(_DOMINANCE * sum(candidates.values()), _LEAST_SHARE * usage.mentions):
                yield best, usage.phrase
