"""How two parties, or two other groups of speakers, differ in their narratives."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from analytics.analyses.scope import Scope, scope_of, snapshot, sql_file, view_file
from analytics.analyses.topic import Topic, find_entity
from analytics.filters import Filters
from analytics.names import choose
from analytics.queries import Answer
from schema.database import Connection, get_state
from schema.errors import HustingsError

PRIOR_WEIGHTS = {"prior": 0.1, "plain": 0.0}


class NothingToCompare(HustingsError):
    """The corpus, or the filtered part of it, has fewer than two sides."""


@dataclass(frozen=True)
class Contrast:
    """Two values of `by`: party, chamber or a roster's column. One left out is the largest other in tellings."""

    side: str | None = None
    versus: str | None = None
    by: str = "party"


@dataclass(frozen=True)
class Comparison:
    """A scope whose `party` column holds the compared attribute, and the pair to compare in each legislature."""

    scope: Scope
    pairs: list[tuple[str | None, str, str]]


def _regrouped(scope: Scope, by: str) -> tuple[Scope, list[str]]:
    """The scope with `by` in place of party, and all the values that `by` takes."""
    attributes = scope.ask("SELECT DISTINCT attribute FROM speaker_attributes ORDER BY 1").values("attribute")
    by = choose("speaker attribute", by, ["party", "chamber", *attributes])
    groups = (
        f"SELECT speech_id, {by} AS value FROM speech_records WHERE {by} IS NOT NULL"
        if by in ("party", "chamber")
        else "SELECT speech_id, value FROM speech_attributes WHERE attribute = %(attribute)s"
    )
    values = scope.ask(f"SELECT DISTINCT value FROM ({groups}) g ORDER BY 1", attribute=by).values("value")
    if not values:
        raise NothingToCompare(
            f"No speech in this workspace has a {by}, so there is nothing to compare. "
            f"Load speeches or a roster with a `{by}` column, or compare another attribute with --by."
        )
    if by == "party":
        return scope, values
    tellings = f"""SELECT narrative_id, speech_id, legislature, speaker_id, agent_id, patient_id, g.value AS party
                   FROM counted_tellings JOIN ({groups}) g USING (speech_id)"""
    return scope.replacing("counted_tellings", tellings, attribute=by), values


def _pair(by_size: list[str], side: str | None, versus: str | None) -> tuple[str, str] | None:
    others = iter(name for name in by_size if name not in (side, versus))
    side, versus = side or next(others, None), versus or next(others, None)
    return (side, versus) if side in by_size and versus in by_size else None


def compare(conn: Connection, filters: Filters, contrast: Contrast) -> Comparison:
    """When parties are compared, a party filter names the sides, since one party alone has nothing to differ from."""
    by, names = contrast.by.casefold(), [contrast.side, contrast.versus]
    if by == "party" and filters.parties:
        spare = [name for name in dict.fromkeys(filters.parties) if name not in names]
        names = [name or (spare.pop(0) if spare else None) for name in names]
        if spare:
            raise HustingsError("Parties are compared two at a time: name at most two.")
        filters = replace(filters, parties=())
    scope, values = _regrouped(scope_of(conn, filters), by)
    side, versus = (None if name is None else choose(by, name, values) for name in names)
    if side is not None and side == versus:
        raise HustingsError(f"{side} cannot be compared with itself.")

    is_stored = filters.is_default and by == "party"
    sizes = scope.ask(
        """SELECT DISTINCT legislature, party, party_total FROM narrative_partisanship ORDER BY 1, 3 DESC, 2"""
        if is_stored
        else """SELECT legislature, party, count(*) FROM counted_tellings WHERE party IS NOT NULL
                GROUP BY 1, 2 ORDER BY 1, 3 DESC, 2"""
    )
    by_size: dict[str | None, list[str]] = {}
    for legislature, name, _ in sizes.rows:
        by_size.setdefault(legislature, []).append(name)
    pairs = [(place, *pair) for place, present in by_size.items() if (pair := _pair(present, side, versus))]
    if not pairs:
        wanted = " and ".join(name or f"another {by}" for name in (side or f"one {by}", versus))
        within = "" if filters.is_default else " within these filters"
        raise NothingToCompare(f"Nothing to compare: no legislature has narratives from both {wanted}{within}.")

    if not is_stored:
        scope = scope.replacing(
            "partisanship_records",
            sql_file("partisanship"),
            prior_weight=PRIOR_WEIGHTS[get_state(conn, "log_odds") or "prior"],
            sides=sorted({name for _, *pair in pairs for name in pair}),
            materialized=True,
        ).replacing("narrative_partisanship", view_file("narrative_partisanship"))
    chosen = " OR ".join(
        f"(legislature IS NOT DISTINCT FROM %(place_{n})s AND party = %(side_{n})s AND versus = %(versus_{n})s)"
        for n in range(len(pairs))
    )
    parameters: dict[str, Any] = {
        f"{part}_{n}": value
        for n, pair in enumerate(pairs)
        for part, value in zip(("place", "side", "versus"), pair, strict=True)
    }
    query = f"SELECT * FROM narrative_partisanship WHERE {chosen}"
    return Comparison(scope.replacing("narrative_partisanship", query, **parameters), pairs)


def partisan_narratives(
    conn: Connection,
    filters: Filters = Filters(),
    topic: Topic = Topic(),
    contrast: Contrast = Contrast(),
    *,
    limit: int | None = 10,
    significant_only: bool = False,
) -> Answer:
    """Each side's `limit` most slanted narratives by z. `log_odds` and `z` are positive where they lean to `party`."""
    with snapshot(conn):
        return compare(conn, filters, contrast).scope.ask(
            """SELECT narrative_id, narrative, agent, verb, patient, legislature, party, versus, leans_to, log_odds,
                      z, q, significant, party_statements, versus_statements, party_speakers, versus_speakers
               FROM (
                   SELECT *, CASE WHEN log_odds > 0 THEN party WHEN log_odds < 0 THEN versus END AS leans_to,
                          row_number() OVER (PARTITION BY legislature, log_odds < 0
                                             ORDER BY abs(z) DESC, abs(log_odds) DESC, narrative) AS place
                   FROM narrative_partisanship
                   WHERE (%(chosen)s::bigint[] IS NULL OR narrative_id = ANY(%(chosen)s))
                     AND (significant OR NOT %(significant_only)s)
               ) r
               WHERE %(limit)s::int IS NULL OR place <= %(limit)s
               ORDER BY legislature, log_odds < 0, place""",
            chosen=topic.narrative_ids(conn),
            significant_only=significant_only,
            limit=limit,
        )


def significant_leans(conn: Connection, filters: Filters = Filters()) -> dict[int, dict[str, Any]]:
    """The narratives that lean significantly between a legislature's two largest parties; the surest if in several."""
    try:
        leans = partisan_narratives(conn, filters, limit=None, significant_only=True).records()
    except NothingToCompare:
        return {}
    return {
        lean["narrative_id"]: {
            "leans_to": lean["leans_to"],
            "lean_versus": lean["versus"] if lean["z"] > 0 else lean["party"],
            "lean_legislature": lean["legislature"],
            "lean_log_odds": round(abs(lean["log_odds"]), 2),
            "lean_z": round(abs(lean["z"]), 2),
        }
        for lean in sorted(leans, key=lambda lean: abs(lean["z"]))
    }


def divisive_entities(
    conn: Connection,
    filters: Filters = Filters(),
    contrast: Contrast = Contrast(),
    *,
    entity: str | None = None,
    limit: int | None = 20,
    min_narratives: int = 5,
    min_speakers: int = 5,
) -> Answer:
    """The `limit` most divisive entities in each legislature, with each side's most slanted narrative."""
    with snapshot(conn):
        found = compare(conn, filters, contrast).scope.ask(
            f"""SELECT * FROM ({view_file("entity_divisiveness")}) v
                WHERE coalesce(entity_id = %(entity_id)s::bigint, narratives >= %(min_narratives)s)
                ORDER BY legislature, divisiveness DESC, entity""",
            entity_id=None if entity is None else find_entity(conn, entity),
            min_narratives=min_narratives,
            min_speakers=min_speakers,
        )
    if not found.rows:
        raise HustingsError(
            f"{entity or 'No entity'} {'is in no' if entity else f'is in {min_narratives}'} narratives that "
            f"{min_speakers} speakers each tell. Lower --min-narratives or --min-speakers."
        )
    seen: Counter[str | None] = Counter()
    rows = []
    for row, legislature in zip(found.rows, found.values("legislature"), strict=True):
        seen[legislature] += 1
        if limit is None or seen[legislature] <= limit:
            rows.append(row)
    return Answer(found.columns, rows)
