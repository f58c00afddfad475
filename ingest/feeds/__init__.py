"""Fetches what parliaments have published or revised since last time."""
