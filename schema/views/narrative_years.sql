-- A narrative in one year in which a legislature tells it. `hustings narratives timeline` adds the zeros.
-- year: The calendar year.
-- statements: Tellings in that year.
-- speakers: Distinct known speakers of those tellings.
-- sentences: English sentences in that legislature and year, without the chair's.
-- per_10000_sentences: Tellings per 10,000 of those sentences.
SELECT t.narrative_id, n.narrative, t.legislature, t.year, t.statements, t.speakers, s.sentences,
       10000 * t.statements::float8 / nullif(s.sentences, 0) AS per_10000_sentences
FROM (
    SELECT narrative_id, legislature, date_part('year', date)::int AS year,
           count(*) AS statements, count(DISTINCT speaker_id) AS speakers
    FROM counted_tellings
    GROUP BY 1, 2, 3
) t
JOIN (
    SELECT legislature, date_part('year', date)::int AS year, sum(sentences) AS sentences
    FROM counted_speeches
    GROUP BY 1, 2
) s ON s.year = t.year AND s.legislature IS NOT DISTINCT FROM t.legislature
LEFT JOIN narrative_labels n ON n.narrative_id = t.narrative_id
