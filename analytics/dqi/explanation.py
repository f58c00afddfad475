"""What a model goes by: the importance of its features, and how an indicator varies with length."""

from collections import defaultdict
from typing import Any

from analytics.dqi.model import Model
from analytics.filters import Filters
from schema.database import Connection


def top_features(model: Model, count: int) -> list[tuple[str, str, str, float]]:
    return [(name, *row) for name, forest in model.forests.items() for row in forest.ranked_features()[:count]]


def importance_by_class(model: Model) -> list[tuple[str, str, int, float]]:
    rows = []
    for name, forest in model.forests.items():
        classes = defaultdict(list)
        for kind, _, importance in forest.ranked_features():
            classes[kind].append(importance)
        rows += sorted(((name, kind, len(kept), sum(kept)) for kind, kept in classes.items()), key=lambda row: -row[3])
    return rows


def lengths(conn: Connection, filters: Filters, with_chair: bool) -> Any:
    """Words in the turns with and without each indicator."""
    condition, parameters = filters.where(conn, "t")
    return conn.execute(
        f"""SELECT indicator, value, speeches, mean_words, quartiles[1] AS lower_quartile, quartiles[2] AS median_words,
                   quartiles[3] AS upper_quartile
            FROM (SELECT ordinal, (sentence_id > 0)::integer AS value, count(*) AS speeches,
                         round(avg(words))::integer AS mean_words,
                         percentile_disc(ARRAY[0.25, 0.5, 0.75]) WITHIN GROUP (ORDER BY words) AS quartiles
                  FROM speech_records t JOIN dqi_records USING (text_id),
                       unnest(evidence) WITH ORDINALITY AS e (sentence_id, ordinal)
                  WHERE {condition} AND is_english AND (%(with_chair)s OR NOT is_chair) GROUP BY 1, 2) lengths
            JOIN dqi_indicators USING (ordinal) ORDER BY ordinal, value DESC""",
        parameters | {"with_chair": with_chair},
    )
