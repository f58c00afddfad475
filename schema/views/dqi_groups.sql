-- A member's turn and a group that it belongs to. Groups never cross legislatures.
-- grouped_by: `legislature`, `party`, `speaker`, `debate`, `year`, `month` or `attribute`.
-- key: What tells groups apart besides their label: the speaker's id, or the attribute's name.
-- label: The party, speaker, debate, period or attribute's value; NULL where it is unknown.
SELECT 'legislature' AS grouped_by, NULL::text AS key, t.legislature AS label, t.* FROM dqi_member_turns t
UNION ALL
SELECT 'party', NULL, t.party, t.* FROM dqi_member_turns t
UNION ALL
SELECT 'speaker', t.speaker_id::text, p.speaker, t.*
FROM dqi_member_turns t LEFT JOIN speaker_records p ON p.speaker_id = t.speaker_id
UNION ALL
SELECT 'debate', NULL, t.debate, t.* FROM dqi_member_turns t
UNION ALL
SELECT 'year', NULL, to_char(t.date::timestamp, 'YYYY'), t.* FROM dqi_member_turns t
UNION ALL
SELECT 'month', NULL, to_char(t.date::timestamp, 'YYYY-MM'), t.* FROM dqi_member_turns t
UNION ALL
SELECT 'attribute', a.attribute, a.value, t.* FROM dqi_member_turns t JOIN speech_attributes a ON a.speech_id = t.speech_id
