-- A speech that can tell narratives, which is any but the chair's. Its sentences are the denominator of rates.
-- sentences: Its sentences in English.
SELECT r.speech_id, r.source_id, r.legislature, r.chamber, r.date, r.speaker_id, r.party,
       coalesce(t.sentences - t.foreign_sentences, 0) AS sentences
FROM speech_records r
LEFT JOIN tagged_texts t ON t.text_id = r.text_id
WHERE NOT r.is_chair
