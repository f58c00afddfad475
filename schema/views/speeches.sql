-- A speaker's turn.
SELECT r.speech_id, r.source_id, r.legislature, r.chamber, r.date, r.debate, r.position, r.speaker_id, p.speaker,
       r.speaker_label, r.party, r.is_chair, t.text, r.source, r.sitting, r.edition, r.party_label
FROM speech_records r
LEFT JOIN speech_texts t ON t.text_id = r.text_id
LEFT JOIN speaker_records p ON p.speaker_id = r.speaker_id
