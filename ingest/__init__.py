"""Readers, feeds and the loader."""
