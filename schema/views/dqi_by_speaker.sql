-- A speaker and an indicator, with its share; or `score`, with its mean. The chair is left out.
-- speaker_id: The speaker; NULL for turns that name none.
-- speaker: The speaker's name.
SELECT legislature, key::bigint AS speaker_id, label AS speaker, indicator, speeches, sittings, mean, low, high,
       adjusted_mean, adjusted_low, adjusted_high
FROM dqi_shares
WHERE grouped_by = 'speaker'
