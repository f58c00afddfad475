"""The default model: a small network that scores each sentence, then the turn in its context.

`forward` is written once, over operations that NumPy supplies here and torch supplies in training.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.features import Features, Terms, find_keys

Arrays = dict[str, np.ndarray]
WINDOW = 3


class Inputs(NamedTuple):
    """Features with their terms looked up in the model's vocabulary."""

    starts: Any
    owners: Any
    lexemes: Any
    """The distinct words, as rows of the lexicon. Its last row stands for unknown ones."""
    bags: sparse.csr_array
    """Sentences by `lexemes`."""
    windows: sparse.csr_array
    """Words by `lexemes` and their place around the word: before it, at it or after it."""
    word_starts: Any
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


def _look_up_words(words: Terms, lexicon: np.ndarray) -> tuple[Any, ...]:
    keys, columns = np.unique(words.keys, return_inverse=True)
    lengths = np.bincount(words.rows)
    ends = lengths.cumsum()
    scales = lengths[words.rows].astype(np.float32) ** -0.5
    bags = sparse.csr_array((scales, columns, np.append(0, ends)), shape=(words.row_count, len(keys)))
    around = np.column_stack([np.roll(columns, 1), columns, np.roll(columns, -1)]) * WINDOW + np.arange(WINDOW)
    within = np.ones(around.shape, np.float32)
    within[ends - lengths, 0] = within[ends - 1, -1] = 0
    rows = np.arange(0, around.size + 1, WINDOW)
    windows = sparse.csr_array((within.ravel(), around.ravel(), rows), shape=(len(columns), WINDOW * len(keys)))
    return find_keys(keys, lexicon), bags, windows, ends - lengths


def look_up(features: Features, vocabulary: np.ndarray, lexicon: np.ndarray) -> Inputs:
    lexemes, bags, windows, word_starts = _look_up_words(features.words, lexicon)
    edges = (features.opening_terms, features.before_terms, features.asker_terms)
    return Inputs(
        starts=features.starts,
        owners=features.owners,
        lexemes=lexemes,
        bags=bags,
        windows=windows,
        word_starts=word_starts,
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
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = weights

    def word_vectors(self, lexemes: Any) -> Any:
        return self._weights["word_vectors"][lexemes]

    def embed(self, terms: sparse.csr_array, table: Any = None) -> Any:
        return terms @ (self._weights["embeddings"] if table is None else table)

    def linear(self, name: str, *parts: Any) -> Any:
        return np.concatenate(parts, axis=1) @ self._weights[f"{name}_weight"] + self._weights[f"{name}_bias"]

    def relu(self, values: Any) -> Any:
        return np.maximum(values, 0)

    def dropout(self, values: Any, rate: float) -> Any:
        return values

    def highest(self, values: Any, starts: Any) -> Any:
        return np.maximum.reduceat(values, starts)

    def mean(self, values: Any, starts: Any) -> Any:
        return np.add.reduceat(values, starts) / np.diff(starts, append=len(values))[:, None]


def forward(inputs: Inputs, ops: Any) -> Outputs:
    known, starts, count = inputs.has_context, inputs.starts, len(inputs.starts)
    lexemes = ops.word_vectors(inputs.lexemes)
    # A convolution over three words, whose products are taken once for each distinct word.
    taps = ops.linear("phrase", lexemes).reshape(WINDOW * len(lexemes), -1)
    phrases = ops.relu(ops.highest(ops.embed(inputs.windows, taps), inputs.word_starts))
    wording = (phrases, ops.embed(inputs.bags, lexemes), ops.embed(inputs.sentence_terms))
    echoes = inputs.echoes * known[inputs.owners]
    sentences = ops.relu(
        ops.linear("sentence", *(ops.dropout(part, 0.3) for part in wording), inputs.sentences, echoes)
    )
    sentence_logits = ops.linear("sentence_output", sentences, inputs.sentences[:, : len(INDICATORS)])
    edges = ops.dropout(ops.embed(inputs.edge_terms), 0.3)
    best = ops.highest(sentence_logits, starts) / 4
    hidden = ops.relu(
        ops.linear(
            "turn",
            *(best, ops.highest(sentences, starts), ops.mean(sentences, starts), inputs.turns, edges[:count]),
            ops.relu(ops.linear("vector", ops.dropout(inputs.vectors, 0.2))),
            *(edges[count : 2 * count] * known, edges[2 * count :] * known, inputs.contexts * known),
        )
    )
    return Outputs(ops.linear("output", ops.dropout(hidden, 0.2), best), sentence_logits, hidden)


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self._vocabulary, self._lexicon = arrays["vocabulary"], arrays["lexicon"]
        self._thresholds = arrays["thresholds"]
        self._calibration = arrays["calibration"]
        # In float64, rounding hides the last bits that matrix products change with the size of a batch.
        self._weights = {name: array.astype(np.float64) for name, array in arrays.items()}
        for table in ("embeddings", "word_vectors"):
            self._weights[table] *= arrays[f"{table}_scale"]

    def run(self, features: Features) -> Outputs:
        """Its logits are calibrated, one way for turns with their context and another for those without."""
        outputs = forward(look_up(features, self._vocabulary, self._lexicon), NumpyOperations(self._weights))
        slopes, intercepts = self._calibration[:, features.has_context.astype(int)]
        return outputs._replace(logits=outputs.logits * slopes + intercepts)

    def thresholds(self, has_context: np.ndarray) -> np.ndarray:
        return np.asarray(self._thresholds[has_context.astype(int)])
