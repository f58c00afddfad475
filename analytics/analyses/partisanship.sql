-- How each narrative leans between each pair of parties in a legislature, one way round.
-- Without filters the result is stored: read the view narrative_partisanship. docs/analyses.md has the formulas.
WITH told AS (
    -- Where the speaker is not known, their printed label stands for one, or else the speech does.
    SELECT coalesce(legislature, '') AS legislature, party, narrative_id,
           coalesce(speaker_id, -first_speech_id, -speech_id) AS teller, count(*)::float8 AS tellings
    FROM counted_tellings
    LEFT JOIN (
        SELECT speech_id, min(speech_id) OVER (PARTITION BY lower(speaker_label)) AS first_speech_id
        FROM speech_records
        WHERE speaker_id IS NULL AND speaker_label <> ''
    ) labelled USING (speech_id)
    WHERE party IS NOT NULL
    GROUP BY 1, 2, 3, 4
), capped AS (
    -- For z, a narrative's most frequent teller counts at most twice as often as the next.
    SELECT *, least(tellings, 2 * coalesce(nth_value(tellings, 2) OVER most_first, 1)) AS y
    FROM told
    WINDOW most_first AS (PARTITION BY narrative_id, legislature ORDER BY tellings DESC
                          ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
), tellers AS (
    SELECT legislature, party, teller, sum(tellings) AS total, sum(y) AS n FROM capped GROUP BY 1, 2, 3
), parties AS (
    SELECT legislature, party, sum(total) AS total, sum(n) AS n, sum(n * n) AS nn FROM tellers GROUP BY 1, 2
), cells AS (
    SELECT legislature, party, narrative_id, sum(tellings) AS tellings, count(*) AS speakers,
           sum(y) AS y, sum(y * y) AS yy, sum(y * n) AS yn
    FROM capped JOIN tellers USING (legislature, party, teller)
    GROUP BY 1, 2, 3
), pairs AS (
    -- Each party's cell goes to every pair that the party is in, on side a or side b.
    SELECT c.legislature, c.narrative_id, least(c.party, o.party) AS party, greatest(c.party, o.party) AS versus,
           sum(c.tellings * is_a) AS a, sum(c.tellings * is_b) AS b,
           sum(c.speakers * is_a) AS a_speakers, sum(c.speakers * is_b) AS b_speakers,
           sum(c.y * is_a) AS a_y, sum(c.yy * is_a) AS a_yy, sum(c.yn * is_a) AS a_yn,
           sum(c.y * is_b) AS b_y, sum(c.yy * is_b) AS b_yy, sum(c.yn * is_b) AS b_yn
    FROM cells c
    JOIN parties o ON o.legislature = c.legislature AND o.party <> c.party
    CROSS JOIN LATERAL (SELECT (c.party < o.party)::int AS is_a, (c.party > o.party)::int AS is_b) side
    WHERE /*sides*/NULL::text[] IS NULL OR ARRAY[c.party, o.party] <@ /*sides*/NULL::text[]
    GROUP BY 1, 2, 3, 4
), shares AS MATERIALIZED (
    SELECT pairs.*, pa.total AS a_total, pb.total AS b_total, pa.total - a AS a_rest, pb.total - b AS b_rest,
           (a + b) / (pa.total + pb.total) AS share,
           /*prior_weight*/0.1 * (pa.total + pb.total) AS prior,  -- a weight of 0 gives plain log-odds
           (a_y + b_y) / (pa.n + pb.n) AS rate, pa.n / (pa.n + pb.n) AS a_part, pa.nn AS a_nn, pb.nn AS b_nn
    FROM pairs
    JOIN parties pa ON pa.legislature = pairs.legislature AND pa.party = pairs.party
    JOIN parties pb ON pb.legislature = pairs.legislature AND pb.party = pairs.versus
), estimates AS MATERIALIZED (
    SELECT shares.*,
           -- Monroe, Colaresi and Quinn (2008), with the prior taken from both parties' tellings together.
           CASE WHEN a * b_total = b * a_total THEN 0
                ELSE ln((a + alpha) / (a_rest + alpha_rest)) - ln((b + alpha) / (b_rest + alpha_rest))
           END AS log_odds,
           CASE WHEN share < 1
                THEN 1 / (a + alpha) + 1 / (a_rest + alpha_rest) + 1 / (b + alpha) + 1 / (b_rest + alpha_rest)
           END AS variance,
           -- A score test: side a's tellings above its share, and their variance by telling and by speaker.
           a_y - a_part * (a_y + b_y) AS excess,
           (a_y + b_y) * (1 - rate) * a_part * (1 - a_part) AS by_telling,
           (1 - a_part) ^ 2 * (a_yy - 2 * rate * a_yn + rate ^ 2 * a_nn)
               + a_part ^ 2 * (b_yy - 2 * rate * b_yn + rate ^ 2 * b_nn) AS by_speaker
    FROM shares
    CROSS JOIN LATERAL (SELECT CASE WHEN prior = 0 AND least(a, b, a_rest, b_rest) = 0 THEN 0.5 ELSE 0 END AS half) h
    CROSS JOIN LATERAL (SELECT prior * share + half AS alpha, prior * (1 - share) + half AS alpha_rest) pseudo
), tested AS MATERIALIZED (
    SELECT *, CASE WHEN excess * log_odds <= 0 THEN 0
                   ELSE sign(log_odds) * least(abs(excess) / sqrt(greatest(by_telling, by_speaker)),
                                               sqrt(CASE WHEN log_odds > 0 THEN a_speakers ELSE b_speakers END::float8))
              END AS z,
           a_speakers + b_speakers >= 4 AS testable  -- with fewer, z cannot reach 1.96
    FROM estimates
), ranked AS (
    -- p = erfc(x), by the Chebyshev fit in Numerical Recipes (relative error 1.2e-7): Postgres 15 has no erfc.
    SELECT tested.*,
           cume_dist() OVER (PARTITION BY legislature, party, versus, testable ORDER BY abs(z) DESC) AS rank_share,
           least(1, t * exp(-x * x - 1.26551223 + t * (1.00002368 + t * (0.37409196 + t * (0.09678418
               + t * (-0.18628806 + t * (0.27886807 + t * (-1.13520398 + t * (1.48851587
               + t * (-0.82215223 + t * 0.17087277)))))))))) AS p
    FROM tested
    CROSS JOIN LATERAL (SELECT least(abs(z), 35) / sqrt(2::float8) AS x) scaled
    CROSS JOIN LATERAL (SELECT 1 / (1 + x / 2) AS t) argument
)
SELECT narrative_id, nullif(legislature, '') AS legislature, party, versus, log_odds, z, p,
       CASE WHEN testable THEN min(p / rank_share) OVER (PARTITION BY legislature, party, versus, testable ORDER BY abs(z))
            ELSE 1 END AS q,
       coalesce(log_odds / sqrt(variance), 0) AS z_unclustered,
       a::int AS party_statements, b::int AS versus_statements,
       a_speakers::int AS party_speakers, b_speakers::int AS versus_speakers,
       a_total::int AS party_total, b_total::int AS versus_total, prior
FROM ranked
