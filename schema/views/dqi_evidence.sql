-- An indicator that a speech is predicted to have, with the sentence that most supports it.
-- text: The sentence.
SELECT p.speech_id, p.indicator, p.probability, p.sentence_id, s.start_char, s.end_char, s.text
FROM dqi_predictions p
JOIN sentence_records s ON s.sentence_id = p.sentence_id
