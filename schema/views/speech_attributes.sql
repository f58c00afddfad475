-- What the roster says of a speech's speaker on the day of the speech: one row for each attribute.
-- Where periods overlap, the one that began last counts.
SELECT DISTINCT ON (r.speech_id, a.attribute) r.speech_id, a.attribute, a.value
FROM speech_records r
JOIN speaker_attributes a ON a.speaker_id = r.speaker_id
    AND (a.valid_from IS NULL OR a.valid_from <= r.date) AND (a.valid_to IS NULL OR r.date <= a.valid_to)
ORDER BY r.speech_id, a.attribute, a.valid_from DESC NULLS LAST, a.value
