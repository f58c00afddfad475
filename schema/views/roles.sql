-- One semantic role of one verb.
-- role: The PropBank label: ARG0 acts, ARG1 is acted on, ARGM-* are modifiers.
-- start_char: Offset of the role's first character in `speeches.text`, from 0.
-- end_char: Offset just past its last character.
-- text: The role's words.
SELECT s.speech_id, s.sentence_id, f.frame_id, f.verb, f.verb_start, r.role, r.start_char, r.end_char,
       substr(s.text, r.start_char - s.start_char + 1, r.end_char - r.start_char) AS text, s.model_id
FROM frame_records f
JOIN sentences s ON s.sentence_id = f.sentence_id
CROSS JOIN unnest(f.roles, f.start_chars, f.end_chars) AS r (role, start_char, end_char)
