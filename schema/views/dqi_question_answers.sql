-- A member's question, with the reply: the next turn of another member, within six turns of the same debate, that is
-- neither the chair's nor an interruption. The reply's columns are NULL where there is none.
-- question_speech_id: The speech that asks.
-- asker_id: The member who asks.
-- asker: Their name.
-- asker_party: Their party.
-- question: The sentence that most clearly asks.
-- question_probability: How likely it is that the speech asks something of substance.
-- answer_speech_id: The speech that replies.
-- answerer_id: The member who replies.
-- answerer: Their name.
-- answerer_party: Their party.
-- response_probability: How likely it is that the reply takes up the substance of a question.
-- response: 1 if it is predicted to, 0 if not.
-- answer: The sentence that most clearly does; NULL where `response` is 0.
SELECT q.speech_id AS question_speech_id, q.legislature, q.date, q.debate, q.sitting,
       q.speaker_id AS asker_id, asker.speaker AS asker, q.party AS asker_party,
       asking.text AS question, d.probabilities[5] AS question_probability,
       a.speech_id AS answer_speech_id, a.speaker_id AS answerer_id, answerer.speaker AS answerer,
       a.party AS answerer_party, a.probabilities[6] AS response_probability, (a.evidence[6] > 0)::integer AS response,
       answering.text AS answer
FROM speech_records q
JOIN dqi_records d ON d.text_id = q.text_id
LEFT JOIN LATERAL (
    SELECT n.speech_id, n.speaker_id, n.party, e.probabilities, e.evidence
    FROM (SELECT * FROM speech_records n WHERE n.sitting = q.sitting AND n.position > q.position
          AND n.position <= q.position + 10 ORDER BY n.position LIMIT 6) n
    LEFT JOIN dqi_records e ON e.text_id = n.text_id
    WHERE NOT n.is_chair AND (n.speaker_id = q.speaker_id) IS NOT TRUE AND n.debate IS NOT DISTINCT FROM q.debate
    AND (e.evidence[1] > 0 AND e.evidence[6] = 0) IS NOT TRUE
    ORDER BY n.position LIMIT 1) a ON true
LEFT JOIN speaker_records asker ON asker.speaker_id = q.speaker_id
LEFT JOIN speaker_records answerer ON answerer.speaker_id = a.speaker_id
LEFT JOIN sentence_records asking ON asking.sentence_id = d.evidence[5]
LEFT JOIN sentence_records answering ON answering.sentence_id = a.evidence[6]
WHERE d.evidence[5] > 0 AND NOT q.is_chair AND q.position IS NOT NULL
