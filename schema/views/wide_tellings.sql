-- One telling that the analyses count, with who said it, when, and in which words. Counting a narrative's rows gives
-- `narratives.statements`.
-- year: The year of the sitting.
-- sentence: The sentence that tells it.
SELECT t.statement_id, t.narrative_id, t.narrative, t.agent, t.verb, t.patient, t.stance, t.sentiment,
       t.speech_id, t.legislature, t.chamber, t.date, date_part('year', t.date)::integer AS year, r.debate,
       t.speaker_id, t.speaker, t.party, t.agent_id, t.patient_id, t.sentence_id, s.text AS sentence
FROM tellings t
LEFT JOIN speech_records r ON r.speech_id = t.speech_id
LEFT JOIN sentence_records s ON s.sentence_id = t.sentence_id
WHERE t.counted
