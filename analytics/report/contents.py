"""All that a report holds, read from one publication."""

from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from analytics import graph
from analytics.analyses.partisanship import PRIOR_WEIGHTS
from analytics.analyses.scope import scope_of, snapshot, sql_file, view_file
from analytics.dqi.codebook import ACCEPTABLE_F1, NEGATIVE, RULES
from analytics.filters import Filters
from analytics.freezing import citation
from analytics.queries import Answer
from analytics.report import leans, narratives, quality, quotations
from analytics.report.debates import debates
from analytics.report.packing import packed
from analytics.report.periods import choose_periods, period_numbers, trend_unit
from schema.database import Connection, get_state


class Contents(NamedTuple):
    """The page draws itself from `figures`, and unpacks `texts` afterwards."""

    figures: dict[str, Any]
    texts: dict[str, Any]


def _queries() -> dict[str, str]:
    return (
        {name: sql_file(name) for name in ("counts", "timeline", "partisanship")}
        | {name: view_file(name) for name in ("narrative_partisanship", "entity_divisiveness", "dqi_shares")}
        | {
            name: Path(graph.__file__).with_name(f"{name}.cypher").read_text(encoding="utf-8")
            for name in ("subgraph", "path")
        }
    )


def _described(conn: Connection, filters: Filters) -> dict[str, Any]:
    query = "SELECT speaker FROM speaker_records WHERE speaker_id = ANY(%s::bigint[]) ORDER BY 1"
    return asdict(filters) | {
        "speakers": [name for (name,) in conn.execute(query, (list(filters.speaker_ids),))],
        "counted_stances_only": filters.counted_stances_only,
    }


def _other_sides(conn: Connection, filters: Filters, compared: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
    """A report of one party compares it with others, whose tellings it does not count but must be able to quote."""
    others = tuple({comparison["versus"] for comparison in compared} - set(filters.parties))
    if not filters.parties or not others:
        return []
    scope = scope_of(conn, replace(filters, parties=others))
    return narratives.tellings(scope, sorted(leans.named_narratives(compared))).rows


def _leading_phrases(labels: Answer, told: Answer, phrases: Answer) -> list[str]:
    counts = Counter(told.values("narrative_id"))
    tellings: Counter[int] = Counter()
    for narrative_id, agent_id, patient_id in labels.select("narrative_id", "agent_id", "patient_id").rows:
        tellings[agent_id] += counts[narrative_id]
        tellings[patient_id] += counts[narrative_id]
    leading = dict(tellings.most_common(quotations.ENTITIES_WITH_PHRASE_EXAMPLES))
    return [phrase for entity_id, phrase in phrases.select("entity_id", "phrase").rows if entity_id in leading]


def gather(conn: Connection, filters: Filters = Filters()) -> Contents:
    with snapshot(conn):
        filters = filters.resolve(conn)
        scope = scope_of(conn, filters)
        spoken = narratives.spoken(scope)
        days = set(spoken.values("date")) - {None}
        periods, unit = choose_periods(days, filters), trend_unit(days)
        period_of = period_numbers(days, periods)

        compared = list(leans.comparisons(conn, filters, periods))
        named = leans.named_narratives(compared)
        chosen = narratives.choose_narratives(scope, named)
        labels, told = narratives.labels(scope, chosen.ids), narratives.tellings(scope, chosen.ids)
        phrases = narratives.phrases(scope, list({*labels.values("agent_id"), *labels.values("patient_id")}))
        quotable = Answer(told.columns, told.rows + _other_sides(conn, filters, compared))
        quoted = quotations.quotations(
            scope,
            quotations.draw_tellings(quotable, chosen.ids, named, period_of),
            quotations.phrase_examples(scope, _leading_phrases(labels, told, phrases)),
        )
        figures = {
            "citation": citation(conn),
            "filters": _described(conn, filters),
            "periods": [period._asdict() for period in periods],
            "spoken": packed(spoken),
            "narratives": packed(labels),
            "narratives_in_all": chosen.in_all,
            "most_left_out": chosen.most_left_out,
            "tellings": packed(told.without("statement_id")),
            "comparisons": compared,
            "smallest_party_share": leans.SMALLEST_PARTY_SHARE,
            "prior_weight": PRIOR_WEIGHTS[get_state(conn, "log_odds") or "prior"],
            "queries": _queries(),
        }
        texts = {
            "quotations": packed(quoted),
            "phrases": packed(phrases),
            "codebook": {"rules": RULES, "negative": NEGATIVE, "acceptable_f1": ACCEPTABLE_F1},
            "unit": unit,
            "shares": packed(quality.group_shares(conn, filters, periods, unit)),
            "evidence": packed(quality.evidence(scope, unit)),
            "accuracy": quality.accuracy(conn),
            "debates": debates(conn, filters, period_of),
        }
    return Contents(figures, texts)
