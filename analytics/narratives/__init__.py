"""Statements: who does what to whom in each sentence, and the narratives that recur among them."""
