"""The model of `model.py` as an ONNX graph for one sentence.

It is assembled from the weights in ONNX Runtime's fused operators. Exporting it would need torch at first use, and
leave the fusing to pattern matching that changes between releases.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from analytics.tagger import weights as sizes

_FUSED = {"DynamicQuantizeMatMul", "FusedMatMul", "Gelu"}
# Seven bits: without VNNI, sums of full-range products overflow their 16-bit accumulators.
_INT8_LIMIT = 63
_ENCODER_EPSILON = 1e-12
_ROLE_EPSILON = 1e-5


class _Graph:
    def __init__(self, tensors: dict[str, np.ndarray], int8: bool) -> None:
        self.tensors = tensors
        self.int8 = int8
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def weight(self, name: str) -> np.ndarray:
        return self.tensors[f"{name}.weight"].astype(np.float32)

    def bias(self, name: str) -> np.ndarray:
        return self.tensors[f"{name}.bias"].astype(np.float32)

    def ops(self, kind: str, count: int, *inputs: Any, **attributes: Any) -> list[str]:
        """Add an operator with `count` outputs. An input that is not the name of a value becomes a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        outputs = [f"{kind}_{len(self.nodes)}_{number}" for number in range(count)]
        domain = "com.microsoft" if kind in _FUSED else ""
        self.nodes.append(helper.make_node(kind, names, outputs, domain=domain, **attributes))
        return outputs

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def linear(self, x: str, *layers: str) -> str:
        """The named layers side by side, in one product."""
        matrix = np.concatenate([self.weight(layer) for layer in layers]).T
        bias = np.concatenate([self.bias(layer) for layer in layers])
        if not self.int8:
            return self.op("Add", self.op("MatMul", x, matrix), bias)
        scales = np.maximum(np.abs(matrix).max(axis=0), np.float32(1e-12)) / _INT8_LIMIT
        quantised = np.rint(matrix / scales).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, quantised, scales, "", bias)

    def linears(self, x: str, *layers: str) -> list[str]:
        widths = [len(self.bias(layer)) for layer in layers]
        return self.ops("Split", len(layers), self.linear(x, *layers), widths, axis=-1)

    def attend(self, projections: str, heads: int, width: int, bias: str | None = None) -> str:
        """`projections` holds queries, keys and values side by side. On sentences, MultiHeadAttention is slower."""
        by_head = self.op("Transpose", self.op("Reshape", projections, [0, 0, 3 * heads, -1]), perm=[0, 2, 1, 3])
        queries, keys, values = self.ops("Split", 3, by_head, axis=1, num_outputs=3)
        scores = self.op("FusedMatMul", queries, keys, transB=1, alpha=(width // heads) ** -0.5)
        attended = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias) if bias else scores), values)
        return self.op("Reshape", self.op("Transpose", attended, perm=[0, 2, 1, 3]), [0, 0, width])

    def add_and_norm(self, x: str, residual: str, norm: str) -> str:
        # SkipLayerNormalization does the same, several times slower.
        return self.norm(self.op("Add", x, residual), norm, _ENCODER_EPSILON)

    def norm(self, x: str, norm: str, epsilon: float = _ROLE_EPSILON) -> str:
        return self.op("LayerNormalization", x, self.weight(norm), self.bias(norm), epsilon=epsilon)

    def best(self, scores: str) -> str:
        return self.op("ArgMax", scores, axis=-1, keepdims=0)

    def model(self, inputs: Mapping[str, int], outputs: dict[str, str]) -> ModelProto:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(
            self.nodes,
            "tagger",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant_{len(self.constants)}"))
        return self.constants[-1].name


_ENCODER_INPUTS = dict.fromkeys(("pieces", "shapes", "firsts"), TensorProto.INT64)


def encoder_graph(tensors: dict[str, np.ndarray], int8: bool) -> ModelProto:
    """The encoder alone, whose speed is the limit of the tagger's."""
    g = _Graph(tensors, int8)
    return g.model(_ENCODER_INPUTS, dict(zip(("vector", "words"), _encode(g), strict=True)))


def tagger_graph(tensors: dict[str, np.ndarray], int8: bool) -> ModelProto:
    g = _Graph(tensors, int8)
    vector, x = _encode(g)
    tags, names, predicate, child, parent, arc_offset, word, word_gate = g.linears(
        x, "tag", "name", "predicate", "child", "parent", "arc_offset", "word", "word_gate"
    )
    affinity = g.op("Gemm", child, parent, transB=1, alpha=sizes.HEAD_WIDTH**-0.5)
    heads = g.best(g.op("Add", affinity, g.op("GatherElements", arc_offset, "offsets", axis=1)))
    pairs = g.op("Concat", x, g.op("Gather", x, heads), axis=1)
    deps = g.best(g.linear(g.op("Relu", g.linear(pairs, "dep_hidden")), "dep"))

    # Fused operators reject empty tensors, so a sentence without verbs offers its best word, for the caller to drop.
    verb_scores = g.op("Add", g.op("Squeeze", predicate, [1]), "verb_bias")
    threshold = g.op("Min", g.op("ReduceMax", verb_scores), np.float32(1e-30))
    verbs = g.op("Squeeze", g.op("NonZero", g.op("GreaterOrEqual", verb_scores, threshold)), [0])

    outputs = {
        "tags": g.best(tags),
        "heads": heads,
        "deps": deps,
        "names": names,
        "verbs": verbs,
        "threshold": threshold,
        "roles": _score_roles(g, x, word, word_gate, verbs),
        "signals": g.op("Sigmoid", g.op("Gemm", vector, g.weight("dqi"), g.bias("dqi"), transB=1)),
        "vector": vector,
    }
    return g.model(_ENCODER_INPUTS | {"offsets": TensorProto.INT32, "verb_bias": TensorProto.FLOAT}, outputs)


def phrase_graph(tensors: dict[str, np.ndarray], layers: int) -> ModelProto:
    """all-MiniLM-L6-v2 itself, which the tagger descends from: the mean output for each of a batch of equal lengths."""
    g = _Graph(tensors, int8=False)
    places = g.weight("embeddings.position_embeddings") + g.weight("embeddings.token_type_embeddings")[0]
    words = g.op("Gather", g.weight("embeddings.word_embeddings"), "pieces")
    x = g.add_and_norm(words, g.op("Slice", places, [0], g.op("Shape", "pieces", start=1)), "embeddings.LayerNorm")
    for number in range(layers):
        x = _bert_layer(g, x, f"encoder.layer.{number}")
    return g.model({"pieces": TensorProto.INT64}, {"vectors": g.op("ReduceMean", x, [1], keepdims=0)})


def _bert_layer(g: _Graph, x: str, layer: str, kept: str | None = None) -> str:
    projections = g.linear(x, *(f"{layer}.attention.self.{name}" for name in ("query", "key", "value")))
    attended = g.attend(projections, sizes.ATTENTION_HEADS, sizes.WIDTH)
    if kept:
        x, attended = (g.op("Gather", value, kept, axis=1) for value in (x, attended))
    attended = g.linear(attended, f"{layer}.attention.output.dense")
    x = g.add_and_norm(attended, x, f"{layer}.attention.output.LayerNorm")
    hidden = g.op("Gelu", g.linear(x, f"{layer}.intermediate.dense"))
    return g.add_and_norm(g.linear(hidden, f"{layer}.output.dense"), x, f"{layer}.output.LayerNorm")


def _encode(g: _Graph) -> tuple[str, str]:
    """The outputs at [CLS] and at each word's first piece."""
    table = "encoder.embeddings"
    words = g.op("Cast", g.op("Gather", g.tensors[f"{table}.word_embeddings.weight"], "pieces"), to=TensorProto.FLOAT)
    places = g.weight(f"{table}.position_embeddings") + g.weight(f"{table}.token_type_embeddings")[0]
    rest = g.op("Add", g.op("Gather", g.weight("shape"), "shapes"), g.op("Slice", places, [0], g.op("Shape", "pieces")))
    x = g.add_and_norm(g.op("Unsqueeze", words, [0]), g.op("Unsqueeze", rest, [0]), f"{table}.LayerNorm")
    for number in range(sizes.LAYERS):
        # After the last layer, nothing reads the other pieces' outputs.
        kept = g.op("Concat", [0], "firsts", axis=0) if number == sizes.LAYERS - 1 else None
        x = _bert_layer(g, x, f"encoder.encoder.layer.{number}", kept)
    x = g.op("Squeeze", x, [0])
    return g.op("Slice", x, [0], [1]), g.op("Slice", x, [1], [sizes.POSITIONS])


def _score_roles(g: _Graph, x: str, word: str, word_gate: str, verbs: str) -> str:
    """Scores by verb, word and BIO class."""
    verb, verb_gate = g.linears(g.op("Unsqueeze", g.op("Gather", x, verbs), [1]), "verb", "verb_gate")
    distance = g.op("Gather", g.weight("distance"), g.op("Gather", "offsets", verbs))
    y = g.op("Add", g.op("Add", g.op("Add", g.op("Mul", word_gate, verb_gate), word), verb), distance)

    projections = g.linear(g.norm(y, "blocks.0.norm1"), "blocks.0.qkv")
    table = sizes.ROLE_OFFSET_SCALE * g.weight("blocks.0.offset")
    nearness = g.op("Transpose", g.op("Gather", table, "offsets"), perm=[2, 0, 1])
    attended = g.attend(projections, sizes.ROLE_ATTENTION_HEADS, sizes.HEAD_WIDTH, nearness)
    y = g.op("Add", y, g.linear(attended, "blocks.0.out"))
    hidden = g.op("Relu", g.linear(g.norm(y, "blocks.0.norm2"), "blocks.0.up"))
    y = g.op("Add", y, g.linear(hidden, "blocks.0.down"))
    return g.linear(g.norm(y, "norm"), "role")
