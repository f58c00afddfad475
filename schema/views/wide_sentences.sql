-- A sentence, with who said it and when.
-- year: The year of the sitting.
SELECT s.sentence_id, r.speech_id, r.legislature, r.chamber, r.date, date_part('year', r.date)::integer AS year,
       r.debate, r.speaker_id, p.speaker, r.party, r.is_chair, s.words, s.sentiment, s.is_english, s.text
FROM sentence_records s
JOIN speech_records r ON r.text_id = s.text_id
LEFT JOIN speaker_records p ON p.speaker_id = r.speaker_id
