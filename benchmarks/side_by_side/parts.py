"""The rates of single models, in sentences a second on one core, on a sample of the speeches' sentences."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from analytics.tagger.sentence import TaggedSentence
from benchmarks.measuring import seconds
from benchmarks.tagger_speed import encoder_pass

JOBS = Path(__file__).with_name("jobs")
_BERT = "google-bert/bert-base-uncased"
_BERT_SENTENCES = 20


def encoder_rate(sentences: Sequence[TaggedSentence], cache: Path) -> float:
    return len(sentences) / seconds(encoder_pass(sentences, cache), time.perf_counter)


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
