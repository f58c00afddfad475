-- A person or presiding office that has spoken.
-- party: The party in their latest turn that has one.
-- labels: Every way in which the sources print them.
-- speeches: Number of their turns.
-- first_date: The day of their first turn.
-- last_date: The day of their last turn.
SELECT p.speaker_id, p.speaker, p.legislature,
       (array_agg(r.party ORDER BY r.date DESC NULLS LAST, r.party) FILTER (WHERE r.party IS NOT NULL))[1] AS party,
       array_agg(DISTINCT r.speaker_label) AS labels, count(*) AS speeches,
       min(r.date) AS first_date, max(r.date) AS last_date
FROM speaker_records p
JOIN speech_records r ON r.speaker_id = p.speaker_id
GROUP BY p.speaker_id
