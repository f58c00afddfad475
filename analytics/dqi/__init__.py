"""Discourse quality."""
