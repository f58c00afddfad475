"""Fit the default network's weights with torch, and calibrate it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from scipy.special import expit
from torch.nn import functional

from analytics.dqi.adaptation import fit_correction
from analytics.dqi.codebook import INDICATORS
from analytics.dqi.features import Features, extract_features
from analytics.dqi.labels import Labelled
from analytics.dqi.network import Arrays, Inputs, Network, forward, look_up
from benchmarks.dqi.data import without_context

_TURNS_PER_BATCH = 128
# The teacher learned from turns no longer than this, counting punctuation.
_LONGEST_TAUGHT = 1000
_CALIBRATION_PRIOR = np.array([0.15, 0.3])


@dataclass(frozen=True)
class Recipe:
    terms: int = 60_000
    embedding: int = 24
    sentence: int = 96
    vector: int = 64
    turn: int = 192
    epochs: int = 6
    rate: float = 3e-3
    embedding_rate: float = 1e-2
    weight_decay: float = 0.05
    label_weight: float = 2.0
    """Of a labelled turn against one of the teacher's."""
    sentence_loss: float = 0.3
    context_dropout: float = 0.15


class Batch(NamedTuple):
    inputs: Inputs
    labels: torch.Tensor
    is_labelled: torch.Tensor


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

    def __init__(self, weights: dict[str, torch.Tensor], inputs: Inputs, recipe: Recipe) -> None:
        self._weights, self._recipe = weights, recipe
        self._counts = torch.bincount(inputs.owners)

    def embed(self, terms: sparse.csr_array) -> torch.Tensor:
        embedded: torch.Tensor = _Embed.apply(self._weights["embeddings"], terms)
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

    def highest(self, values: torch.Tensor) -> torch.Tensor:
        return torch.segment_reduce(values, "max", lengths=self._counts, unsafe=True)

    def mean(self, values: torch.Tensor) -> torch.Tensor:
        return torch.segment_reduce(values, "mean", lengths=self._counts, unsafe=True)


def _commonest_terms(batches: Sequence[Features], size: int) -> np.ndarray:
    keys = np.concatenate([features.turn_terms().keys for features in batches])
    distinct, counts = np.unique(keys, return_counts=True)
    return np.sort(distinct[np.argsort(-counts, kind="stable")[:size]])


def make_batches(train: Labelled, teacher: Labelled, recipe: Recipe) -> tuple[np.ndarray, list[Batch]]:
    teacher = teacher.where([reading.words <= _LONGEST_TAUGHT for reading in teacher.readings])
    both = Labelled(train.readings + teacher.readings, np.concatenate([train.labels, teacher.labels]))
    order = np.random.default_rng(0).permutation(len(both.readings))
    groups = np.array_split(order, -(-len(order) // _TURNS_PER_BATCH))
    features = [extract_features(both.take(rows).readings) for rows in groups]
    vocabulary = _commonest_terms(features, recipe.terms)
    batches = []
    for rows, found in zip(groups, features, strict=True):
        inputs = look_up(found, vocabulary)
        inputs = inputs._replace(vectors=inputs.vectors.astype(np.float32))
        tensors = Inputs(*(part if sparse.issparse(part) else torch.from_numpy(part) for part in inputs))
        labels = torch.tensor(both.labels[rows], dtype=torch.float32)
        batches.append(Batch(tensors, labels, torch.from_numpy(rows < len(train.readings))))
    return vocabulary, batches


def _loss(weights: dict[str, torch.Tensor], batch: Batch, recipe: Recipe) -> torch.Tensor:
    """The second term teaches sentences to stand alone for their turn, which is what makes them evidence."""
    kept = torch.rand_like(batch.inputs.has_context) > recipe.context_dropout
    inputs = batch.inputs._replace(has_context=batch.inputs.has_context * kept)
    ops = TorchOperations(weights, inputs, recipe)
    outputs = forward(inputs, ops)
    weight = (1 + (recipe.label_weight - 1) * batch.is_labelled)[:, None]
    of_turns, of_sentences = (
        functional.binary_cross_entropy_with_logits(logits, batch.labels, weight)
        for logits in (outputs.logits, ops.highest(outputs.sentence_logits))
    )
    return of_turns + recipe.sentence_loss * of_sentences


def _export(weights: dict[str, torch.Tensor], vocabulary: np.ndarray) -> Arrays:
    """Uncalibrated."""
    arrays = {name: tensor.detach().numpy().astype(np.float16) for name, tensor in weights.items()}
    embeddings = weights["embeddings"].detach().numpy()
    scale = np.abs(embeddings).max() / 127
    return arrays | {
        "vocabulary": vocabulary,
        "embeddings": (embeddings / scale).round().astype(np.int8),
        "embedding_scale": np.array(scale),
        "calibration": np.stack([np.ones((2, len(INDICATORS))), np.zeros((2, len(INDICATORS)))]),
        "thresholds": np.full((2, len(INDICATORS)), 0.5),
    }


def fit_network(
    vocabulary: np.ndarray, batches: Sequence[Batch], recipe: Recipe, after_epoch: Callable[[Arrays], None]
) -> Arrays:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    weights = {"embeddings": (0.01 * torch.randn(len(vocabulary), recipe.embedding)).requires_grad_()}
    _loss(weights, batches[0], recipe)
    embeddings, *layers = weights.values()
    optimizer = torch.optim.AdamW(
        [{"params": [embeddings], "eps": 1e-5}, {"params": layers}], weight_decay=recipe.weight_decay, fused=True
    )
    steps = recipe.epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [recipe.embedding_rate, recipe.rate], steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(recipe.epochs):
        for index in torch.randperm(len(batches)).tolist():
            optimizer.zero_grad()
            _loss(weights, batches[index], recipe).backward()
            optimizer.step()
            schedule.step()
        after_epoch(_export(weights, vocabulary))
    return _export(weights, vocabulary)


def calibrate(arrays: Arrays, dev: Labelled) -> Arrays:
    """Platt's scaling, held near the identity since dev has as few as 30 turns with an indicator."""
    network = Network(arrays)
    calibration = arrays["calibration"].copy()
    thresholds = np.zeros((2, len(INDICATORS)))
    for has_context, readings in enumerate([without_context(dev.readings), dev.readings]):
        logits = network.run(look_up(extract_features(readings), network.vocabulary)).logits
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
