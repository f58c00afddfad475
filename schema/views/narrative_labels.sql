-- The wording of a narrative, also of one that recurs only in stances that `narratives` does not count.
-- agent: Label of the entity that acts.
-- patient: Label of the entity acted on.
-- narrative: The narrative as one line, with the verb's usual preposition.
SELECT n.narrative_id, concat_ws(' ', a.label, n.verb, n.preposition, p.label) AS narrative,
       a.label AS agent, n.verb, p.label AS patient, n.agent_id, n.patient_id, n.listed
FROM narrative_records n
LEFT JOIN entity_records a ON a.entity_id = n.agent_id
LEFT JOIN entity_records p ON p.entity_id = n.patient_id
