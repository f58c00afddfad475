-- A speech in the full-text index. One of over 70,000 characters has a row for each passage, so count distinct
-- `speech_id`.
SELECT r.speech_id, s.passage, s.stems, r.legislature, r.date, r.speaker_id, r.party
FROM search_records s
JOIN speech_records r ON r.text_id = s.text_id
