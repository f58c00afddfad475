"""The sentences behind a report's narratives: all of them if they fit, else a sample that leaves no gap it can fill."""

import random
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from analytics.analyses.scope import Scope
from analytics.queries import Answer

MOST_QUOTATIONS = 45_000
LONGEST_QUOTATION = 600
ENTITIES_WITH_PHRASE_EXAMPLES = 300
_NARRATIVES_QUOTED_MONTHLY = 50
_FOR_EACH_LEADING_NARRATIVE = 6
_MARGIN = 120


def draw_tellings(
    tellings: Answer, by_size: list[int], named: Collection[int], periods: Mapping[date, int]
) -> list[int]:
    """Statement ids, by lot within these priorities: every narrative; the leading ones for each party and period, and
    each month; any other for each party and period; and then one more of each in turn."""
    rows = tellings.select("statement_id", "narrative_id", "legislature", "party", "date").rows
    random.Random(0).shuffle(rows)
    places = {id_: place for place, id_ in enumerate(by_size)}
    seen: Counter[Any] = Counter()
    ranked = []
    for statement_id, narrative_id, legislature, party, day in rows:
        place, side = places[narrative_id], (narrative_id, legislature, party)
        cell, month = (side, periods.get(day)), (side, day and (day.year, day.month), "month")
        is_top = place < _NARRATIVES_QUOTED_MONTHLY
        leads = is_top or narrative_id in named
        wants = (
            not seen[narrative_id],
            leads and not seen[cell],
            is_top and not seen[month],
            leads and seen[side] < _FOR_EACH_LEADING_NARRATIVE,
        )
        ranked.append((wants.index(True) if any(wants) else len(wants) + seen[cell], place, statement_id))
        seen.update((narrative_id, side, cell, month) if is_top else (narrative_id, side, cell))
    return [statement_id for *_, statement_id in sorted(ranked)[:MOST_QUOTATIONS]]


def phrase_examples(scope: Scope, phrases: list[str]) -> list[int]:
    """A statement for each phrase, since many are in no narrative."""
    return scope.ask(
        """WITH wanted AS (SELECT phrase_id FROM phrase_records WHERE phrase = ANY(%(phrases)s::text[]))
           SELECT min(statement_id) AS statement_id
           FROM (SELECT statement_id, speech_id, agent_phrase_id AS phrase_id FROM statement_records
                 UNION ALL SELECT statement_id, speech_id, patient_phrase_id FROM statement_records) s
           JOIN wanted USING (phrase_id) JOIN counted_speeches USING (speech_id) GROUP BY phrase_id""",
        phrases=phrases,
    ).values("statement_id")


def excerpt(text: str, offsets: list[int | None]) -> tuple[str, list[int | None]]:
    """A very long sentence is cut around its roles. A role that lies outside what is kept is left unmarked."""
    start, end = 0, len(text)
    if len(text) > LONGEST_QUOTATION:
        inside = [offset for offset in offsets if offset is not None and 0 <= offset <= len(text)] or [0]
        start = max(min(inside) - _MARGIN, 0)
        end = min(max(max(inside) + _MARGIN, start + LONGEST_QUOTATION), start + 2 * LONGEST_QUOTATION, end)
    before, after = "…" * (start > 0), "…" * (end < len(text))
    moved: list[int | None] = []
    for first, last in zip(offsets[::2], offsets[1::2], strict=True):
        if first is not None and last is not None and start <= first < last <= end:
            moved += [first - start + len(before), last - start + len(before)]
        else:
            moved += [None, None]
    return before + text[start:end] + after, moved


def quotations(scope: Scope, telling_ids: list[int], example_ids: list[int]) -> Answer:
    """`marks` are the start and end of agent, verb and patient. A phrase's example has no `narrative_id`."""
    found = scope.ask(
        """SELECT CASE WHEN q.tells THEN t.narrative_id END AS narrative_id, r.legislature, r.party, r.date, p.speaker,
                  s.speech_id, s.stance, ap.phrase AS agent_phrase, pp.phrase AS patient_phrase, x.text,
                  ARRAY[agent_start - start_char, agent_end - start_char, verb_start - start_char,
                        verb_end - start_char, patient_start - start_char, patient_end - start_char] AS marks
           FROM (SELECT unnest(%(tellings)s::bigint[]) AS statement_id, true AS tells
                 UNION ALL SELECT unnest(%(examples)s::bigint[]), false) q
           JOIN statement_records s USING (statement_id)
           JOIN sentence_records x ON x.sentence_id = s.sentence_id
           JOIN speech_records r ON r.speech_id = s.speech_id
           LEFT JOIN telling_records t ON t.statement_id = s.statement_id
           LEFT JOIN speaker_records p ON p.speaker_id = r.speaker_id
           LEFT JOIN phrase_records ap ON ap.phrase_id = s.agent_phrase_id
           LEFT JOIN phrase_records pp ON pp.phrase_id = s.patient_phrase_id
           ORDER BY r.date, s.statement_id""",
        tellings=telling_ids,
        examples=sorted(set(example_ids) - set(telling_ids)),
    )
    return Answer(found.columns, [(*row[:-2], *excerpt(*row[-2:])) for row in found.rows])
