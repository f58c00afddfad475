"""Phrase vectors from all-MiniLM-L6-v2, each computed once and stored."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from analytics.entities.usage import Usage
from analytics.hub import MINILM_TOKENIZER, fetch, minilm_file
from schema.database import Connection, copy_rows
from schema.progress import Progress, no_progress

WIDTH = 384
_WEIGHTS = minilm_file("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db")
_CONFIG = minilm_file("config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41")
_MOST_PIECES = 32
_BATCH = 256
_SIF_SMOOTHING = 1e-3


class Embedder:
    def __init__(self, conn: Connection, cache: Path, progress: Progress = no_progress) -> None:
        self._conn = conn
        self._cache = cache
        self._progress = progress

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        # Fetched even with nothing to embed, so that a small first run leaves Hustings able to work offline.
        folder = fetch(_WEIGHTS, self._cache).parent
        fetch(_CONFIG, self._cache)
        query = "SELECT phrase, vector FROM phrase_vectors WHERE phrase = ANY(%s)"
        stored = dict(self._conn.execute(query, (list(set(texts)),), binary=True, prepare=False).fetchall())
        if missing := sorted(set(texts) - stored.keys()):
            computed = self._compute(missing, folder)
            copy_rows(self._conn, "phrase_vectors", ("phrase", "vector"), computed.items())
            stored |= computed
        packed = b"".join(stored[text] for text in texts)
        return np.frombuffer(packed, "<f2").reshape(len(texts), WIDTH).astype(np.float32)

    def _compute(self, texts: list[str], folder: Path) -> dict[str, bytes]:
        import torch
        from tokenizers import Tokenizer
        from transformers import BertModel, logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        model = BertModel.from_pretrained(folder, add_pooling_layer=False, local_files_only=True)
        tokenizer = Tokenizer.from_file(str(fetch(MINILM_TOKENIZER, self._cache)))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_PIECES)
        by_length = defaultdict(list)
        for text, encoding in zip(texts, tokenizer.encode_batch_fast(texts), strict=True):
            by_length[len(encoding.ids)].append((text, encoding.ids))
        vectors: dict[str, bytes] = {}
        for group in by_length.values():
            for first in range(0, len(group), _BATCH):
                batch, pieces = zip(*group[first : first + _BATCH], strict=True)
                with torch.inference_mode():
                    pooled = torch.nn.functional.normalize(model(torch.tensor(pieces)).last_hidden_state.mean(dim=1))
                vectors.update(zip(batch, (row.tobytes() for row in pooled.numpy().astype("<f2")), strict=True))
                self._progress("Embedding phrases", len(vectors), len(texts))
        return vectors

    def embed_by_frequency(self, usages: Sequence[Usage]) -> np.ndarray:
        """Smooth inverse frequency, as in the Relatio paper: a mean of word vectors in which common words count less."""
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
