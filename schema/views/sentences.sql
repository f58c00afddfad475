-- A sentence of a speech.
SELECT s.sentence_id, r.speech_id, s.start_char, s.end_char, s.text, s.sentiment, s.words, s.is_english, t.model_id
FROM sentence_records s
JOIN speech_records r ON r.text_id = s.text_id
LEFT JOIN tagged_texts t ON t.text_id = s.text_id
