-- A value of a roster's attribute and an indicator, with its share; or `score`, with its mean. The chair is left out.
-- attribute: A column of the roster, such as gender.
-- value: The roster's value on the day of the turn.
SELECT legislature, key AS attribute, label AS value, indicator, speeches, sittings, mean, low, high,
       adjusted_mean, adjusted_low, adjusted_high
FROM dqi_shares
WHERE grouped_by = 'attribute'
