"""Partisanship and divisiveness for each legislature, pair of parties and period that the page offers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import NormalDist
from typing import Any

from analytics.analyses.partisanship import Contrast, divisive_entities, partisan_narratives
from analytics.analyses.scope import scope_of
from analytics.filters import Filters
from analytics.report.periods import Period
from schema.database import Connection
from schema.errors import HustingsError

LEANS_FOR_EACH_SIDE = 10
DIVISIVE_ENTITIES = 15
SMALLEST_PARTY_SHARE = 0.02
_NORMAL_95 = NormalDist().inv_cdf(0.975)


def _pairs(tellings: Counter[str], named: tuple[str, ...]) -> list[tuple[str, str]]:
    """The two largest parties first, then each other one of any size against the largest."""
    by_size = sorted(tellings, key=lambda party: (-tellings[party], party))
    if len(named) == 1:
        return [(named[0], other) for other in by_size if other != named[0] and named[0] in tellings][:1]
    by_size = [party for party in by_size if party in named or not named]
    if len(by_size) < 2:
        return []
    others = [party for party in by_size[2:] if tellings[party] >= SMALLEST_PARTY_SHARE * tellings.total()]
    return [(by_size[0], by_size[1]), *((party, by_size[0]) for party in others)]


def _with_interval(lean: dict[str, Any]) -> dict[str, Any]:
    """The test-based interval, which leaves out 0 exactly when the test clustered by speaker does."""
    margin = _NORMAL_95 * abs(lean["log_odds"] / lean["z"])
    return lean | {"low": lean["log_odds"] - margin, "high": lean["log_odds"] + margin}


def _compare(conn: Connection, filters: Filters, legislature: str | None, party: str, versus: str) -> dict[str, Any]:
    if legislature is not None and not filters.is_default:  # without any filter the leans are stored
        filters = replace(filters, legislatures=(legislature,))
    contrast = Contrast(party, versus)
    found = partisan_narratives(conn, filters, contrast=contrast, limit=None).records()
    leans = [lean for lean in found if lean["legislature"] == legislature and lean["z"]]
    try:
        divisive = divisive_entities(conn, filters, contrast, limit=DIVISIVE_ENTITIES).records()
    except HustingsError:  # no entity is in enough narratives
        divisive = []
    ids = {lean["narrative"]: lean["narrative_id"] for lean in leans}
    sides = [[lean for lean in leans if lean["leans_to"] == side][:LEANS_FOR_EACH_SIDE] for side in (party, versus)]
    return {
        "legislature": legislature,
        "party": party,
        "versus": versus,
        "leans": [_with_interval(lean) for side in sides for lean in side],
        "significant": [[lean["narrative_id"], lean["z"]] for lean in leans if lean["significant"]],
        "divisive": [
            entity | {"narrative_ids": [ids.get(entity[f"{side}_narrative"]) for side in ("party", "versus")]}
            for entity in divisive
            if entity["legislature"] == legislature
        ],
    }


def comparisons(conn: Connection, filters: Filters, periods: list[Period]) -> Iterator[dict[str, Any]]:
    """A party filter names the sides, as it does in the commands. `period` is None for all the speeches."""
    everyone = replace(filters, parties=())
    sizes = scope_of(conn, everyone).ask(
        "SELECT legislature, party, date, count(*) FROM counted_tellings WHERE party IS NOT NULL GROUP BY 1, 2, 3"
    )
    for number, period in [(None, None), *enumerate(periods)]:
        tellings: dict[str | None, Counter[str]] = defaultdict(Counter)
        for legislature, party, day, count in sizes.rows:
            if period is None or (day and period.since <= day <= period.until):
                tellings[legislature][party] += count
        within = period.narrowing(everyone) if period else everyone
        for legislature in sorted(tellings, key=lambda name: (-tellings[name].total(), name or "")):
            for pair in _pairs(tellings[legislature], filters.parties):
                yield {"period": number} | _compare(conn, within, legislature, *pair)


def named_narratives(compared: list[dict[str, Any]]) -> set[int]:
    """Those that a row of the page names, and that therefore need quotations."""
    leaning = {lean["narrative_id"] for comparison in compared for lean in comparison["leans"]}
    entities = [entity for comparison in compared for entity in comparison["divisive"]]
    return leaning | {id_ for entity in entities for id_ in entity["narrative_ids"] if id_ is not None}
