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
UNWIND [{via: b, other: a.label, leads_in: true}, {via: a, other: b.label, leads_in: false}] AS link
WITH * WHERE coalesce(link.via.label = middle, true)
         AND coalesce(link.other = CASE WHEN link.leads_in THEN first ELSE last END, true)
WITH link.via AS via, link {.other, .leads_in, verb: n.verb, statements} AS link
ORDER BY link.statements DESC, link.other, link.verb
// Only an entity's most told links can be among the best chains, which keeps hubs from multiplying them.
WITH via, collect(link) AS links
WITH via, [link IN links WHERE link.leads_in][../*limit*/20] AS ins,
          [link IN links WHERE NOT link.leads_in][../*limit*/20] AS outs
UNWIND ins AS one
UNWIND outs AS two
RETURN one.other AS first, one.verb AS first_verb, via.label AS middle, two.verb AS second_verb, two.other AS last,
       one.statements AS first_statements, two.statements AS second_statements
ORDER BY CASE WHEN first_statements < second_statements THEN first_statements ELSE second_statements END DESC,
         first_statements + second_statements DESC, middle, first, first_verb, last, second_verb
LIMIT /*limit*/20
