"""The narratives in a report, with each of their tellings, so that the page can count them under its own filters."""

from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from analytics.analyses.scope import Scope
from analytics.queries import Answer

MOST_NARRATIVES = 20_000
MOST_TELLINGS = 400_000
PHRASES_FOR_EACH_ENTITY = 12


class Chosen(NamedTuple):
    """`ids` are in order of tellings. No narrative that was left out has more than `most_left_out`."""

    ids: list[int]
    in_all: int
    most_left_out: int


def choose_narratives(scope: Scope, needed: Collection[int]) -> Chosen:
    counts = scope.ask("SELECT narrative_id, count(*) AS n FROM counted_tellings GROUP BY 1 ORDER BY 2 DESC, 1")
    fitting = sum(total <= MOST_TELLINGS for total in accumulate(counts.values("n")[:MOST_NARRATIVES]))
    ids = counts.values("narrative_id")[:fitting]
    most_left_out = next((count for id_, count in counts.rows[fitting:] if id_ not in needed), 0)
    return Chosen(ids + sorted(set(needed) - set(ids)), len(counts.rows), most_left_out)


def labels(scope: Scope, ids: list[int]) -> Answer:
    return scope.ask(
        """SELECT narrative_id, narrative, agent_id, agent, verb, patient_id, patient FROM narrative_labels
           WHERE narrative_id = ANY(%(ids)s::bigint[]) ORDER BY 1""",
        ids=ids,
    )


def tellings(scope: Scope, ids: list[int]) -> Answer:
    """VADER rounds to four decimals, so ten-thousandths lose nothing."""
    return scope.only(ids).ask(
        """SELECT statement_id, narrative_id, legislature, party, date, speaker_id,
                  round(sentiment * 10000)::int AS sentiment
           FROM counted_tellings ORDER BY narrative_id, date, statement_id"""
    )


def spoken(scope: Scope) -> Answer:
    """The denominators of rates."""
    return scope.ask(
        """SELECT legislature, party, date, count(*) AS speeches, sum(sentences) AS sentences
           FROM counted_speeches GROUP BY 1, 2, 3 ORDER BY 1, 3, 2"""
    )


def phrases(scope: Scope, entity_ids: list[int]) -> Answer:
    return scope.ask(
        """SELECT entity_id, phrase, spelling, mentions, phrases FROM (
               SELECT *, count(*) OVER (PARTITION BY entity_id) AS phrases,
                      row_number() OVER (PARTITION BY entity_id ORDER BY mentions DESC, phrase) AS place
               FROM entity_phrases WHERE entity_id = ANY(%(ids)s::bigint[])) p
           WHERE place <= %(most)s ORDER BY entity_id, place""",
        ids=entity_ids,
        most=PHRASES_FOR_EACH_ENTITY,
    )
