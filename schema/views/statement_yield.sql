-- What one party's sentences of one length yield. Parties that differ here are not read equally well.
-- length: Words in the sentence, counting punctuation marks.
-- sentences: English sentences, without the chair's.
-- statements: Their statements with both an agent and a patient, in any stance.
-- tellings: Their counted tellings of narratives.
-- share_with_statement: The share of the sentences with at least one such statement.
-- statements_per_sentence: statements over sentences.
-- per_10000_sentences: Tellings per 10,000 sentences.
SELECT r.legislature, r.party,
       CASE WHEN s.words <= 10 THEN '01-10' WHEN s.words <= 20 THEN '11-20' WHEN s.words <= 30 THEN '21-30'
            WHEN s.words <= 45 THEN '31-45' WHEN s.words <= 60 THEN '46-60' ELSE '61+' END AS length,
       count(*) AS sentences, coalesce(sum(c.statements), 0)::bigint AS statements,
       coalesce(sum(t.tellings), 0)::bigint AS tellings,
       count(c.statements)::float8 / count(*) AS share_with_statement,
       coalesce(sum(c.statements), 0)::float8 / count(*) AS statements_per_sentence,
       10000 * coalesce(sum(t.tellings), 0)::float8 / count(*) AS per_10000_sentences
FROM counted_speeches r
JOIN sentences s ON s.speech_id = r.speech_id AND s.is_english
LEFT JOIN (
    SELECT sentence_id, count(*) AS statements
    FROM statement_records
    WHERE agent_phrase_id IS NOT NULL AND patient_phrase_id IS NOT NULL
    GROUP BY 1
) c ON c.sentence_id = s.sentence_id
LEFT JOIN (SELECT sentence_id, count(*) AS tellings FROM counted_tellings GROUP BY 1) t ON t.sentence_id = s.sentence_id
GROUP BY 1, 2, 3
