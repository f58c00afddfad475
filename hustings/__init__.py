"""The command line, settings and private servers."""
