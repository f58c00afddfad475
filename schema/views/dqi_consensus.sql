-- What most coders say of one indicator of a speech as it now stands.
-- value: 1 or 0 by majority; 0.5 where the coders are evenly split.
-- coders: Number of coders who decided.
SELECT speech_id, indicator, ((1 + sign(2 * sum(value) - count(*))) / 2)::real AS value, count(*) AS coders,
       sample_id, purpose, draw
FROM dqi_labels
WHERE is_current
GROUP BY speech_id, indicator, sample_id, purpose, draw
