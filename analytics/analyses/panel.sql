-- Speaker by period by narrative, for regressions: a row for each period in which a speaker spoke, zeros included.
-- A member who changes party within a period has a row for each party. As it stands: five narratives, by year.
WITH chosen AS (
    SELECT narrative_id, count(*) AS total
    FROM counted_tellings
    GROUP BY 1
    ORDER BY total DESC, narrative_id
    LIMIT /*limit*/5
), spoken AS (
    SELECT speaker_id, coalesce(party, '') AS party,
           coalesce(date_trunc(/*per*/'year', date::timestamp)::date, 'infinity') AS period,
           count(*) AS speeches, sum(sentences) AS sentences
    FROM counted_speeches
    GROUP BY 1, 2, 3
), told AS (
    SELECT speaker_id, coalesce(party, '') AS party,
           coalesce(date_trunc(/*per*/'year', date::timestamp)::date, 'infinity') AS period,
           narrative_id, count(*) AS statements
    FROM counted_tellings
    WHERE narrative_id IN (SELECT narrative_id FROM chosen)
    GROUP BY 1, 2, 3, 4
)
SELECT speaker_id, p.speaker, p.legislature, nullif(party, '') AS party, nullif(period, 'infinity') AS period,
       speeches, sentences, narrative_id, n.narrative, coalesce(statements, 0) AS statements
FROM spoken
JOIN speaker_records p USING (speaker_id)
CROSS JOIN chosen
JOIN narrative_labels n USING (narrative_id)
LEFT JOIN told USING (speaker_id, party, period, narrative_id)
ORDER BY p.speaker, speaker_id, period, party, total DESC, narrative_id
