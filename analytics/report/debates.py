"""The debates that a report shows turn by turn."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Any

from analytics.filters import Filters
from analytics.queries import Answer
from analytics.report.quotations import excerpt
from schema.database import Connection

MOST_DEBATES = 40
MOST_TURNS = 120
_OPENING = 200


def debates(conn: Connection, filters: Filters, periods: Mapping[date, int]) -> dict[str, Any]:
    """Each legislature and period in turn gives its debate with the most speakers. Turns need a `position`."""
    condition, parameters = filters.where(conn, "r")
    scored = f"speech_records r JOIN dqi_records d USING (text_id) WHERE r.position IS NOT NULL AND {condition}"
    cursor = conn.execute(
        f"""SELECT sitting, debate, legislature, date, count(*) AS turns FROM {scored}
            GROUP BY 1, 2, 3, 4 HAVING count(*) > 1
            ORDER BY count(DISTINCT speaker_id) DESC, turns DESC, sitting, debate""",
        parameters,
    )
    every = Answer(["sitting", "debate", "legislature", "date", "turns"], cursor.fetchall()).records()
    taken: Counter[Any] = Counter()
    rounds = []
    for debate in every:
        cell = debate["legislature"], periods.get(debate["date"])
        rounds.append(taken[cell])
        taken[cell] += 1
    chosen = [every[index] for index in sorted(sorted(range(len(every)), key=rounds.__getitem__)[:MOST_DEBATES])]
    for debate in chosen:
        query = f"""SELECT speech_id, position, speaker_id, speaker_label, party, is_chair, is_english, score,
                           probabilities, evidence, text_id
                    FROM {scored} AND sitting = %(sitting)s AND debate IS NOT DISTINCT FROM %(debate)s
                    ORDER BY position, speech_id LIMIT {MOST_TURNS}"""
        debate["shown"] = _turns(conn, query, parameters | debate)
    return {"chosen": chosen, "in_all": len(every)}


def _turns(conn: Connection, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    cursor = conn.execute(
        f"""SELECT t.speech_id, t.position, coalesce(p.speaker, t.speaker_label) AS speaker, t.party, t.is_chair,
                   t.is_english, t.score, t.probabilities, left(x.text, {_OPENING + 1}) AS opening,
                   ARRAY(SELECT (SELECT text FROM sentence_records s WHERE s.sentence_id = e)
                         FROM unnest(t.evidence) e) AS evidence
            FROM ({query}) t JOIN speech_texts x USING (text_id) LEFT JOIN speaker_records p USING (speaker_id)
            ORDER BY t.position, t.speech_id""",
        parameters,
    )
    turns = Answer([column.name for column in cursor.description or ()], cursor.fetchall()).records()
    for turn in turns:
        turn["opening"] = turn["opening"][:_OPENING] + "…" * (len(turn["opening"]) > _OPENING)
        turn["evidence"] = [text and excerpt(text, [])[0] for text in turn["evidence"]]
    return turns
