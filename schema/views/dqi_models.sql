-- A model trained on your labels. A legislature with no active one is scored by the default.
-- legislature: The legislature that it is for.
-- is_active: Whether it is the one that scores its legislature.
-- created_at: When it was trained.
SELECT m.model_id, nullif(m.legislature, '') AS legislature, m.method, m.indicators, m.speeches,
       m.model_id IS NOT DISTINCT FROM (
           SELECT a.model_id FROM dqi_activations a WHERE a.legislature = m.legislature AND NOT a.rolled_back
           ORDER BY a.activation_id DESC LIMIT 1) AS is_active,
       k.created_at
FROM dqi_model_records m
JOIN models k ON k.model_id = m.model_id
