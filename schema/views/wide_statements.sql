-- One statement, in any stance and whether or not it tells a narrative, with who said it, when, and in which words.
-- agent: Label of the entity that acts.
-- patient: Label of the entity acted on.
-- year: The year of the sitting.
-- sentence: The sentence that it is drawn from.
SELECT t.statement_id, t.agent, t.verb, t.preposition, t.patient, t.negated, t.modal, t.stance, t.asserted, t.flag,
       t.narrative_id, s.sentiment, t.speech_id, r.legislature, r.chamber, r.date,
       date_part('year', r.date)::integer AS year, r.debate, r.speaker_id, r.speaker, r.party, r.is_chair,
       t.agent_id, t.patient_id, t.agent_phrase, t.patient_phrase, t.sentence_id, s.text AS sentence
FROM statements t
LEFT JOIN speeches r ON r.speech_id = t.speech_id
LEFT JOIN sentence_records s ON s.sentence_id = t.sentence_id
