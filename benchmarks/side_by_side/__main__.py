"""Hustings beside other tools: python -m benchmarks.side_by_side DATA [--period 2001-02] [--repeats 3]

DATA holds corpora/us_house_2001_2003.csv.gz and srl/test.jsonl.gz. The other tools are installed in the cache.
"""

import gzip
import json
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import click

from analytics.parallel import usable_cores
from analytics.tagger.options import TaggerOptions
from analytics.tagger.tagger import Tagger
from benchmarks.dqi.data import data_argument
from benchmarks.measuring import Cost, measure, write_period
from benchmarks.side_by_side.accuracy import own_triples, triple_f1
from benchmarks.side_by_side.environments import python_of
from benchmarks.side_by_side.parts import JOBS, bert_rate, encoder_rate, parse_rate
from benchmarks.whole_job import whole_job
from hustings.output import print_rows
from hustings.settings import load_settings

_TOOLS = ("relatio", "narrativegraphs")
_SAMPLED_SPEECHES = 100


def _accuracies(data: Path, tagger: Tagger, pythons: dict[str, Path], folder: Path) -> dict[str, float]:
    with gzip.open(data / "srl" / "test.jsonl.gz") as lines:
        treebank = [sentence for sentence in map(json.loads, lines) if sentence.get("frames") is not None]
    texts, source, target = [sentence["text"] for sentence in treebank], folder / "treebank.json", folder / "found.json"
    source.write_text(json.dumps(texts))
    scores = {"hustings": triple_f1(treebank, own_triples(tagger, texts))}
    for tool, python in pythons.items():
        subprocess.run([python, JOBS / f"{tool}_job.py", "triples", source, target], check=True)
        scores[tool] = triple_f1(treebank, json.loads(target.read_bytes()))
    return scores


@click.command(help=__doc__)
@data_argument
@click.option("--period", default="2001-02", show_default=True, help="Only dates that begin with this.")
@click.option("--repeats", default=3, show_default=True)
def main(data: Path, period: str, repeats: int) -> None:
    cache, cores, runs = load_settings().cache, usable_cores(), range(repeats)
    pythons = {tool: python_of(tool, cache / "benchmarks") for tool in _TOOLS}
    tagger = Tagger(TaggerOptions(device="cpu"), cache)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        texts = write_period(data / "corpora" / "us_house_2001_2003.csv.gz", period, folder / "speeches.csv")
        (folder / "texts.json").write_text(json.dumps(texts))
        scores = _accuracies(data, tagger, pythons, folder)

        generator = random.Random(0)
        sampled = generator.sample(texts, min(len(texts), _SAMPLED_SPEECHES))
        sample = [sentence for text in sampled for sentence in tagger.tag(text).sentences]
        generator.shuffle(sample)

        parts: dict[str, list[float]] = defaultdict(list)
        costs: dict[str, list[Cost]] = defaultdict(list)
        for _ in runs:  # in turns, since a shared machine's speed drifts
            job = whole_job(folder / "speeches.csv")
            costs["hustings"].append(job.first)
            parts["our encoder alone"].append(encoder_rate(sample, cache))
            parts["en_core_web_sm"].append(parse_rate(sample, pythons["narrativegraphs"], folder))
            parts["BERT-base for each verb"].append(bert_rate(sample))
            for tool, python in pythons.items():
                command = [python, JOBS / f"{tool}_job.py", "narratives", folder / "texts.json", folder / tool]
                costs[tool].append(measure(command))
        stored = {"hustings": job.stored} | {tool: (folder / tool).stat().st_size for tool in pythons}

    sentences = job.sentences
    rates = {tool: sentences / median(cost.seconds for cost in some) for tool, some in costs.items()}
    ours = rates["hustings"]
    rows = [
        (tool, cores, rate, ours / rate, scores[tool], max(c.peak_gb for c in costs[tool]), stored[tool] // sentences)
        for tool, rate in rates.items()
    ]
    rows += [(part, 1, median(some), ours / median(some), None, None, None) for part, some in parts.items()]
    processor = re.findall(r"(?:model name|cpu family)\s*: (.*)", Path("/proc/cpuinfo").read_text())[:2]
    print(f"{sentences:,} sentences; {processor[1]}, family {processor[0]}; medians of {repeats}")
    print_rows(["program", "cores", "sentences_a_second", "hustings_times", "f1", "peak_gb", "bytes_a_sentence"], rows)


main()
