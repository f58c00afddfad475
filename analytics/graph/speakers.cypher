// The speakers who tell most narratives about an entity, as its agent or its patient.
// Filter by editing the first lines: ['Democrat'] AS parties, '2002-10-01' AS since. An empty list means all.
WITH /*legislatures*/[] AS legislatures, /*parties*/[] AS parties, /*speaker_ids*/[] AS speaker_ids,
     /*since*/null AS since, /*until*/null AS until, /*stances*/[] AS stances
MATCH (:HustingsEntity {label: /*entity*/'Saddam Hussein'})-[n:NARRATIVE]-(:HustingsEntity)
WITH DISTINCT n, legislatures, parties, speaker_ids, since, until, stances
WITH *, properties(n) AS t
UNWIND [i IN range(0, t.statements - 1)
        WHERE (legislatures = [] OR t.told_legislatures[i] IN legislatures)
          AND (parties = [] OR t.told_parties[i] IN parties)
          AND (speaker_ids = [] OR t.told_speaker_ids[i] IN speaker_ids)
          AND (since IS NULL OR t.told_dates[i] >= since)
          AND (until IS NULL OR '' < t.told_dates[i] <= until)
          AND (stances = [] OR t.told_stances[i] IN stances)] AS i
WITH t.told_speaker_ids[i] AS speaker_id, count(*) AS statements, count(DISTINCT n) AS narratives
MATCH (s:HustingsSpeaker {speaker_id: speaker_id})
RETURN speaker_id, s.speaker AS speaker, s.legislature AS legislature, statements, narratives
ORDER BY statements DESC, narratives DESC, speaker
LIMIT /*limit*/20
