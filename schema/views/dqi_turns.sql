-- A turn that can count in shares and means: one that was scored and is in English.
-- cluster: The unit that intervals treat as independent: its sitting, or the turn alone if it has no date or position.
-- length_class: Turns of about the same length share a class; each is 1.4 times as long as the last, up to 1,024 words.
SELECT r.speech_id, r.legislature, r.party, r.speaker_id, r.debate, r.date, r.is_chair,
       CASE WHEN r.date IS NULL AND r.position IS NULL THEN r.speech_id::text ELSE r.sitting END AS cluster,
       least(floor(ln(d.words + 0.01::float8) / ln(2::float8) * 2), 20)::integer AS length_class,
       d.probabilities, d.expected_score
FROM speech_records r
JOIN dqi_records d ON d.text_id = r.text_id
WHERE d.is_english
