// The shortest chains of narratives from one entity to another, those whose least told link is told most first.
// Filter by editing the first lines: ['Democrat'] AS parties, '2002-10-01' AS since. An empty list means all.
WITH /*legislatures*/[] AS legislatures, /*parties*/[] AS parties, /*speaker_ids*/[] AS speaker_ids,
     /*since*/null AS since, /*until*/null AS until, /*stances*/[] AS stances
WITH *, legislatures + parties + speaker_ids + stances = [] AND coalesce(since, until) IS NULL AS unfiltered
MATCH (source:HustingsEntity {label: /*source*/'Saddam Hussein'}), (target:HustingsEntity {label: /*target*/'job'})
MATCH route = allShortestPaths((source)-[:NARRATIVE*]->(target))
WHERE all(n IN relationships(route) WHERE unfiltered OR any(t IN [properties(n)] WHERE any(i IN range(0, t.statements - 1)
        WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
          AND (parties = [] OR t.told_parties[i] IN parties)
          AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
          AND (since IS NULL OR t.told_dates[i] >= since)
          AND (until IS NULL OR '' < t.told_dates[i] <= until)
          AND (stances = [] OR t.told_stances[i] IN stances))))
WITH [n IN relationships(route) | {
         narrative_id: n.narrative_id, agent: startNode(n).label, verb: n.verb, patient: endNode(n).label,
         statements: CASE WHEN unfiltered THEN n.statements ELSE [t IN [properties(n)] | size([i IN range(0, t.statements - 1)
             WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
               AND (parties = [] OR t.told_parties[i] IN parties)
               AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
               AND (since IS NULL OR t.told_dates[i] >= since)
               AND (until IS NULL OR '' < t.told_dates[i] <= until)
               AND (stances = [] OR t.told_stances[i] IN stances)])][0] END
     }] AS links
WITH links, reduce(least = links[0].statements, link IN links |
                   CASE WHEN link.statements < least THEN link.statements ELSE least END) AS weakest,
     reduce(total = 0, link IN links | total + link.statements) AS total,
     reduce(text = links[0].agent, link IN links | text + ' -[' + link.verb + ']-> ' + link.patient) AS path
RETURN path, size(links) AS steps, [link IN links | link.statements] AS statements,
       [link IN links | link.narrative_id] AS narrative_ids
ORDER BY weakest DESC, total DESC, path
LIMIT /*limit*/5
