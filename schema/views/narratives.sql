-- A distinct substantive statement that recurs, counted over the stances stated and modal.
-- agent: Label of the entity that acts.
-- patient: Label of the entity acted on.
-- narrative: The narrative as one line, with the verb's usual preposition.
SELECT n.narrative_id, a.label AS agent, n.verb, p.label AS patient, n.statements, n.speakers, n.sentiment,
       n.agent_id, n.patient_id, concat_ws(' ', a.label, n.verb, n.preposition, p.label) AS narrative
FROM narrative_records n
JOIN entity_records a ON a.entity_id = n.agent_id
JOIN entity_records p ON p.entity_id = n.patient_id
WHERE n.listed
