"""Phrase vectors from all-MiniLM-L6-v2, each computed once and stored."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from analytics.entities.usage import Usage
from analytics.hub import MINILM_TOKENIZER, MINILM_WEIGHTS, fetch
from analytics.parallel import usable_cores
from schema.database import Connection, copy_rows
from schema.progress import Progress, no_progress

WIDTH = 384
_LAYERS = 6
_MOST_PIECES = 32
_BATCH = 64
_SIF_SMOOTHING = 1e-3


@lru_cache(maxsize=1)
def _load_model(cache: Path) -> tuple[Any, Any]:
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    from analytics.tagger.graph import phrase_graph
    from analytics.tagger.onnx_backend import open_session

    tokenizer = Tokenizer.from_file(str(fetch(MINILM_TOKENIZER, cache)))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    graph = phrase_graph(load_file(fetch(MINILM_WEIGHTS, cache)), _LAYERS)
    return tokenizer, open_session(graph.SerializeToString())


class Embedder:
    def __init__(self, conn: Connection, cache: Path, progress: Progress = no_progress) -> None:
        self._conn = conn
        self._cache = cache
        self._progress = progress
        # Fetched even if there is nothing to embed, so that a small first run leaves Hustings able to work offline.
        fetch(MINILM_WEIGHTS, cache)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        query = "SELECT phrase, vector FROM phrase_vectors WHERE phrase = ANY(%s)"
        stored: dict[str, bytes] = dict(
            self._conn.execute(query, (list(set(texts)),), binary=True, prepare=False).fetchall()
        )
        if missing := sorted(set(texts) - stored.keys()):
            computed = self._compute(missing)
            copy_rows(self._conn, "phrase_vectors", ("phrase", "vector"), computed.items())
            stored |= computed
        packed = b"".join(stored[text] for text in texts)
        return np.frombuffer(packed, "<f2").reshape(len(texts), WIDTH).astype(np.float32)

    def _compute(self, texts: list[str]) -> dict[str, bytes]:
        tokenizer, session = _load_model(self._cache)
        by_length = defaultdict(list)
        for text in texts:
            pieces = tokenizer.encode(text).ids
            by_length[len(pieces)].append((text, pieces))
        batches = [
            group[first : first + _BATCH] for group in by_length.values() for first in range(0, len(group), _BATCH)
        ]

        def run(batch: list[tuple[str, list[int]]]) -> np.ndarray:
            [means] = session.run(None, {"pieces": np.array([pieces for _, pieces in batch], dtype=np.int64)})
            return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), "<f2")

        vectors: dict[str, bytes] = {}
        threads = ThreadPoolExecutor(usable_cores())
        try:
            for batch, rows in zip(batches, threads.map(run, batches), strict=True):
                vectors.update((text, row.tobytes()) for (text, _), row in zip(batch, rows, strict=True))
                self._progress("Embedding phrases", len(vectors), len(texts))
        finally:
            threads.shutdown(cancel_futures=True)
        return vectors

    def embed_by_frequency(self, usages: Sequence[Usage]) -> np.ndarray:
        """The Relatio paper's encoder: a mean of word vectors in which common words count less."""
        from scipy.sparse import csr_array
        from sklearn.preprocessing import normalize

        counts: Counter[str] = Counter()
        for usage in usages:
            counts.update(dict.fromkeys(usage.phrase.split(), usage.mentions))
        total = counts.total()
        columns = {word: column for column, word in enumerate(counts)}
        cells = [
            (row, columns[word], _SIF_SMOOTHING / (_SIF_SMOOTHING + counts[word] / total))
            for row, usage in enumerate(usages)
            for word in usage.phrase.split()
        ]
        rows, word_columns, weights = zip(*cells, strict=True)
        vectors: np.ndarray = normalize(
            csr_array((weights, (rows, word_columns)), dtype=np.float32) @ self.embed(list(columns))
        )
        return vectors
