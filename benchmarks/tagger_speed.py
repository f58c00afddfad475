"""How fast the tagging stage and its parts are: python -m benchmarks.tagger_speed SPEECHES.csv.gz

Rates are medians, in sentences per second of CPU time unless they say otherwise. It uses a workspace of its own.
"""

import csv
import gzip
import itertools
import os
import pickle
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click
import psutil

from analytics.parallel import ordered_map
from analytics.tagger.backends import Backend, open_backend
from analytics.tagger.batches import BatchTagger, describe_tagger
from analytics.tagger.decoding import Scores
from analytics.tagger.graph import encoder_graph
from analytics.tagger.onnx_backend import encoder_inputs, open_session
from analytics.tagger.options import TaggerOptions
from analytics.tagger.pieces import Encoded, PieceEncoder
from analytics.tagger.sentence import TaggedSentence
from analytics.tagger.stage import tag_speeches, write_batch
from analytics.tagger.store import read_sentences
from analytics.tagger.tagger import Tagger
from analytics.tagger.weights import load_weights
from benchmarks.measuring import seconds
from benchmarks.tagger_workers import store_texts
from schema.database import Connection, scalar

CPU = TaggerOptions(device="cpu")


def report(what: str, sentences: int, times: list[float]) -> None:
    print(f"{what}: {sentences / statistics.median(times):,.0f}", flush=True)


def encoder_pass(sentences: Sequence[TaggedSentence], cache: Path) -> Callable[[], None]:
    """The int8 encoder alone over these sentences, with everything else done beforehand."""
    pieces = PieceEncoder(cache)
    inputs = [encoder_inputs(pieces.encode(sentence.words)) for sentence in sentences]
    encoder = open_session(encoder_graph(load_weights(None), int8=True).SerializeToString())

    def encode() -> None:
        for each in inputs:
            encoder.run(None, each)

    return encode


class Replay:
    """Runs the model the first time that it is asked, and afterwards takes no time, as a fast GPU nearly would."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self.pieces_at_once = backend, backend.pieces_at_once
        self._scores: dict[tuple[int, ...], list[Scores]] = {}

    def score(self, sentences: Sequence[Encoded]) -> list[Scores]:
        key = tuple(len(sentence.pieces) for sentence in sentences)
        if key not in self._scores:
            self._scores[key] = self._backend.score(sentences)
        return self._scores[key]


def measure_one_core(texts: list[str], cache: Path, repeats: int) -> None:
    tagger = Tagger(CPU, cache)
    sentences = [sentence for text in texts for sentence in tagger.tag(text).sentences]
    print(f"{len(sentences):,} sentences, of {statistics.mean(len(s.words) for s in sentences):.1f} words on average")
    encode = encoder_pass(sentences, cache)

    def tag(options: TaggerOptions, backend: Backend | None = None) -> float:
        fresh = Tagger(options, cache, backend)  # remembers no sentence yet
        return seconds(lambda: fresh.tag_packed(texts))

    report("Encoder alone, int8", len(sentences), [seconds(encode) for _ in range(repeats)])
    report("Text to packed sentences, int8", len(sentences), [tag(CPU) for _ in range(repeats)])
    full = TaggerOptions(device="cpu", precision="full")
    report("Text to packed sentences, float32", len(sentences), [tag(full) for _ in range(repeats)])
    replay = Replay(open_backend(CPU, cache))
    report("The same without the model", len(sentences), [tag(CPU, replay) for _ in range(repeats + 1)][1:])


def measure_stage(conn: Connection, texts: list[str], cache: Path, repeats: int) -> None:
    from distributed import LocalCluster

    numbered = list(enumerate(texts, 1))
    store_texts(conn, texts)
    memory = [0]

    def watch(task: str, done: int, total: int) -> None:
        workers = [child for child in psutil.Process().children() if "--multiprocessing-fork" in child.cmdline()]
        memory.extend(worker.memory_info().rss for worker in workers)

    def afresh(work: Callable[[], object]) -> float:
        conn.execute("TRUNCATE tagged_texts CASCADE")
        return seconds(work, time.perf_counter)

    before = sum(os.times()[:4])
    times = [afresh(lambda: tag_speeches(conn, CPU, cache, watch)) for _ in range(repeats)]
    count = scalar(conn, "SELECT count(*) FROM sentence_records")
    report("The stage on all cores, with start-up, by the clock", count, times)
    report("The stage and its workers, with start-up, mean", count, [(sum(os.times()[:4]) - before) / repeats])
    print(f"Largest worker: {max(memory) / 2**20:.0f} MB")
    tables = ["tagged_texts", "sentence_records", "frame_records"]
    size = scalar(conn, "SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::text[]) AS name", (tables,))
    print(f"Bytes stored per sentence, with indexes: {size / count:,.0f}")
    text_ids = [text_id for text_id, _ in numbered]
    report("Reading stored sentences", count, [seconds(lambda: read_sentences(conn, text_ids)) for _ in range(repeats)])

    tag = BatchTagger(CPU, cache, describe_tagger(CPU))
    replies = [pickle.dumps(tag(numbered[first : first + 70])) for first in range(0, len(numbered), 70)]
    model_id = scalar(conn, "SELECT model_id FROM models")

    def coordinate(scheduler: str | None) -> None:
        """Workers that take no time: they only hand back rows made earlier."""
        for rows in ordered_map(pickle.loads, replies, 1, scheduler):
            write_batch(conn, rows, model_id)

    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        for how, scheduler in (("alone", None), ("through dask", cluster.scheduler_address)):
            times = [afresh(partial(coordinate, scheduler)) for _ in range(repeats)]
            report(f"Coordinator and Postgres {how}, by the clock", count, times)


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--speeches", default=1000, show_default=True, help="How many to take from the start of the file.")
@click.option("--repeats", default=3, show_default=True)
def main(file: Path, speeches: int, repeats: int) -> None:
    from hustings.settings import Settings
    from hustings.workspace import Workspace

    csv.field_size_limit(2**30)
    with gzip.open(file, "rt", encoding="utf-8", newline="") as lines:
        texts = [row["text"] for row in itertools.islice(csv.DictReader(lines), speeches)]
    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace(Settings(home=Path(home), database_url=None, neo4j_url=None))
        try:
            measure_one_core(texts[::4], workspace.cache, repeats)
            with workspace.connect() as conn:
                measure_stage(conn, texts, workspace.cache, repeats)
        finally:
            workspace.stop()


if __name__ == "__main__":
    main()
