-- A speech and an indicator. A speech on which the tagger failed has no rows.
-- probability: How likely a coder is to find the indicator. Average this, not `value`, for a share.
-- value: 1 where the probability reaches the indicator's threshold, else 0.
-- sentence_id: The sentence that most supports the indicator; NULL where `value` is 0.
SELECT r.speech_id, i.indicator, d.probabilities[i.ordinal] AS probability, (d.evidence[i.ordinal] > 0)::integer AS value,
       nullif(d.evidence[i.ordinal], 0) AS sentence_id, d.has_context, d.is_english, d.model_id
FROM speech_records r
JOIN dqi_records d ON d.text_id = r.text_id
CROSS JOIN dqi_indicators i
