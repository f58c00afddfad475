"""Discourse quality for a report: shares under each of the page's filters, their evidence, and the models' accuracy."""

import json
from typing import Any

from analytics.analyses.scope import Scope
from analytics.dqi import evaluation, versions
from analytics.dqi.codebook import INDICATORS
from analytics.dqi.labels import load_labelled
from analytics.dqi.model import DEFAULT_FILE
from analytics.dqi.shares import Selection, shares
from analytics.filters import Filters
from analytics.hub import file_sha256
from analytics.queries import Answer
from analytics.report.periods import Period
from analytics.report.quotations import excerpt
from schema.database import Connection

MOST_EVIDENCE = 5_000
DEFAULT_ACCURACY = DEFAULT_FILE.with_name("default_accuracy.json")
_MEASURES = "indicator speeches sittings mean low high adjusted_mean adjusted_low adjusted_high".split()

# A label is (grouping, party, period or step). '*' is all parties or periods; a party has '=' in front.
_GROUPS = """
    WITH dqi_groups AS NOT MATERIALIZED (
        SELECT g.grouped_by, NULL::text AS key, g.label, t.*
        FROM dqi_member_turns t
        LEFT JOIN unnest(%(since)s::date[], %(until)s::date[]) WITH ORDINALITY AS p (since, until, number)
            ON t.date BETWEEN p.since AND p.until
        CROSS JOIN LATERAL (SELECT '=' || t.party AS party, (p.number - 1)::text AS period,
                                   to_char(t.date::timestamp, %(step)s) AS step) k
        CROSS JOIN LATERAL (VALUES
            ('legislature', '*', '*'), ('legislature', '*', k.period),
            ('legislature', k.party, '*'), ('legislature', k.party, k.period),
            ('party', coalesce(k.party, ''), '*'), ('party', coalesce(k.party, ''), k.period),
            ('step', '*', k.step), ('step', k.party, k.step)) AS v (grouped_by, party, period)
        CROSS JOIN LATERAL (SELECT v.grouped_by, v.grouped_by || '|' || v.period || '|' || v.party AS label) g
        WHERE g.label IS NOT NULL AND {condition})"""


def group_shares(conn: Connection, filters: Filters, periods: list[Period], unit: str) -> Answer:
    """What `hustings dqi shares` gives for every grouping and filter of the page, in one pass over the turns."""
    condition, parameters = filters.where(conn, "t")
    parameters |= {
        "since": [period.since for period in periods],
        "until": [period.until for period in periods],
        "step": "YYYY" if unit == "year" else "YYYY-MM",
    }
    found = shares(conn, Selection(_GROUPS.format(condition=condition), parameters, ""), [*INDICATORS, "score"])
    rows = [
        (legislature, *label.split("|", 2), indicator, *(value and round(value, 6) for value in measures))
        for legislature, label, indicator, *measures in found
    ]
    return Answer(["legislature", "grouping", "period", "party", *_MEASURES], rows)


def evidence(scope: Scope, unit: str) -> Answer:
    """Sentences drawn by lot for each indicator, legislature, party and step: one each, and more while they fit."""
    found = scope.ask(
        """WITH drawn AS (
               SELECT speech_id, ordinal, sentence_id, probabilities[ordinal] AS probability, lot,
                      row_number() OVER (PARTITION BY ordinal, legislature, party, step ORDER BY lot) AS place
               FROM (SELECT c.speech_id, c.legislature, c.party, date_trunc(%(unit)s, c.date::timestamp) AS step,
                            hashint8(c.speech_id) AS lot, d.probabilities, d.evidence
                     FROM counted_speeches c JOIN speech_records r USING (speech_id) JOIN dqi_records d USING (text_id)
                     WHERE d.is_english) t,
                    unnest(evidence) WITH ORDINALITY AS e (sentence_id, ordinal)
               WHERE sentence_id > 0
               ORDER BY place, lot, ordinal LIMIT %(most)s)
           SELECT i.indicator, round(d.probability::numeric, 4)::float8 AS probability, r.legislature, r.party, r.date,
                  p.speaker, r.speech_id, s.text
           FROM drawn d JOIN dqi_indicators i USING (ordinal) JOIN sentence_records s USING (sentence_id)
           JOIN speech_records r USING (speech_id) LEFT JOIN speaker_records p USING (speaker_id)
           ORDER BY d.place, d.lot, d.ordinal""",
        unit=unit,
        most=MOST_EVIDENCE,
    )
    return Answer(found.columns, [(*row[:-1], excerpt(row[-1], [])[0]) for row in found.rows])


def accuracy(conn: Connection) -> dict[str, Any]:
    """The default model's own test, and for each legislature its model's on the labels that users set aside."""
    active, labelled = versions.active_models(conn), load_labelled(conn, "evaluation")
    names = labelled.legislatures()
    own = {}
    for name in sorted({*map(str, names), *active}):
        coded = labelled.where(names == name)
        found = evaluation.evaluate(versions.load_model(conn, active.get(name)), coded) if coded.readings else []
        own[name] = {"model": active.get(name), "indicators": {row.indicator: row._asdict() for row in found}}
    default = json.loads(DEFAULT_ACCURACY.read_text(encoding="utf-8"))
    return {"default": default if default["weights"] == file_sha256(DEFAULT_FILE) else None, "own": own}
