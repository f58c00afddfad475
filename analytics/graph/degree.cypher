// Entities by the number of narratives in which they act (out) or are acted on (in), and by the tellings of those.
// Filter by editing the first lines: ['Democrat'] AS parties, '2002-10-01' AS since. An empty list means all.
WITH /*legislatures*/[] AS legislatures, /*parties*/[] AS parties, /*speaker_ids*/[] AS speaker_ids,
     /*since*/null AS since, /*until*/null AS until, /*stances*/[] AS stances
WITH *, legislatures + parties + speaker_ids + stances = [] AND coalesce(since, until) IS NULL AS unfiltered
MATCH (a:HustingsEntity)-[n:NARRATIVE]->(b:HustingsEntity)
WITH *, CASE WHEN unfiltered THEN null ELSE properties(n) END AS t
WITH a, b, n, CASE WHEN t IS NULL THEN n.statements ELSE size([i IN range(0, t.statements - 1)
        WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
          AND (parties = [] OR t.told_parties[i] IN parties)
          AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
          AND (since IS NULL OR t.told_dates[i] >= since)
          AND (until IS NULL OR '' < t.told_dates[i] <= until)
          AND (stances = [] OR t.told_stances[i] IN stances)]) END AS statements
WHERE statements > 0
UNWIND [[a, 1], [b, 0]] AS end
WITH end[0] AS e, count(*) AS degree, sum(end[1]) AS out_degree,
     sum(statements) AS statements, sum(end[1] * statements) AS out_statements
WITH e.entity_id AS entity_id, e.label AS entity, degree, degree - out_degree AS in_degree, out_degree,
     statements, statements - out_statements AS in_statements, out_statements
RETURN entity_id, entity, degree, in_degree, out_degree, statements, in_statements, out_statements
ORDER BY CASE /*by*/'degree' WHEN 'in_degree' THEN in_degree WHEN 'out_degree' THEN out_degree
                             WHEN 'statements' THEN statements ELSE degree END DESC, statements DESC, entity
LIMIT /*limit*/20
