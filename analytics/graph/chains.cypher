// Two narratives in a row, the patient of the first being the agent of the second. The chains whose less told link
// is told most come first. To fix an end or the middle, give its label: 'Iraq' AS first.
// Filter by editing the first lines: ['Democrat'] AS parties, '2002-10-01' AS since. An empty list means all.
WITH /*legislatures*/[] AS legislatures, /*parties*/[] AS parties, /*speaker_ids*/[] AS speaker_ids,
     /*since*/null AS since, /*until*/null AS until, /*stances*/[] AS stances,
     /*first*/null AS first, /*middle*/null AS middle, /*last*/null AS last
WITH *, legislatures + parties + speaker_ids + stances = [] AND coalesce(since, until) IS NULL AS unfiltered
MATCH (a:HustingsEntity)-[n:NARRATIVE]->(b:HustingsEntity)
WHERE a <> b
WITH *, CASE WHEN unfiltered THEN null ELSE properties(n) END AS t
WITH a, b, n, first, middle, last, CASE WHEN t IS NULL THEN n.statements ELSE size([i IN range(0, t.statements - 1)
        WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
          AND (parties = [] OR t.told_parties[i] IN parties)
          AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
          AND (since IS NULL OR t.told_dates[i] >= since)
          AND (until IS NULL OR '' < t.told_dates[i] <= until)
          AND (stances = [] OR t.told_stances[i] IN stances)]) END AS statements
WHERE statements > 0
WITH * ORDER BY statements DESC, n.narrative_id
UNWIND [true, false] AS leads_in
WITH *, CASE WHEN leads_in THEN b ELSE a END AS via
WHERE (middle IS NULL OR via.label = middle)
  AND CASE WHEN leads_in THEN first IS NULL OR a.label = first ELSE last IS NULL OR b.label = last END
// The best chains take the best links of the best middles, so that hubs never multiply all of theirs.
WITH via, collect(CASE WHEN leads_in THEN [statements, n] END)[../*limit*/20] AS ins,
          collect(CASE WHEN NOT leads_in THEN [statements, n] END)[../*limit*/20] AS outs
WHERE ins <> [] AND outs <> []
WITH * ORDER BY CASE WHEN ins[0][0] < outs[0][0] THEN ins[0][0] ELSE outs[0][0] END DESC,
                ins[0][0] + outs[0][0] DESC, via.label
LIMIT /*limit*/20
UNWIND ins AS one
UNWIND outs AS two
RETURN startNode(one[1]).label AS first, one[1].verb AS first_verb, via.label AS middle,
       two[1].verb AS second_verb, endNode(two[1]).label AS last, one[0] AS first_statements, two[0] AS second_statements
ORDER BY CASE WHEN first_statements < second_statements THEN first_statements ELSE second_statements END DESC,
         first_statements + second_statements DESC, middle, first, first_verb, last, second_verb
LIMIT /*limit*/20
