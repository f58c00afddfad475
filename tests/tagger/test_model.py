import itertools
import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from analytics.tagger.decoding import best_spans, decode
from analytics.tagger.labels import LABELS, LABELS_FILE, PACKAGED_WEIGHTS
from analytics.tagger.onnx_backend import OnnxBackend, cached_graph
from analytics.tagger.pieces import PieceEncoder
from analytics.tagger.torch_backend import TorchBackend
from analytics.tagger.weights import WEIGHTS_FILE, load_weights
from schema.errors import HustingsError

SENTENCES = [
    "The government raised taxes on farmers in Ontario last year .",
    "Order !",
    "Saddam Hussein does not pose a threat to the United States , and we should not attack Iraq until the inspectors "
    "whom the United Nations sent have finished their work and told us what they found .",
    "We will phase out coal .",
    "Why ?",
]


@pytest.fixture(scope="module")
def encoded(cache):
    pieces = PieceEncoder(cache)
    return [pieces.encode(sentence.split()) for sentence in SENTENCES]


@pytest.fixture(scope="module")
def reference(encoded):
    """Float32 in torch, one sentence at a time."""
    backend = TorchBackend(None, "cpu", half=False)
    return [backend.score([sentence])[0] for sentence in encoded]


@pytest.mark.parametrize(
    ("open_backend", "tolerance"),
    [
        pytest.param(lambda cache: OnnxBackend(None, False, cache), 1e-3, id="onnx float32"),
        pytest.param(lambda cache: TorchBackend(None, "cpu", half=False), 1e-3, id="padded float32"),
        pytest.param(lambda cache: TorchBackend(None, "cpu", half=True), 0.1, id="padded float16"),
    ],
)
def test_backends_compute_the_same_model(cache, encoded, reference, open_backend, tolerance):
    backend = open_backend(cache)
    for found, wanted in zip(backend.score(encoded), reference, strict=True):
        assert (found.tags, found.heads, found.deps, found.verbs) == (*wanted[:3], wanted.verbs)
        for field in ("names", "roles", "signals", "vector"):
            assert np.allclose(getattr(found, field).ravel(), getattr(wanted, field).ravel(), atol=tolerance), field
    assert [scores.verbs for scores in backend.score([encoded[0]._replace(verbs=v) for v in ([1, 5], [])])] == [
        [1, 5],
        [],
    ]


def test_int8_agrees_with_float32(cache, encoded, reference):
    for found, wanted in zip(decode(OnnxBackend(None, True, cache).score(encoded)), decode(reference), strict=True):
        assert (found.frames, found.names) == (wanted.frames, wanted.names)
        assert np.corrcoef(found.vector, wanted.vector)[0, 1] > 0.98


def test_decoding_finds_the_best_valid_path():
    def valid(path):
        return all(c == 0 or c % 2 or before in (c, c - 1) for before, c in itertools.pairwise((0, *path)))

    def path_of(spans, length):
        path = [0] * length
        for kind, start, end in spans:
            path[start:end] = [2 * kind + 1] + [2 * kind + 2] * (end - start - 1)
        return tuple(path)

    random = np.random.default_rng(0)
    sequences = [random.normal(size=(length, 5)) for length in random.integers(1, 6, size=80)]
    for scores, spans in zip(sequences, best_spans(sequences), strict=True):
        paths = filter(valid, itertools.product(range(5), repeat=len(scores)))
        assert path_of(spans, len(scores)) == max(paths, key=lambda path: scores[range(len(path)), path].sum())


def test_a_graph_cut_short_is_built_again(tmp_path):
    path = cached_graph(None, True, tmp_path)
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    assert cached_graph(None, True, tmp_path).read_bytes() == whole


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"role.bias": None}, "role.bias is missing"),
        ({"extra.weight": np.zeros(3)}, "extra.weight is not part"),
        ({"role.bias": np.zeros(7)}, r"role.bias has shape \(7,\)"),
        ({"dqi.bias": np.full(12, np.nan)}, "finite"),
    ],
)
def test_tensors_that_do_not_fit_are_refused(tmp_path, change, cause):
    tensors = load_weights(None) | change
    save_file({name: tensor for name, tensor in tensors.items() if tensor is not None}, tmp_path / WEIGHTS_FILE)
    shutil.copy(PACKAGED_WEIGHTS / LABELS_FILE, tmp_path)
    with pytest.raises(HustingsError, match=cause):
        load_weights(tmp_path)


def test_folders_that_do_not_fit_are_refused(tmp_path):
    with pytest.raises(HustingsError, match="not a folder that holds"):
        load_weights(tmp_path)
    (tmp_path / WEIGHTS_FILE).write_bytes(b"not weights")
    (tmp_path / LABELS_FILE).write_text(json.dumps(LABELS | {"tags": LABELS["tags"][::-1]}))
    with pytest.raises(HustingsError, match="in their order"):
        load_weights(tmp_path)
    (tmp_path / LABELS_FILE).write_text(json.dumps(LABELS))
    with pytest.raises(HustingsError, match="cannot be read"):
        load_weights(tmp_path)
