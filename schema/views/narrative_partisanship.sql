-- A narrative and a pair of parties in one legislature, of which at least one tells it. Each pair appears both
-- ways round. docs/analyses.md defines the statistics.
-- significant: Whether q is at most 0.05.
SELECT r.narrative_id, n.agent, n.verb, n.patient, r.legislature, r.party, r.versus, r.log_odds, r.z, r.p, r.q,
       r.q <= 0.05 AS significant, r.party_statements, r.versus_statements, r.party_speakers, r.versus_speakers,
       r.party_total, r.versus_total, r.prior, r.z_unclustered, n.narrative, n.agent_id, n.patient_id
FROM (
    SELECT narrative_id, legislature, party, versus, log_odds, z, z_unclustered, p, q, prior,
           party_statements, versus_statements, party_speakers, versus_speakers, party_total, versus_total
    FROM partisanship_records
    UNION ALL
    SELECT narrative_id, legislature, versus, party, 0 - log_odds, 0 - z, 0 - z_unclustered, p, q, prior,
           versus_statements, party_statements, versus_speakers, party_speakers, versus_total, party_total
    FROM partisanship_records
) r
LEFT JOIN narrative_labels n ON n.narrative_id = r.narrative_id
