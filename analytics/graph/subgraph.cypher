// The narratives that are told within the filters, such as one party's graph, most told first.
// Filter by editing the first lines: ['Democrat'] AS parties, '2002-10-01' AS since. An empty list means all.
WITH /*legislatures*/[] AS legislatures, /*parties*/[] AS parties, /*speaker_ids*/[] AS speaker_ids,
     /*since*/null AS since, /*until*/null AS until, /*stances*/[] AS stances
WITH *, legislatures + parties + speaker_ids + stances = [] AND coalesce(since, until) IS NULL AS unfiltered
MATCH (a:HustingsEntity)-[n:NARRATIVE]->(b:HustingsEntity)
WHERE /*entity_id*/null IS NULL OR /*entity_id*/null IN [a.entity_id, b.entity_id]
WITH *, CASE WHEN unfiltered THEN null ELSE properties(n) END AS t
WITH a, b, n, CASE WHEN t IS NULL THEN n.statements ELSE size([i IN range(0, t.statements - 1)
        WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
          AND (parties = [] OR t.told_parties[i] IN parties)
          AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
          AND (since IS NULL OR t.told_dates[i] >= since)
          AND (until IS NULL OR '' < t.told_dates[i] <= until)
          AND (stances = [] OR t.told_stances[i] IN stances)]) END AS statements
WHERE statements > 0
RETURN n.narrative_id AS narrative_id, a.entity_id AS agent_id, a.label AS agent, n.verb AS verb,
       b.entity_id AS patient_id, b.label AS patient, statements
ORDER BY statements DESC, agent, verb, patient
LIMIT /*limit*/100
