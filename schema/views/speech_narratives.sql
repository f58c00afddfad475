-- A cell of the speech-by-narrative matrix that is not zero. `counted_speeches` has all of its rows.
-- statements: Tellings of the narrative in the speech.
SELECT speech_id, narrative_id, count(*) AS statements
FROM counted_tellings
GROUP BY 1, 2
