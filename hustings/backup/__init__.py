"""A whole workspace in one file: a ZIP of its tables as COPY text, its settings, and any tagger of its own."""
