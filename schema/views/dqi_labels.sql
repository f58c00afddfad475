-- A coder's latest decision on one indicator of one wording of a speech.
-- is_current: False once the speech has been corrected or withdrawn. The label is then kept, but not used.
SELECT l.item_id, i.speech_id, i.source_id, i.legislature, l.coder, l.indicator, l.value, i.sample_id, s.purpose, s.draw,
       t.text_id IS NOT NULL AS is_current, l.created_at
FROM dqi_label_records l
JOIN dqi_items i ON i.item_id = l.item_id
JOIN dqi_samples s ON s.sample_id = i.sample_id
LEFT JOIN speech_records r ON r.speech_id = i.speech_id
LEFT JOIN speech_texts t ON t.text_id = r.text_id AND t.digest = i.digest
WHERE NOT EXISTS (
    SELECT FROM dqi_label_records later
    WHERE later.item_id = l.item_id AND later.coder = l.coder AND later.indicator = l.indicator
    AND later.label_id > l.label_id)
