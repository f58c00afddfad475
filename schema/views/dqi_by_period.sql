-- A year or month and an indicator, with its share; or `score`, with its mean. The chair is left out.
-- unit: `year` or `month`. Pick one: each turn counts under both.
-- period: The year, as 2004, or the month, as 2004-03; NULL for turns without a date.
SELECT legislature, grouped_by AS unit, label AS period, indicator, speeches, sittings, mean, low, high,
       adjusted_mean, adjusted_low, adjusted_high
FROM dqi_shares
WHERE grouped_by IN ('year', 'month')
