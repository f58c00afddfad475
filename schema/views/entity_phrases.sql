-- A phrase and the entity that it stands for.
-- spelling: How the phrase is usually spelled.
SELECT p.entity_id, e.label, p.phrase, p.form AS spelling, p.mentions
FROM phrase_records p
JOIN entity_records e ON e.entity_id = p.entity_id
WHERE p.mentions > 0
