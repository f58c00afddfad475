// Two parties' tellings and distinct speakers on each narrative that either tells. As it stands it lists those that
// lean significantly to the first; the command passes the ids that Postgres finds most slanted within the filters.
// Filter by editing the first lines: ['Democrat'] AS parties, '2002-10-01' AS since. An empty list means all.
WITH /*legislatures*/[] AS legislatures, /*parties*/['Democrat', 'Republican'] AS parties,
     /*speaker_ids*/[] AS speaker_ids, /*since*/null AS since, /*until*/null AS until, /*stances*/[] AS stances
MATCH (a:HustingsEntity)-[n:NARRATIVE]->(b:HustingsEntity)
WHERE coalesce(n.narrative_id IN /*narrative_ids*/null, n.leans_to = parties[0])
WITH *, properties(n) AS t
UNWIND [i IN range(0, t.statements - 1)
        WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
          AND (parties = [] OR t.told_parties[i] IN parties)
          AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
          AND (since IS NULL OR t.told_dates[i] >= since)
          AND (until IS NULL OR '' < t.told_dates[i] <= until)
          AND (stances = [] OR t.told_stances[i] IN stances)] AS i
WITH a, n, b, t.told_parties[i] = parties[0] AS is_first, nullIf(t.told_speaker_ids[i], 0) AS speaker_id
WITH a, n, b, count(CASE WHEN is_first THEN 1 END) AS party_statements,
     count(CASE WHEN NOT is_first THEN 1 END) AS versus_statements,
     count(DISTINCT CASE WHEN is_first THEN speaker_id END) AS party_speakers,
     count(DISTINCT CASE WHEN NOT is_first THEN speaker_id END) AS versus_speakers
RETURN n.narrative_id AS narrative_id, a.label AS agent, n.verb AS verb, b.label AS patient,
       party_statements, versus_statements, party_speakers, versus_speakers
ORDER BY n.lean_z DESC, agent, verb, patient
