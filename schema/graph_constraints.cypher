// Only on labels that are Hustings' own, so that they never bind anybody else's nodes.
CREATE CONSTRAINT hustings_workspace IF NOT EXISTS FOR (w:HustingsWorkspace) REQUIRE w.role IS UNIQUE;
CREATE CONSTRAINT hustings_entity IF NOT EXISTS FOR (e:HustingsEntity) REQUIRE e.entity_id IS UNIQUE;
CREATE CONSTRAINT hustings_speaker IF NOT EXISTS FOR (s:HustingsSpeaker) REQUIRE s.speaker_id IS UNIQUE;
