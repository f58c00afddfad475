"""Who spoke, and for which party."""
