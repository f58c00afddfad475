-- A legislature and an indicator, with its share; or `score`, with its mean. The chair is left out.
SELECT legislature, indicator, speeches, sittings, mean, low, high,
       adjusted_mean, adjusted_low, adjusted_high
FROM dqi_shares
WHERE grouped_by = 'legislature'
