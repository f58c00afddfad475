-- A speech that the tagger failed on, and which therefore has no sentences.
-- error: Why tagging failed.
SELECT r.speech_id, r.source_id, t.error, t.model_id
FROM tagged_texts t
JOIN speech_records r ON r.text_id = t.text_id
WHERE t.error IS NOT NULL
