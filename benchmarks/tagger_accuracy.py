"""How right the tagger is: python benchmarks/tagger_accuracy.py DATA

DATA holds srl/test.jsonl.gz, and tagger/expected.jsonl with the float32 outputs of the code that trained the weights.
"""

import gzip
import json
import sys
from pathlib import Path

import click
import numpy as np

from analytics.tagger.backends import Backend, uses_cuda
from analytics.tagger.evaluation import evaluate
from analytics.tagger.examples import Example, read_examples
from analytics.tagger.lemmas import Lemmatizer
from analytics.tagger.onnx_backend import OnnxBackend
from analytics.tagger.options import TaggerOptions
from analytics.tagger.pieces import PieceEncoder
from analytics.tagger.torch_backend import TorchBackend
from hustings.output import print_rows
from hustings.progress import show_progress
from hustings.settings import load_settings


def matches(name: str, backend: Backend, expected: list[Example]) -> bool:
    lowest = min(score.percent for score in evaluate(backend, expected))
    signals = np.array([scores.signals for scores in backend.score([example.encoded for example in expected])])
    error = np.abs(signals - np.array([example.labels.dqi for example in expected])).max()
    print(f"{name}: lowest agreement with expected.jsonl {lowest}%, largest error in a signal {error:.4f}")
    return lowest == 100 and error < 0.001


def print_lemma_accuracy(path: Path) -> None:
    lemmatizer = Lemmatizer()
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        words = [word for s in map(json.loads, lines) for word in zip(s["words"], s["tags"], s["lemmas"], strict=True)]
    for kind, prefix in (("verbs", "VB"), ("plural nouns", "NNS")):
        right = [lemmatizer.lemma(word, tag) == lemma.lower() for word, tag, lemma in words if tag.startswith(prefix)]
        print(f"Lemmas of {len(right)} {kind}, given their tags: {100 * np.mean(right):.1f}%")


@click.command(help=__doc__)
@click.argument("data", envvar="HUSTINGS_DATA", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    cache, test_file = load_settings().cache, data / "srl" / "test.jsonl.gz"
    pieces = PieceEncoder(cache)
    device = "cuda" if uses_cuda(TaggerOptions()) else "cpu"
    print(f"Torch runs on: {device}")
    backends: dict[str, Backend] = {
        "onnx float32": OnnxBackend(None, False, cache),
        "torch float32": TorchBackend(None, device, half=False),
        "onnx int8": OnnxBackend(None, True, cache),
        "torch float16": TorchBackend(None, device, half=True),
    }
    expected = read_examples([data / "tagger" / "expected.jsonl"], pieces)
    exact = {name: matches(name, backend, expected) for name, backend in backends.items()}

    test = read_examples([test_file], pieces)
    with show_progress() as progress:
        scores = [evaluate(backend, test, progress) for backend in backends.values()]
    rows = [(row[0].measure, *(score.percent for score in row)) for row in zip(*scores, strict=True)]
    print_rows(["measure", *backends], rows)
    print_lemma_accuracy(test_file)
    if not (exact["onnx float32"] and exact["torch float32"]):
        sys.exit("Float32 does not match expected.jsonl.")


if __name__ == "__main__":
    main()
