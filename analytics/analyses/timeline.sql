-- Narratives over time, with a zero for each period that has speeches but no telling. As it stands it follows the
-- five most told narratives by year. The period may also be 'quarter', 'month', 'week' or 'day'.
WITH chosen AS (
    SELECT narrative_id, count(*) AS total
    FROM counted_tellings
    GROUP BY 1
    ORDER BY total DESC, narrative_id
    LIMIT /*limit*/5
), series AS (
    -- Either one series for each narrative, or series 0 for all of them together.
    SELECT narrative_id, total, CASE WHEN /*together*/false THEN 0 ELSE narrative_id END AS series FROM chosen
), spoken AS (
    SELECT date_trunc(/*per*/'year', date::timestamp)::date AS period,
           CASE WHEN /*by_party*/false THEN coalesce(party, '') ELSE '' END AS party, sum(sentences) AS sentences
    FROM counted_speeches
    WHERE date IS NOT NULL
    GROUP BY 1, 2
), told AS (
    SELECT series, date_trunc(/*per*/'year', date::timestamp)::date AS period,
           CASE WHEN /*by_party*/false THEN coalesce(party, '') ELSE '' END AS party,
           count(*) AS statements, count(DISTINCT speaker_id) AS speakers, avg(sentiment) AS sentiment
    FROM counted_tellings JOIN series USING (narrative_id)
    GROUP BY 1, 2, 3
)
SELECT n.narrative_id, n.narrative, nullif(party, '') AS party, period,
       coalesce(statements, 0) AS statements, coalesce(speakers, 0) AS speakers, sentences,
       10000 * coalesce(statements, 0)::float8 / nullif(sentences, 0) AS per_10000_sentences, sentiment
FROM (SELECT series, sum(total) AS total FROM series GROUP BY 1) s
CROSS JOIN spoken
LEFT JOIN told USING (series, period, party)
LEFT JOIN narrative_labels n ON n.narrative_id = series
ORDER BY s.total DESC, series, party, period
