-- A named or clustered entity.
SELECT entity_id, label, kind, mentions, hidden, model_id
FROM entity_records
WHERE mentions > 0
