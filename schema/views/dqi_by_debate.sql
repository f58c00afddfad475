-- A debate and an indicator, with its share; or `score`, with its mean. The chair is left out.
-- debate: The heading, over all the sittings that have it.
SELECT legislature, label AS debate, indicator, speeches, sittings, mean, low, high,
       adjusted_mean, adjusted_low, adjusted_high
FROM dqi_shares
WHERE grouped_by = 'debate'
