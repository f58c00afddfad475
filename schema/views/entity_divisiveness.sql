-- An entity and a pair of parties: how much more the parties differ in what they say of it than in whether they
-- speak of it. Only narratives that at least 5 speakers of the two parties tell are averaged.
-- entity_id: The entity.
-- entity: Its label.
-- divisiveness: mean_abs_log_odds minus the absolute value of entity_log_odds.
-- mean_abs_log_odds: Mean absolute log-odds of the narratives in which it is agent or patient.
-- entity_log_odds: Log-odds of the tellings of all its narratives together; positive leans to `party`.
-- narratives: How many narratives were averaged.
-- party_narrative: Its narrative with the highest z for `party`; NULL when none leans that way.
-- versus_narrative: The same for `versus`.
WITH totals AS (
    SELECT e.entity_id, r.legislature, r.party, r.versus, r.party_total, r.versus_total, r.prior,
           sum(r.party_statements)::float8 AS a, sum(r.versus_statements)::float8 AS b,
           count(*) FILTER (WHERE r.averaged) AS narratives,
           avg(abs(r.log_odds)) FILTER (WHERE r.averaged) AS mean_abs_log_odds,
           (min(ARRAY[-r.z, r.narrative_id]) FILTER (WHERE r.averaged AND r.z > 0))[2]::bigint AS party_narrative_id,
           (min(ARRAY[r.z, r.narrative_id]) FILTER (WHERE r.averaged AND r.z < 0))[2]::bigint AS versus_narrative_id
    FROM (SELECT *, party_speakers + versus_speakers >= /*min_speakers*/5 AS averaged FROM narrative_partisanship) r
    CROSS JOIN LATERAL (VALUES (r.agent_id), (nullif(r.patient_id, r.agent_id))) AS e (entity_id)
    WHERE e.entity_id IS NOT NULL
    GROUP BY 1, 2, 3, 4, 5, 6, 7
)
SELECT t.entity_id, e.label AS entity, t.legislature, t.party, t.versus,
       t.mean_abs_log_odds - abs(own.log_odds) AS divisiveness, t.mean_abs_log_odds, own.log_odds AS entity_log_odds,
       t.narratives, p.narrative AS party_narrative, v.narrative AS versus_narrative
FROM totals t
CROSS JOIN LATERAL (
    SELECT party_total - a AS a_rest, versus_total - b AS b_rest, (a + b) / (party_total + versus_total) AS share,
           CASE WHEN prior = 0 AND least(a, b, party_total - a, versus_total - b) = 0 THEN 0.5 ELSE 0 END AS half
) cells
CROSS JOIN LATERAL (SELECT prior * share + half AS alpha, prior * (1 - share) + half AS alpha_rest) pseudo
CROSS JOIN LATERAL (
    SELECT CASE WHEN share = 1 THEN 0
                ELSE ln((a + alpha) / (a_rest + alpha_rest)) - ln((b + alpha) / (b_rest + alpha_rest)) END AS log_odds
) own
LEFT JOIN entity_records e ON e.entity_id = t.entity_id
LEFT JOIN narrative_labels p ON p.narrative_id = t.party_narrative_id
LEFT JOIN narrative_labels v ON v.narrative_id = t.versus_narrative_id
WHERE t.narratives > 0
