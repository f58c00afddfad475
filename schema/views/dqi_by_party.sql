-- A party and an indicator, with its share; or `score`, with its mean. The chair is left out.
-- party: The party; NULL for turns that have none.
SELECT legislature, label AS party, indicator, speeches, sittings, mean, low, high,
       adjusted_mean, adjusted_low, adjusted_high
FROM dqi_shares
WHERE grouped_by = 'party'
