-- A phrase and the entity that it stands for.
SELECT p.entity_id, e.label, p.phrase, p.mentions
FROM phrase_records p
JOIN entity_records e ON e.entity_id = p.entity_id
WHERE p.mentions > 0
