import hashlib

import pytest

from analytics.tagger.options import TaggerOptions
from analytics.tagger.tagger import Tagger
from schema.database import copy_rows, reserve_ids


@pytest.fixture(scope="session")
def tagger(cache):
    return Tagger(TaggerOptions(device="cpu"), cache)


@pytest.fixture(scope="session")
def queue():
    """Put texts where the loader would, and return their ids."""

    def add(conn, texts):
        first = reserve_ids(conn, "text_id", len(texts))
        ids = list(range(first, first + len(texts)))
        rows = [(n, n, hashlib.sha256(text.encode()).hexdigest(), text) for n, text in zip(ids, texts, strict=True)]
        copy_rows(conn, "speech_texts", ("text_id", "speech_id", "digest", "text"), rows)
        columns = ("speech_id", "text_id", "source", "source_key", "sitting", "is_chair", "withdrawn")
        copy_rows(conn, "incoming_speeches", columns, [(n, n, "test", str(n), "day", False, False) for n in ids])
        return ids

    return add
