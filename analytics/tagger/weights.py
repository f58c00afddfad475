"""The tagger's dimensions, and a folder of weights checked against them."""

import json
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from analytics.tagger.labels import LABELS, LABELS_FILE, PACKAGED_WEIGHTS
from schema.errors import HustingsError

WEIGHTS_FILE = "tagger.safetensors"

VOCABULARY = 30522
POSITIONS = 512
SHAPES = 5
LAYERS = 4
WIDTH = 384
ATTENTION_HEADS = 12
FEED_FORWARD = 1536
HEAD_WIDTH = 192
ROLE_ATTENTION_HEADS = 4
ROLE_OFFSET_SCALE = 4
MAX_OFFSET = 24
OFFSETS = 2 * MAX_OFFSET + 1


def offset_table(words: int) -> np.ndarray:
    """For each pair of words, the clamped distance from the first to the second, as an index."""
    positions = np.arange(words, dtype=np.int64)
    return np.clip(positions[None, :] - positions[:, None], -MAX_OFFSET, MAX_OFFSET) + MAX_OFFSET


def weights_file(folder: Path | None) -> Path:
    path = (folder or PACKAGED_WEIGHTS) / WEIGHTS_FILE
    if not path.is_file():
        raise _refusal(path.parent, f"it is not a folder that holds {WEIGHTS_FILE}")
    try:
        labels = json.loads(path.with_name(LABELS_FILE).read_bytes())
    except (OSError, ValueError) as error:
        raise _refusal(path.parent, f"{LABELS_FILE} cannot be read ({error})") from error
    if labels != LABELS:
        raise _refusal(path.parent, f"{LABELS_FILE} does not list the classes that Hustings uses, in their order")
    return path


def load_weights(folder: Path | None) -> dict[str, np.ndarray]:
    path = weights_file(folder)
    try:
        tensors = load_file(path)
    except (SafetensorError, OSError, TypeError) as error:
        raise _refusal(path.parent, f"{WEIGHTS_FILE} cannot be read ({error})") from error
    expected = _tensor_shapes()
    for name in sorted(expected.keys() | tensors.keys()):
        if name not in tensors:
            raise _refusal(path.parent, f"the tensor {name} is missing")
        if name not in expected:
            raise _refusal(path.parent, f"the tensor {name} is not part of the model")
        if tensors[name].shape != expected[name]:
            raise _refusal(path.parent, f"the tensor {name} has shape {tensors[name].shape}, not {expected[name]}")
        if tensors[name].dtype.kind != "f" or not np.isfinite(tensors[name]).all():
            raise _refusal(path.parent, f"the tensor {name} does not hold finite floating-point numbers")
    return tensors


def _refusal(folder: Path, cause: str) -> HustingsError:
    return HustingsError(
        f"The tagger's weights in {folder} cannot be used: {cause}. "
        "Name a folder written by `hustings tagger train`, or remove the setting to use the packaged weights."
    )


def _tensor_shapes() -> dict[str, tuple[int, ...]]:
    tables = {
        "encoder.embeddings.word_embeddings": (VOCABULARY, WIDTH),
        "encoder.embeddings.position_embeddings": (POSITIONS, WIDTH),
        "encoder.embeddings.token_type_embeddings": (2, WIDTH),
        "shape": (SHAPES, WIDTH),
        "distance": (OFFSETS, HEAD_WIDTH),
        "blocks.0.offset": (OFFSETS, ROLE_ATTENTION_HEADS),
    }
    with_bias: dict[str, tuple[int, ...]] = {
        "encoder.embeddings.LayerNorm": (WIDTH,),
        "tag": (len(LABELS["tags"]), WIDTH),
        "name": (len(LABELS["names"]), WIDTH),
        "dqi": (len(LABELS["dqi"]), WIDTH),
        "predicate": (1, WIDTH),
        "arc_offset": (OFFSETS, WIDTH),
        "dep_hidden": (HEAD_WIDTH, 2 * WIDTH),
        "dep": (len(LABELS["deps"]), HEAD_WIDTH),
        "role": (len(LABELS["roles"]), HEAD_WIDTH),
        "blocks.0.qkv": (3 * HEAD_WIDTH, HEAD_WIDTH),
        "blocks.0.out": (HEAD_WIDTH, HEAD_WIDTH),
        "blocks.0.up": (2 * HEAD_WIDTH, HEAD_WIDTH),
        "blocks.0.down": (HEAD_WIDTH, 2 * HEAD_WIDTH),
        **dict.fromkeys(("child", "parent", "word", "verb", "word_gate", "verb_gate"), (HEAD_WIDTH, WIDTH)),
        **dict.fromkeys(("norm", "blocks.0.norm1", "blocks.0.norm2"), (HEAD_WIDTH,)),
    }
    for number in range(LAYERS):
        layer = f"encoder.encoder.layer.{number}"
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            with_bias[f"{layer}.attention.{name}"] = (WIDTH, WIDTH)
        with_bias[f"{layer}.intermediate.dense"] = (FEED_FORWARD, WIDTH)
        with_bias[f"{layer}.output.dense"] = (WIDTH, FEED_FORWARD)
        with_bias[f"{layer}.attention.output.LayerNorm"] = with_bias[f"{layer}.output.LayerNorm"] = (WIDTH,)
    weights = {f"{name}.weight": shape for name, shape in (tables | with_bias).items()}
    return weights | {f"{name}.bias": shape[:1] for name, shape in with_bias.items()}
