-- A speech with its size and discourse quality, for dashboards and regressions. The `dqi_` columns are NULL for the
-- chair and for turns that are not in English, so their averages are those of the `dqi_by_` views.
-- year: The year of the sitting.
-- counted_sentences: Its English sentences, or 0 for the chair: the denominator of rates of tellings.
-- tellings: Its rows in `wide_tellings`.
-- dqi_score: The index, 0 to 12.
-- dqi_expected_score: The index worked out from probabilities. Average this one.
-- dqi_interruption: Probability of the indicator `interruption`.
-- dqi_explanation: Probability of the indicator `explanation`.
-- dqi_causal_reasoning: Probability of the indicator `causal_reasoning`.
-- dqi_narrative: Probability of the indicator `narrative`.
-- dqi_question: Probability of the indicator `question`.
-- dqi_response: Probability of the indicator `response`.
-- dqi_advocacy: Probability of the indicator `advocacy`.
-- dqi_public_interest: Probability of the indicator `public_interest`.
-- dqi_disrespect: Probability of the indicator `disrespect`.
-- dqi_respect: Probability of the indicator `respect`.
-- dqi_counterarguments: Probability of the indicator `counterarguments`.
-- dqi_constructive_proposal: Probability of the indicator `constructive_proposal`.
SELECT r.speech_id, r.source_id, r.legislature, r.chamber, r.date, date_part('year', r.date)::integer AS year,
       r.debate, r.position, r.speaker_id, p.speaker, r.party, r.is_chair, t.words, t.sentences,
       CASE WHEN r.is_chair THEN 0 ELSE coalesce(t.sentences - t.foreign_sentences, 0) END AS counted_sentences,
       coalesce(c.tellings, 0) AS tellings, d.score AS dqi_score, d.expected_score AS dqi_expected_score,
       d.probabilities[1] AS dqi_interruption, d.probabilities[2] AS dqi_explanation,
       d.probabilities[3] AS dqi_causal_reasoning, d.probabilities[4] AS dqi_narrative,
       d.probabilities[5] AS dqi_question, d.probabilities[6] AS dqi_response,
       d.probabilities[7] AS dqi_advocacy, d.probabilities[8] AS dqi_public_interest,
       d.probabilities[9] AS dqi_disrespect, d.probabilities[10] AS dqi_respect,
       d.probabilities[11] AS dqi_counterarguments, d.probabilities[12] AS dqi_constructive_proposal,
       x.text
FROM speech_records r
LEFT JOIN speaker_records p ON p.speaker_id = r.speaker_id
LEFT JOIN speech_texts x ON x.text_id = r.text_id
LEFT JOIN tagged_texts t ON t.text_id = r.text_id
LEFT JOIN dqi_records d ON d.text_id = r.text_id AND d.is_english AND NOT r.is_chair
LEFT JOIN (SELECT speech_id, count(*) AS tellings FROM counted_tellings GROUP BY 1) c ON c.speech_id = r.speech_id
