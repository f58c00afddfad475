"""A model as it is stored and run: the default network, alone or with what a user's labels added to it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from analytics.dqi.adaptation import Adapter
from analytics.dqi.codebook import INDICATORS
from analytics.dqi.features import extract_features
from analytics.dqi.network import Arrays, Network
from analytics.dqi.paper import Forest, forest_votes
from analytics.dqi.reading import Reading
from analytics.dqi.vocabularies import RULES

DEFAULT_FILE = Path(__file__).with_name("default.npz")
_DECIMALS = 4
_NEED_ANOTHER_SPEAKER = [INDICATORS.index("interruption"), INDICATORS.index("response")]
_SENTENCES_AT_ONCE = 2000
_TURNS_AT_ONCE = 500


class Predictions(NamedTuple):
    """A row for each turn and a column for each indicator."""

    probabilities: np.ndarray
    values: np.ndarray
    best_sentences: np.ndarray
    """The position in the turn of the sentence that most supports the indicator."""


@dataclass(frozen=True)
class Model:
    """A user's model keeps its own copy of the network, so that a new default never changes what it predicts."""

    network_arrays: Arrays
    adapter: Adapter | None = None
    forests: dict[str, Forest] = field(default_factory=dict)
    uses_rules: bool = False

    @cached_property
    def network(self) -> Network:
        return Network(self.network_arrays)

    def predict(self, readings: Sequence[Reading]) -> Predictions:
        parts, start, sentences = [], 0, 0
        for end, reading in enumerate(readings, 1):
            sentences += len(reading.sentences)
            if sentences >= _SENTENCES_AT_ONCE or end - start >= _TURNS_AT_ONCE or end == len(readings):
                parts.append(self._predict(readings[start:end]))
                start, sentences = end, 0
        if not parts:
            return Predictions(*(np.zeros((0, len(INDICATORS)), kind) for kind in (float, bool, int)))
        return Predictions(*map(np.concatenate, zip(*parts, strict=True)))

    def _predict(self, readings: Sequence[Reading]) -> Predictions:
        features = extract_features(readings)
        outputs = self.network.run(features)
        logits = self.adapter.correct(outputs, features.turn_terms()) if self.adapter else outputs.logits
        probabilities = expit(logits).round(_DECIMALS)
        probabilities[np.ix_([reading.turn.continues_monologue for reading in readings], _NEED_ANOTHER_SPEAKER)] = 0
        values = probabilities >= self.network.thresholds(features.has_context)
        support = outputs.sentence_logits.round(_DECIMALS)

        for indicator, votes in forest_votes(self.forests, readings).items():
            index = INDICATORS.index(indicator)
            probabilities[:, index], values[:, index] = votes.round(_DECIMALS), votes > 0.5
        for indicator, rule in RULES.items() if self.uses_rules else ():
            index = INDICATORS.index(indicator)
            meets = np.array([rule(sentence.text) for reading in readings for sentence in reading.sentences])
            probabilities[:, index] = values[:, index] = np.logical_or.reduceat(meets, features.starts)
            support[~meets, index] = -np.inf

        is_best = support == np.maximum.reduceat(support, features.starts)[features.owners]
        rows = np.where(is_best, np.arange(len(support))[:, None], len(support))
        best = np.minimum.reduceat(rows, features.starts) - features.starts[:, None]
        best[:, INDICATORS.index("interruption")] = 0  # by definition, it is how a turn begins
        return Predictions(probabilities, values, best)

    def to_bytes(self) -> bytes:
        parts = {"network": self.network_arrays} | {name: forest._asdict() for name, forest in self.forests.items()}
        if self.adapter:
            parts["adapter"] = self.adapter._asdict()
        if self.uses_rules:
            parts["rules"] = {"indicators": np.array(list(RULES))}
        file = io.BytesIO()
        arrays = {f"{part}.{name}": array for part, named in parts.items() for name, array in named.items()}
        np.savez_compressed(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Model:
        parts: dict[str, Arrays] = {}
        with np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
            for key, array in arrays.items():
                part, _, name = key.partition(".")
                parts.setdefault(part, {})[name] = array
        return cls(
            parts["network"],
            Adapter(**parts["adapter"]) if "adapter" in parts else None,
            {indicator: Forest(**parts[indicator]) for indicator in INDICATORS if indicator in parts},
            "rules" in parts,
        )


@cache
def default_model() -> Model:
    return Model.from_bytes(DEFAULT_FILE.read_bytes())
