-- Each narrative's tellings, distinct speakers and sentiment. Without filters this is the view `narratives`.
SELECT n.narrative_id, n.narrative, n.agent, n.verb, n.patient, t.statements, t.speakers, t.sentiment,
       n.agent_id, n.patient_id
FROM (
    SELECT narrative_id, count(*) AS statements, count(DISTINCT speaker_id) AS speakers, avg(sentiment) AS sentiment
    FROM counted_tellings
    GROUP BY narrative_id
) t
JOIN narrative_labels n ON n.narrative_id = t.narrative_id
ORDER BY t.statements DESC, n.narrative
