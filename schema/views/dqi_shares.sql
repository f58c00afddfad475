-- A group of members' turns and an indicator, with its share; or `score`, with its mean. The `dqi_by_` views pick
-- one way of grouping each.
-- indicator: One of the twelve indicators, or `score`.
-- speeches: Number of turns in the group.
-- sittings: Number of sittings in which they were spoken.
-- mean: The mean probability of the indicator, which is its expected share of turns; or the mean expected score.
-- low: Lower end of its 95% interval, by a jackknife over sittings; NULL with one sitting. It omits the model's error.
-- high: Upper end of that interval.
-- adjusted_mean: The legislature's mean, plus how far the group's turns lie above its turns of the same length. Legislatures are set against the whole workspace.
-- adjusted_low: Lower end of the adjusted mean's 95% interval.
-- adjusted_high: Upper end of that interval.
WITH norms AS MATERIALIZED (
    -- The means for each legislature and for all together, overall (class -1) and by length. Postgres cannot add
    -- arrays, and unfolding them before adding would take several times as long.
    SELECT CASE WHEN grouping(legislature) = 1 THEN '' ELSE '=' || coalesce(legislature, '') END AS reference,
           coalesce(length_class, -1) AS length_class,
           ARRAY[
               avg(probabilities[1]), avg(probabilities[2]), avg(probabilities[3]),
               avg(probabilities[4]), avg(probabilities[5]), avg(probabilities[6]),
               avg(probabilities[7]), avg(probabilities[8]), avg(probabilities[9]),
               avg(probabilities[10]), avg(probabilities[11]), avg(probabilities[12]),
               avg(expected_score)] AS means
    FROM dqi_member_turns
    GROUP BY CUBE (legislature, length_class)
), cells AS (
    SELECT grouped_by, legislature, key, label, norms.reference, count(*)::float8 AS turns,
           sum(count(*)) OVER (PARTITION BY grouped_by, legislature, key, label)::float8 AS all_turns,
           ARRAY[
               sum(probabilities[1]::float8), sum(probabilities[2]::float8), sum(probabilities[3]::float8),
               sum(probabilities[4]::float8), sum(probabilities[5]::float8), sum(probabilities[6]::float8),
               sum(probabilities[7]::float8), sum(probabilities[8]::float8), sum(probabilities[9]::float8),
               sum(probabilities[10]::float8), sum(probabilities[11]::float8), sum(probabilities[12]::float8),
               sum(expected_score::float8)] AS sums,
           ARRAY[
               sum(means[1]), sum(means[2]), sum(means[3]),
               sum(means[4]), sum(means[5]), sum(means[6]),
               sum(means[7]), sum(means[8]), sum(means[9]),
               sum(means[10]), sum(means[11]), sum(means[12]),
               sum(means[13])] AS usual_sums
    FROM dqi_groups g
    JOIN norms ON norms.length_class = g.length_class
        AND norms.reference = CASE grouped_by WHEN 'legislature' THEN '' ELSE '=' || coalesce(legislature, '') END
    GROUP BY grouped_by, legislature, key, label, norms.reference, cluster
), totals AS (
    -- Leaving out a sitting moves the mean by (mean * turns - total) / rest. These sums give the squares of that.
    SELECT grouped_by, legislature, key, label, reference, ordinal::integer, all_turns, count(*) AS sittings,
           sum(total) / all_turns AS mean, sum(total - usual) / all_turns AS excess, sum(turns * turns / rest2) AS nn,
           sum(total * turns / rest2) AS tn, sum(total * total / rest2) AS tt,
           sum((total - usual) * turns / rest2) AS en, sum((total - usual) * (total - usual) / rest2) AS ee
    FROM (SELECT *, nullif((all_turns - turns) * (all_turns - turns), 0) AS rest2 FROM cells) c,
         unnest(sums, usual_sums) WITH ORDINALITY AS u (total, usual, ordinal)
    GROUP BY grouped_by, legislature, key, label, reference, ordinal, all_turns
)
SELECT t.grouped_by, t.legislature, t.key, t.label, coalesce(i.indicator, 'score') AS indicator,
       t.all_turns::bigint AS speeches, t.sittings, t.mean,
       CASE WHEN t.sittings > 1 THEN greatest(t.mean - m.margin, 0) END AS low,
       CASE WHEN t.sittings > 1 THEN least(t.mean + m.margin, m.top) END AS high,
       least(greatest(m.adjusted, 0), m.top) AS adjusted_mean,
       CASE WHEN t.sittings > 1 THEN least(greatest(m.adjusted - m.adjusted_margin, 0), m.top) END AS adjusted_low,
       CASE WHEN t.sittings > 1 THEN least(greatest(m.adjusted + m.adjusted_margin, 0), m.top) END AS adjusted_high
FROM totals t
JOIN norms overall ON overall.reference = t.reference AND overall.length_class = -1
LEFT JOIN dqi_indicators i ON i.ordinal = t.ordinal
CROSS JOIN LATERAL (
    -- Student's t at 97.5%: from a table for few sittings, else by its expansion around the normal quantile.
    SELECT coalesce((ARRAY[12.706, 4.303, 3.182, 2.776, 2.571]::float8[])[df::integer],
                    1.959964 + 2.372272 / df + 2.822499 / df ^ 2 + 2.555850 / df ^ 3) * sqrt(df / (df + 1)) AS factor
    FROM (SELECT nullif(t.sittings - 1, 0)::float8 AS df) freedom) student
CROSS JOIN LATERAL (
    SELECT factor * sqrt(greatest(tt - 2 * mean * tn + mean * mean * nn, 0)) AS margin,
           factor * sqrt(greatest(ee - 2 * excess * en + excess * excess * nn, 0)) AS adjusted_margin,
           overall.means[t.ordinal] + excess AS adjusted, CASE t.ordinal WHEN 13 THEN 12 ELSE 1 END AS top) m
