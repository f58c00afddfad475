-- Two sentences that tell each narrative, from different speakers where there are several. They are drawn by a
-- hash of their words, so they are the same each time and are not picked for being good.
WITH drawn AS (
    SELECT t.*, s.text, md5(s.text) AS lot,
           row_number() OVER (PARTITION BY t.narrative_id, t.speaker_id ORDER BY md5(s.text), t.statement_id) AS turn,
           row_number() OVER (PARTITION BY t.narrative_id, md5(s.text) ORDER BY t.statement_id) AS copy
    FROM counted_tellings t
    JOIN sentence_records s ON s.sentence_id = t.sentence_id
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY narrative_id ORDER BY copy, turn, lot, statement_id) AS place FROM drawn
)
SELECT r.narrative_id, n.narrative, r.date, p.speaker, r.party, r.stance, r.speech_id, r.text AS sentence
FROM ranked r
JOIN narrative_labels n ON n.narrative_id = r.narrative_id
LEFT JOIN speaker_records p ON p.speaker_id = r.speaker_id
WHERE r.place <= /*examples*/2
ORDER BY r.narrative_id, r.place
