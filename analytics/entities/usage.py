"""How often each phrase is used, how it is usually spelled, and whether it is a name."""

from typing import NamedTuple

from analytics.narratives.phrases import AMOUNT, PRONOUN
from schema.database import Connection


class Usage(NamedTuple):
    phrase: str
    mentions: int
    form: str
    name_type: str | None
    """What the tagger took it for in most of its mentions."""

    @property
    def kind(self) -> str:
        return "pronoun" if self.name_type == PRONOUN else "clustered" if self.name_type in (None, AMOUNT) else "named"


_COUNT = """
    WITH spellings AS (
        SELECT phrase_id, form, name_type, count(*) AS uses
        FROM statement_records, LATERAL (VALUES (agent_phrase_id, agent_form, agent_name_type),
                                                (patient_phrase_id, patient_form, patient_name_type)
                                        ) AS role (phrase_id, form, name_type)
        WHERE phrase_id IS NOT NULL GROUP BY 1, 2, 3
    ), totals AS (
        SELECT phrase_id, sum(uses) AS mentions, (array_agg(form ORDER BY uses DESC, form COLLATE "C" DESC))[1] AS form,
               CASE WHEN 2 * sum(uses) FILTER (WHERE name_type IS NOT NULL) >= sum(uses)
                    THEN (array_agg(name_type ORDER BY name_type IS NULL, uses DESC, name_type))[1] END AS name_type
        FROM spellings GROUP BY 1
    )
    UPDATE phrase_records p
    SET (mentions, form, name_type) = (coalesce(t.mentions, 0), coalesce(t.form, old.form), t.name_type)
    FROM phrase_records old LEFT JOIN totals t USING (phrase_id)
    WHERE p.phrase_id = old.phrase_id
      AND (old.mentions, old.form, old.name_type)
          IS DISTINCT FROM (coalesce(t.mentions, 0), coalesce(t.form, old.form), t.name_type)
"""


def count_usage(conn: Connection) -> None:
    conn.execute(_COUNT)
    conn.execute("DELETE FROM phrase_records WHERE mentions = 0")


def read_usage(conn: Connection) -> list[Usage]:
    """The most used first, and ties in a fixed order, so that no result depends on the order of loading."""
    rows = conn.execute("SELECT phrase, mentions, form, name_type FROM phrase_records")
    return sorted(map(Usage._make, rows), key=lambda usage: (-usage.mentions, usage.phrase))
