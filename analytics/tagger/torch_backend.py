"""The model on a GPU, in large batches of sentences of like length."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from analytics.tagger.decoding import Scores
from analytics.tagger.model import TaggerModel, batches_by_length, pad
from analytics.tagger.pieces import Encoded

_BATCH_PIECES = 16_000
# Role attention needs memory for each verb and pair of words.
_WORD_PAIRS_AT_ONCE = 2**24
# Not cuDNN's, which compiles a kernel for each new shape.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class TorchBackend:
    pieces_at_once = 128_000

    def __init__(self, weights: Path | None, device: str, half: bool) -> None:
        self._model = TaggerModel.load(weights).to(device)
        self._device = device
        self._half = half

    def score(self, sentences: Sequence[Encoded]) -> list[Scores]:
        scored: dict[int, Scores] = {}
        # Autocast leaves norms and residual sums in float32.
        with torch.inference_mode(), torch.autocast(self._device, torch.float16, self._half), sdpa_kernel(_ATTENTION):
            for batch in batches_by_length(sentences, _BATCH_PIECES):
                scored.update(zip(batch, self._score([sentences[position] for position in batch]), strict=True))
        return [scored[position] for position in range(len(sentences))]

    def _score(self, sentences: list[Encoded]) -> list[Scores]:
        model, batch = self._model, pad(sentences, self._device)
        vector, x = model.encode(batch)
        best_heads = model.head_scores(x, batch).argmax(-1)
        is_verb = (model.predicate(x)[..., 0] > 0) & batch.word_mask
        for row, sentence in enumerate(sentences):
            if sentence.verbs is not None:
                is_verb[row] = False
                is_verb[row, sentence.verbs] = True
        places = is_verb.nonzero()

        role_parts = [
            model.role_scores(x, batch, *part.unbind(1)).float().cpu()
            for part in places.split(_WORD_PAIRS_AT_ONCE // x.shape[1] ** 2)
            if len(part)
        ]
        roles = torch.cat(role_parts).numpy() if role_parts else np.zeros((0, 0, 0), dtype=np.float32)
        labels = torch.stack([model.tag(x).argmax(-1), best_heads, model.dep_scores(x, best_heads).argmax(-1)])
        tags, heads, deps = labels.tolist()
        names, signals, vectors = (
            values.float().cpu().numpy() for values in (model.name(x), model.dqi(vector).float().sigmoid(), vector)
        )
        owners, verbs = places.cpu().numpy().T
        bounds = np.searchsorted(owners, np.arange(len(sentences) + 1)).tolist()

        scores = []
        for row, sentence in enumerate(sentences):
            words, own = slice(len(sentence.firsts)), slice(bounds[row], bounds[row + 1])
            scores.append(
                Scores(
                    tags=tags[row][words],
                    heads=heads[row][words],
                    deps=deps[row][words],
                    names=names[row, words],
                    verbs=verbs[own].tolist(),
                    roles=roles[own, words],
                    signals=signals[row],
                    vector=vectors[row].copy(),  # a remembered sentence must not keep its whole batch alive
                )
            )
        return scores
