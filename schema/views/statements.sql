-- One agent-verb-patient telling. The agent or the patient is NULL where the sentence gives none.
-- agent_id: The entity that acts.
-- agent: Its label.
-- patient_id: The entity acted on.
-- patient: Its label.
-- asserted: False when the stance is questioned, conditional or denied.
-- flag: Why it makes no narrative: chair, procedure, courtesy, empty, pronoun, incomplete, doubtful or hidden. NULL when it can.
-- narrative_id: The narrative that it tells; NULL when it is flagged or too rare.
-- agent_phrase: The agent's phrase before phrases were grouped into entities.
-- patient_phrase: The same for the patient.
SELECT s.statement_id, s.speech_id, s.sentence_id,
       a.entity_id AS agent_id, a.label AS agent, s.verb, p.entity_id AS patient_id, p.label AS patient,
       s.negated, s.modal, s.stance, s.stance NOT IN ('questioned', 'conditional', 'denied') AS asserted,
       s.preposition, s.time_phrase,
       CASE WHEN r.is_chair THEN 'chair' WHEN s.flag IS NOT NULL THEN s.flag WHEN a.hidden OR p.hidden THEN 'hidden' END AS flag,
       t.narrative_id, ap.phrase AS agent_phrase, pp.phrase AS patient_phrase, s.resolved_pronoun,
       s.agent_start, s.agent_end, s.verb_start, s.verb_end, s.patient_start, s.patient_end, s.frame_id, x.model_id,
       s.restrictive
FROM statement_records s
LEFT JOIN extracted_texts x ON x.text_id = s.text_id
LEFT JOIN speech_records r ON r.speech_id = s.speech_id
LEFT JOIN phrase_records ap ON ap.phrase_id = s.agent_phrase_id
LEFT JOIN entity_records a ON a.entity_id = ap.entity_id
LEFT JOIN phrase_records pp ON pp.phrase_id = s.patient_phrase_id
LEFT JOIN entity_records p ON p.entity_id = pp.entity_id
LEFT JOIN telling_records t ON t.statement_id = s.statement_id
