-- Each narrative's relationship in Neo4j. The told_ lists are parallel, with one place for each counted telling.
-- Neo4j's lists cannot hold null, so what is unknown is '' or 0.
SELECT n.narrative_id, n.agent_id, n.patient_id, n.verb, n.statements, n.speakers,
       json_build_object(
           'narrative_id', n.narrative_id, 'verb', n.verb, 'narrative', n.narrative, 'statements', n.statements,
           'speakers', n.speakers, 'sentiment', round(n.sentiment::numeric, 6),
           'told_legislatures', t.legislatures, 'told_parties', t.parties, 'told_speaker_ids', t.speaker_ids,
           'told_dates', t.dates, 'told_stances', t.stances
       )::text AS properties
FROM narratives n
LEFT JOIN (
    SELECT narrative_id, array_agg(coalesce(legislature, '') ORDER BY statement_id) AS legislatures,
           array_agg(coalesce(party, '') ORDER BY statement_id) AS parties,
           array_agg(coalesce(speaker_id, 0) ORDER BY statement_id) AS speaker_ids,
           array_agg(coalesce(to_char(date, 'YYYY-MM-DD'), '') ORDER BY statement_id) AS dates,
           array_agg(stance ORDER BY statement_id) AS stances
    FROM counted_tellings
    GROUP BY narrative_id
) t USING (narrative_id)
ORDER BY n.narrative_id
