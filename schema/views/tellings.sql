-- One statement that tells a narrative, in any stance, with who said it and when.
-- counted: Whether it is one of the tellings in `narratives.statements`.
-- agent: Label of the entity that acts.
-- patient: Label of the entity acted on.
-- narrative: The narrative as one line, with the verb's usual preposition.
SELECT t.statement_id, t.narrative_id, a.label AS agent, n.verb, p.label AS patient,
       concat_ws(' ', a.label, n.verb, n.preposition, p.label) AS narrative,
       t.stance, n.listed AND t.stance IN ('stated', 'modal') AS counted, t.sentiment, t.speech_id, t.sentence_id,
       s.legislature, s.chamber, s.date, s.speaker_id, s.speaker, s.party, n.agent_id, n.patient_id
FROM telling_records t
JOIN narrative_records n ON n.narrative_id = t.narrative_id
LEFT JOIN entity_records a ON a.entity_id = n.agent_id
LEFT JOIN entity_records p ON p.entity_id = n.patient_id
JOIN speeches s ON s.speech_id = t.speech_id
