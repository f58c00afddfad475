"""The rates of single models, in sentences a second on one core, on a sample of the speeches' sentences."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from analytics.tagger.graph import encoder_graph
from analytics.tagger.onnx_backend import encoder_inputs, open_session
from analytics.tagger.pieces import PieceEncoder
from analytics.tagger.sentence import TaggedSentence
from analytics.tagger.weights import load_weights

JOBS = Path(__file__).with_name("jobs")
_BERT = "google-bert/bert-base-uncased"
_BERT_SENTENCES = 20


def encoder_rate(sentences: Sequence[TaggedSentence], cache: Path) -> float:
    pieces, session = PieceEncoder(cache), open_session(encoder_graph(load_weights(None), True).SerializeToString())
    inputs = [encoder_inputs(pieces.encode(sentence.words)) for sentence in sentences]
    started = time.perf_counter()
    for each in inputs:
        session.run(None, each)
    return len(sentences) / (time.perf_counter() - started)


def bert_rate(sentences: Sequence[TaggedSentence]) -> float:
    """The cost of the Relatio paper's labeller: BERT-base reads a sentence once for each of its verbs."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    model, tokenizer = AutoModel.from_pretrained(_BERT), AutoTokenizer.from_pretrained(_BERT)
    some = sentences[:_BERT_SENTENCES]
    started = time.perf_counter()
    with torch.inference_mode():
        for sentence in some:
            if sentence.frames:
                model(**tokenizer([sentence.text] * len(sentence.frames), return_tensors="pt"))
    return len(some) / (time.perf_counter() - started)


def parse_rate(sentences: Sequence[TaggedSentence], python: Path, folder: Path) -> float:
    source = folder / "sentences.json"
    source.write_text(json.dumps([sentence.text for sentence in sentences]))
    env = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return len(sentences) / float(subprocess.check_output([python, JOBS / "parse_job.py", source], env=env))
