"""Fit the default network's weights with torch, and calibrate it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from scipy.special import expit
from torch.nn import functional

from analytics.dqi.adaptation import fit_correction
from analytics.dqi.codebook import INDICATORS
from analytics.dqi.features import Features, extract_features, word_key
from analytics.dqi.labels import Labelled
from analytics.dqi.network import WINDOW, Arrays, Inputs, Network, forward, look_up
from analytics.tagger.pieces import PieceEncoder
from analytics.tagger.weights import load_weights
from benchmarks.dqi.data import without_context

_TURNS_PER_BATCH = 128
# The teacher learned from turns no longer than this, counting punctuation.
_LONGEST_TAUGHT = 1000
_CALIBRATION_PRIOR = np.array([0.15, 0.3])


@dataclass(frozen=True)
class Recipe:
    terms: int = 40_000
    words: int = 20_000
    word: int = 64
    phrase: int = WINDOW * 64
    embedding: int = 24
    sentence: int = 96
    vector: int = 64
    turn: int = 192
    epochs: int = 5
    rate: float = 3e-3
    embedding_rate: float = 1e-3
    projection_rate: float = 1e-2
    weight_decay: float = 0.2
    sentence_loss: float = 0.3
    context_dropout: float = 0.15


class Batch(NamedTuple):
    inputs: Inputs
    labels: torch.Tensor


class TrainingSet(NamedTuple):
    vocabulary: np.ndarray
    lexicon: np.ndarray
    tagger_vectors: torch.Tensor
    """The tagger's embedding of each word in the lexicon. The network learns which directions of them to keep."""
    batches: list[Batch]


class _Embed(torch.autograd.Function):
    """SciPy's sparse products are several times faster than torch's embedding bags, backwards."""

    @staticmethod
    def forward(ctx: Any, table: torch.Tensor, terms: sparse.csr_array) -> torch.Tensor:
        ctx.terms = terms
        return torch.from_numpy(terms @ table.detach().numpy())

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return torch.from_numpy(ctx.terms.T @ gradients[0].numpy()), None


class TorchOperations:
    """Creates each layer's weights when it is first used."""

    def __init__(self, weights: dict[str, torch.Tensor], tagger_vectors: torch.Tensor, recipe: Recipe) -> None:
        self._weights, self._tagger_vectors, self._recipe = weights, tagger_vectors, recipe

    def word_vectors(self, lexemes: torch.Tensor) -> torch.Tensor:
        return self._tagger_vectors[lexemes] @ self._weights["projection"]

    def embed(self, terms: sparse.csr_array, table: torch.Tensor | None = None) -> torch.Tensor:
        embedded: torch.Tensor = _Embed.apply(self._weights["embeddings"] if table is None else table, terms)
        return embedded

    def linear(self, name: str, *parts: torch.Tensor) -> torch.Tensor:
        values = torch.cat(parts, dim=1)
        if f"{name}_weight" not in self._weights:
            size = len(INDICATORS) if name.endswith("output") else getattr(self._recipe, name)
            weight = torch.randn(values.shape[1], size) * (3 * values.shape[1]) ** -0.5
            if name.endswith("output"):  # start from the tagger's own signals, which come last
                weight[-size:] += 3 * torch.eye(size)
            self._weights[f"{name}_weight"] = weight.requires_grad_()
            self._weights[f"{name}_bias"] = torch.zeros(size, requires_grad=True)
        return torch.addmm(self._weights[f"{name}_bias"], values, self._weights[f"{name}_weight"])

    def relu(self, values: torch.Tensor) -> torch.Tensor:
        return values.relu()

    def dropout(self, values: torch.Tensor, rate: float) -> torch.Tensor:
        return values * (torch.rand_like(values) > rate) / (1 - rate)

    def highest(self, values: torch.Tensor, starts: torch.Tensor) -> torch.Tensor:
        return torch.segment_reduce(values, "max", lengths=starts.diff(append=torch.tensor([len(values)])), unsafe=True)

    def mean(self, values: torch.Tensor, starts: torch.Tensor) -> torch.Tensor:
        return torch.segment_reduce(
            values, "mean", lengths=starts.diff(append=torch.tensor([len(values)])), unsafe=True
        )


def _commonest_terms(batches: Sequence[Features], size: int) -> np.ndarray:
    keys = np.concatenate([features.turn_terms().keys for features in batches])
    distinct, counts = np.unique(keys, return_counts=True)
    return np.sort(distinct[np.argsort(-counts, kind="stable")[:size]])


def _lexicon(turns: Labelled, size: int, cache: Path) -> tuple[np.ndarray, torch.Tensor]:
    counts: Counter[str] = Counter()
    for reading in turns.readings:
        counts.update(" ".join([sentence.lemmas for sentence in reading.sentences]).lower().split(" "))
    words = dict(sorted({word_key(word): word for word, _ in counts.most_common(size)}.items()))
    table, pieces = load_weights(None)["encoder.embeddings.word_embeddings.weight"], PieceEncoder(cache)
    vectors = np.array([table[list(pieces.split(word).ids)].astype(np.float32).mean(axis=0) for word in words.values()])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.array(list(words), np.uint32), functional.pad(torch.from_numpy(vectors), (0, 0, 0, 1))


def prepare(train: Labelled, teacher: Labelled, recipe: Recipe, cache: Path) -> TrainingSet:
    teacher = teacher.where([reading.words <= _LONGEST_TAUGHT for reading in teacher.readings])
    both = Labelled(train.readings + teacher.readings, np.concatenate([train.labels, teacher.labels]))
    order = np.random.default_rng(0).permutation(len(both.readings))
    groups = np.array_split(order, -(-len(order) // _TURNS_PER_BATCH))
    features = [extract_features(both.take(rows).readings) for rows in groups]
    vocabulary = _commonest_terms(features, recipe.terms)
    lexicon, tagger_vectors = _lexicon(both, recipe.words, cache)
    batches = []
    for rows, found in zip(groups, features, strict=True):
        inputs = look_up(found, vocabulary, lexicon)
        inputs = inputs._replace(vectors=inputs.vectors.astype(np.float32))
        tensors = Inputs(*(part if sparse.issparse(part) else torch.from_numpy(part) for part in inputs))
        labels = torch.tensor(both.labels[rows], dtype=torch.float32)
        batches.append(Batch(tensors, labels))
    return TrainingSet(vocabulary, lexicon, tagger_vectors, batches)


def _loss(ops: TorchOperations, batch: Batch, recipe: Recipe) -> torch.Tensor:
    """The second term teaches sentences to stand alone for their turn, which is what makes them evidence."""
    kept = torch.rand_like(batch.inputs.has_context) > recipe.context_dropout
    inputs = batch.inputs._replace(has_context=batch.inputs.has_context * kept)
    outputs = forward(inputs, ops)
    of_turns, of_sentences = (
        functional.binary_cross_entropy_with_logits(logits, batch.labels)
        for logits in (outputs.logits, ops.highest(outputs.sentence_logits, inputs.starts))
    )
    return of_turns + recipe.sentence_loss * of_sentences


def _export(weights: dict[str, torch.Tensor], training: TrainingSet) -> Arrays:
    """Uncalibrated."""
    arrays = {name: tensor.detach().numpy().astype(np.float16) for name, tensor in weights.items()}
    del arrays["projection"]
    tables = {"embeddings": weights["embeddings"], "word_vectors": training.tagger_vectors @ weights["projection"]}
    for name, table in tables.items():
        scale = table.detach().abs().max() / 127
        arrays[name], arrays[f"{name}_scale"] = (table / scale).round().to(torch.int8).numpy(), scale.numpy()
    return arrays | {
        "vocabulary": training.vocabulary,
        "lexicon": training.lexicon,
        "calibration": np.stack([np.ones((2, len(INDICATORS))), np.zeros((2, len(INDICATORS)))]),
        "thresholds": np.full((2, len(INDICATORS)), 0.5),
    }


def fit_network(training: TrainingSet, recipe: Recipe, after_epoch: Callable[[Arrays], None]) -> Arrays:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    batches = training.batches
    principal = torch.linalg.svd(training.tagger_vectors, full_matrices=False).Vh[: recipe.word]
    weights = {
        "embeddings": (0.01 * torch.randn(len(training.vocabulary), recipe.embedding)).requires_grad_(),
        "projection": (6 * principal.T).contiguous().requires_grad_(),
    }
    ops = TorchOperations(weights, training.tagger_vectors, recipe)
    _loss(ops, batches[0], recipe)
    embeddings, projection, *layers = weights.values()
    groups = [{"params": [embeddings], "eps": 1e-5}, {"params": [projection], "weight_decay": 0}, {"params": layers}]
    optimizer = torch.optim.AdamW(groups, weight_decay=recipe.weight_decay, fused=True)
    steps = recipe.epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [recipe.embedding_rate, recipe.projection_rate, recipe.rate],
        steps,
        pct_start=0.1,
        anneal_strategy="linear",
    )
    for _ in range(recipe.epochs):
        for index in torch.randperm(len(batches)).tolist():
            optimizer.zero_grad()
            _loss(ops, batches[index], recipe).backward()
            optimizer.step()
            schedule.step()
        after_epoch(_export(weights, training))
    return _export(weights, training)


def calibrate(arrays: Arrays, dev: Labelled) -> Arrays:
    """Platt's scaling, held near the identity since dev has as few as 30 turns with an indicator."""
    network = Network(arrays)
    calibration = arrays["calibration"].copy()
    thresholds = np.zeros((2, len(INDICATORS)))
    for has_context, readings in enumerate([without_context(dev.readings), dev.readings]):
        logits = network.run(extract_features(readings)).logits
        for index, (logit, labels) in enumerate(zip(logits.T, dev.labels.T, strict=True)):
            design = np.column_stack([logit, np.ones(len(logit))]) * _CALIBRATION_PRIOR
            correction = fit_correction(design, logit, labels)
            calibration[:, has_context, index] += correction * _CALIBRATION_PRIOR
            thresholds[has_context, index] = _best_threshold(expit(logit + design @ correction))
    return arrays | {"calibration": calibration, "thresholds": thresholds}


def _best_threshold(probabilities: np.ndarray) -> float:
    """Half the best F1 that the probabilities promise, which is where calibrated ones reach it.

    A search for the best F1 on the labels themselves would follow the noise in a few dozen cases.
    """
    ranked = np.sort(probabilities)[::-1]
    return round(float(np.max(ranked.cumsum() / (np.arange(1, len(ranked) + 1) + ranked.sum()))), 2)
