-- A narrative as told by one speaker while in one party. The speaker is NULL where the source names none.
-- statements: Their tellings of it.
-- sentiment: Mean VADER compound score of the sentences of those tellings.
SELECT t.narrative_id, n.narrative, t.speaker_id, p.speaker, t.legislature, t.party, t.statements, t.sentiment
FROM (
    SELECT narrative_id, speaker_id, legislature, party, count(*) AS statements, avg(sentiment) AS sentiment
    FROM counted_tellings
    GROUP BY 1, 2, 3, 4
) t
LEFT JOIN narrative_labels n ON n.narrative_id = t.narrative_id
LEFT JOIN speaker_records p ON p.speaker_id = t.speaker_id
