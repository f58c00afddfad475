"""The one-pass tagger: roles, syntax, names and DQI signals for each sentence."""
