-- A speech's discourse quality index. Longer turns score higher.
SELECT r.speech_id, d.score, d.expected_score, d.words, d.has_context, d.is_english, d.paper_question, d.paper_respect,
       d.model_id
FROM speech_records r
JOIN dqi_records d ON d.text_id = r.text_id
