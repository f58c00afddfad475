-- One telling that the analyses count: a row of `narratives`, with the stance stated or modal.
SELECT statement_id, narrative_id, stance, sentiment, speech_id, sentence_id,
       legislature, chamber, date, speaker_id, party, agent_id, patient_id
FROM tellings
WHERE counted
