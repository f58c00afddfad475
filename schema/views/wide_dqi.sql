-- A member's turn in English and an indicator, with who spoke and when. The average probability of a group is its
-- share in the `dqi_by_` views.
-- probability: How likely a coder is to find the indicator. Average this, not `value`, for a share.
-- value: 1 where the probability reaches the indicator's threshold, else 0.
-- year: The year of the sitting.
SELECT r.speech_id, i.indicator, d.probabilities[i.ordinal] AS probability, (d.evidence[i.ordinal] > 0)::integer AS value,
       r.legislature, r.chamber, r.date, date_part('year', r.date)::integer AS year, r.debate,
       r.speaker_id, p.speaker, r.party, d.words
FROM speech_records r
JOIN dqi_records d ON d.text_id = r.text_id
LEFT JOIN speaker_records p ON p.speaker_id = r.speaker_id
CROSS JOIN dqi_indicators i
WHERE d.is_english AND NOT r.is_chair
