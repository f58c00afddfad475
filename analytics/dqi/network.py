"""The default model: a small network that scores each sentence, then the turn in its context.

`forward` is written once, over operations that NumPy supplies here and torch supplies in training.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.features import Features

Arrays = dict[str, np.ndarray]


class Inputs(NamedTuple):
    """Features with their terms looked up in the model's vocabulary."""

    starts: Any
    owners: Any
    sentence_terms: sparse.csr_array
    sentences: Any
    echoes: Any
    edge_terms: sparse.csr_array
    """A row for each turn's opening, then for the end of each turn before, then for each asker's."""
    vectors: Any
    turns: Any
    contexts: Any
    has_context: Any


class Outputs(NamedTuple):
    logits: Any
    sentence_logits: Any
    hidden: Any


def look_up(features: Features, vocabulary: np.ndarray) -> Inputs:
    edges = (features.opening_terms, features.before_terms, features.asker_terms)
    return Inputs(
        starts=features.starts,
        owners=features.owners,
        sentence_terms=features.sentence_terms.matrix(vocabulary),
        sentences=features.sentences,
        echoes=features.echoes,
        edge_terms=sparse.vstack([terms.matrix(vocabulary) for terms in edges], format="csr"),
        vectors=features.vectors,
        turns=features.turns,
        contexts=features.contexts,
        has_context=features.has_context[:, None].astype(np.float32),
    )


class NumpyOperations:
    def __init__(self, weights: Mapping[str, np.ndarray], inputs: Inputs) -> None:
        self._weights, self._starts = weights, inputs.starts
        self._counts = np.diff(inputs.starts, append=len(inputs.owners))[:, None]

    def embed(self, terms: sparse.csr_array) -> Any:
        return terms @ self._weights["embeddings"]

    def linear(self, name: str, *parts: Any) -> Any:
        return np.concatenate(parts, axis=1) @ self._weights[f"{name}_weight"] + self._weights[f"{name}_bias"]

    def relu(self, values: Any) -> Any:
        return np.maximum(values, 0)

    def dropout(self, values: Any, rate: float) -> Any:
        return values

    def highest(self, values: Any) -> Any:
        return np.maximum.reduceat(values, self._starts)

    def mean(self, values: Any) -> Any:
        return np.add.reduceat(values, self._starts) / self._counts


def forward(inputs: Inputs, ops: Any) -> Outputs:
    known, count = inputs.has_context, len(inputs.starts)
    words = ops.dropout(ops.embed(inputs.sentence_terms), 0.3)
    sentences = ops.relu(ops.linear("sentence", words, inputs.sentences, inputs.echoes * known[inputs.owners]))
    sentence_logits = ops.linear("sentence_output", sentences, inputs.sentences[:, : len(INDICATORS)])
    edges = ops.dropout(ops.embed(inputs.edge_terms), 0.3)
    best = ops.highest(sentence_logits) / 4
    hidden = ops.relu(
        ops.linear(
            "turn",
            *(best, ops.highest(sentences), ops.mean(sentences), inputs.turns, edges[:count]),
            ops.relu(ops.linear("vector", ops.dropout(inputs.vectors, 0.2))),
            *(edges[count : 2 * count] * known, edges[2 * count :] * known, inputs.contexts * known),
        )
    )
    return Outputs(ops.linear("output", ops.dropout(hidden, 0.2), best), sentence_logits, hidden)


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self.vocabulary = arrays["vocabulary"]
        self._thresholds = arrays["thresholds"]
        self._calibration = arrays["calibration"]
        # In float64, rounding hides the last bits that matrix products change with the size of a batch.
        self._weights = {name: array.astype(np.float64) for name, array in arrays.items()}
        self._weights["embeddings"] *= arrays["embedding_scale"]

    def run(self, inputs: Inputs) -> Outputs:
        """Its logits are calibrated, one way for turns with their context and another for those without."""
        outputs = forward(inputs, NumpyOperations(self._weights, inputs))
        slopes, intercepts = self._calibration[:, inputs.has_context[:, 0].astype(int)]
        return outputs._replace(logits=outputs.logits * slopes + intercepts)

    def thresholds(self, has_context: np.ndarray) -> np.ndarray:
        return np.asarray(self._thresholds[has_context.astype(int)])
