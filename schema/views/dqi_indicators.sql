-- One of the twelve indicators of discourse quality.
-- ordinal: Its place in the codebook, from 1.
-- indicator: The indicator's name.
-- sign: 1 if it raises the score, -1 if it lowers it.
SELECT * FROM (VALUES
    (1, 'interruption', -1), (2, 'explanation', 1), (3, 'causal_reasoning', 1), (4, 'narrative', 1),
    (5, 'question', 1), (6, 'response', 1), (7, 'advocacy', 1), (8, 'public_interest', 1),
    (9, 'disrespect', -1), (10, 'respect', 1), (11, 'counterarguments', 1), (12, 'constructive_proposal', 1)
) AS indicators (ordinal, indicator, sign)
