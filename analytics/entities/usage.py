"""How often each phrase is used, how it is usually spelled, and whether it is a name."""

from typing import NamedTuple

from analytics.narratives.phrases import AMOUNT, PRONOUN
from schema.database import Connection, get_state, set_state


class Usage(NamedTuple):
    phrase: str
    mentions: int
    form: str
    name_type: str | None
    """What the tagger took it for in most of its mentions."""

    @property
    def kind(self) -> str:
        return "pronoun" if self.name_type == PRONOUN else "clustered" if self.name_type in (None, AMOUNT) else "named"


_STATE = "usage_counted"
_TOTALS = """
    WITH spellings AS (
        SELECT phrase_id, form, name_type, count(*) AS uses
        FROM statement_records, LATERAL (VALUES (agent_phrase_id, agent_form, agent_name_type),
                                                (patient_phrase_id, patient_form, patient_name_type)
                                        ) AS role (phrase_id, form, name_type)
        WHERE phrase_id IS NOT NULL AND statement_id > %s GROUP BY 1, 2, 3
    ), totals AS (
        SELECT phrase_id, sum(uses) AS mentions, (array_agg(form ORDER BY uses DESC, form COLLATE "C" DESC))[1] AS form,
               CASE WHEN 2 * sum(uses) FILTER (WHERE name_type IS NOT NULL) >= sum(uses)
                    THEN (array_agg(name_type ORDER BY name_type IS NULL, uses DESC, name_type))[1] END AS name_type
        FROM spellings GROUP BY 1
    )"""
_REPLACE = f"""{_TOTALS}
    UPDATE phrase_records p
    SET (mentions, form, name_type) = (coalesce(t.mentions, 0), coalesce(t.form, old.form), t.name_type)
    FROM phrase_records old LEFT JOIN totals t USING (phrase_id)
    WHERE p.phrase_id = old.phrase_id
      AND (old.mentions, old.form, old.name_type)
          IS DISTINCT FROM (coalesce(t.mentions, 0), coalesce(t.form, old.form), t.name_type)"""
_ADD = f"""{_TOTALS}
    UPDATE phrase_records p
    SET mentions = p.mentions + t.mentions, form = coalesce(p.form, t.form),
        name_type = CASE WHEN p.form IS NULL THEN t.name_type ELSE p.name_type END
    FROM totals t WHERE p.phrase_id = t.phrase_id"""


def count_usage(conn: Connection) -> None:
    """If a few statements were added and none removed, a known phrase keeps its spelling and type until a refit."""
    last_id, counted, _ = get_state(conn, _STATE) or (0, None, False)
    query = "SELECT max(statement_id), count(*), count(*) FILTER (WHERE statement_id <= %s) FROM statement_records"
    [(newest, total, kept)] = conn.execute(query, (last_id,))
    is_addition = kept == counted and total < 2 * kept
    if is_addition:
        conn.execute(_ADD, (last_id,), prepare=False)
    set_state(conn, _STATE, (newest or 0, total, False))
    if not is_addition:
        settle_spellings(conn)


def settle_spellings(conn: Connection) -> None:
    """Make usage what it would be if all statements had come at once."""
    last_id, counted, is_settled = get_state(conn, _STATE) or (0, None, False)
    if not is_settled:
        conn.execute(_REPLACE, (0,), prepare=False)
        conn.execute("DELETE FROM phrase_records WHERE mentions = 0")
        set_state(conn, _STATE, (last_id, counted, True))


def read_usage(conn: Connection) -> list[Usage]:
    """The most used first, and ties in a fixed order, so that no result depends on the order of loading."""
    rows = conn.execute("SELECT phrase, mentions, form, name_type FROM phrase_records")
    return sorted(map(Usage._make, rows), key=lambda usage: (-usage.mentions, usage.phrase))
