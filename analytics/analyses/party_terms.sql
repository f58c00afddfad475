-- What party prediction learns from: how often each speaker tells each narrative, and how often each entity is the
-- agent or patient of those same tellings.
SELECT t.legislature, t.party, t.speaker_id, term.features, term.id, count(*) AS uses
FROM counted_tellings t
CROSS JOIN LATERAL (
    VALUES ('narratives', t.narrative_id), ('entities', t.agent_id), ('entities', t.patient_id)
) AS term (features, id)
WHERE t.speaker_id IS NOT NULL AND t.party IS NOT NULL
GROUP BY 1, 2, 3, 4, 5
