"""The model on a CPU, through ONNX Runtime."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from filelock import FileLock

from analytics.hub import file_sha256
from analytics.tagger.decoding import Scores
from analytics.tagger.pieces import Encoded
from analytics.tagger.weights import load_weights, offset_table, weights_file

_offsets = cache(lambda words: offset_table(words).astype(np.int32))


def open_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    """One thread: a process for each core is faster than threads within a sentence."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it plans for repeated shapes, and sentences differ
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def cached_graph(weights: Path | None, int8: bool, cache: Path) -> Path:
    """The ONNX file for these weights, built if it is missing or damaged. Its name is its checksum."""
    builder = Path(__file__).with_name("graph.py")
    recipe = f"{file_sha256(weights_file(weights))} {file_sha256(builder)} {int8}"
    folder = cache / "tagger" / hashlib.sha256(recipe.encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    if path := _intact_graph(folder):
        return path
    with FileLock(folder / "lock"):
        if path := _intact_graph(folder):
            return path
        from analytics.tagger.graph import tagger_graph

        graph = tagger_graph(load_weights(weights), int8).SerializeToString()
        path = folder / f"{hashlib.sha256(graph).hexdigest()}.onnx"
        path.write_bytes(graph)
        return path


def _intact_graph(folder: Path) -> Path | None:
    return next((path for path in folder.glob("*.onnx") if file_sha256(path) == path.stem), None)


def encoder_inputs(sentence: Encoded) -> dict[str, np.ndarray]:
    return {
        "pieces": np.array(sentence.pieces, dtype=np.int64),
        "shapes": np.array(sentence.shapes, dtype=np.int64),
        "firsts": np.array(sentence.firsts, dtype=np.int64),
    }


class OnnxBackend:
    """One sentence a call: int8 takes its scale from all of a call's input, so neighbours would change a result."""

    pieces_at_once = 8_000

    def __init__(self, weights: Path | None, int8: bool, cache: Path) -> None:
        self._session = open_session(cached_graph(weights, int8, cache))

    def score(self, sentences: Sequence[Encoded]) -> list[Scores]:
        return [self._score(sentence) for sentence in sentences]

    def _score(self, sentence: Encoded) -> Scores:
        verb_bias = np.zeros(len(sentence.firsts), dtype=np.float32)
        if sentence.verbs is not None:
            verb_bias -= 1e4
            verb_bias[sentence.verbs] = 1e4
        inputs = encoder_inputs(sentence) | {"offsets": _offsets(len(sentence.firsts)), "verb_bias": verb_bias}
        tags, heads, deps, names, verbs, threshold, roles, signals, vector = self._session.run(None, inputs)
        if threshold[0] <= 0:
            verbs, roles = verbs[:0], roles[:0]
        return Scores(tags.tolist(), heads.tolist(), deps.tolist(), names, verbs.tolist(), roles, signals[0], vector[0])
