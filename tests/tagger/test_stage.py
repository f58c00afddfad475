import os
import random
import signal
from dataclasses import replace

import pytest

from analytics.parallel import WorkerLost
from analytics.tagger import batches, stage
from analytics.tagger.onnx_backend import OnnxBackend
from analytics.tagger.options import TaggerOptions
from analytics.tagger.stage import tag_speeches
from analytics.tagger.store import read_sentences
from analytics.tagger.tagger import Tagger
from ingest.publication import publish_speeches
from schema.database import scalar
from schema.errors import HustingsError
from tests.tagger import workers

CPU = TaggerOptions(device="cpu")
SPEECHES = [
    f"Thank you, Mr. Speaker. The {who} will phase out {number} {what} 🌾. Nous sommes contre ce projet."
    for number, who in enumerate(["government", "council", "province", "company", "Minister", "board"], 2)
    for what in ["grants", "coal plants", "taxes that hurt farmers", "schools"]
]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(stage, "CPU_BATCH_BYTES", 250)


def stored(conn):
    tables = ("tagged_texts", "sentence_records", "frame_records")
    return [conn.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall() for table in tables]


def start_again(conn):
    conn.execute("DELETE FROM tagged_texts")
    conn.execute("DELETE FROM counters WHERE name IN ('sentence_id', 'frame_id')")


def publish(conn):
    with conn.transaction():
        publish_speeches(conn)


@pytest.fixture
def uninterrupted(db, queue, cache):
    """What a plain run stores. The speeches are left waiting again."""
    queue(db, SPEECHES)
    tag_speeches(db, CPU, cache)
    rows = stored(db)
    start_again(db)
    return rows


def test_what_is_stored_reads_back(db, queue, cache, tagger):
    texts = [*SPEECHES[:3], ""]
    ids = queue(db, texts)
    assert tag_speeches(db, CPU, cache) == {"speeches": 4, "sentences": 9, "foreign_sentences": 3, "failed": 0}
    assert tag_speeches(db, CPU, cache)["speeches"] == 0
    assert scalar(db, "SELECT count(*) FROM sentences") == 0
    publish(db)

    found = read_sentences(db, ids)
    for text_id, text in zip(ids, texts, strict=True):
        assert [replace(s, sentence_id=0, first_frame_id=0) for s in found[text_id]] == tagger.tag(text).sentences
    packed_roles = {
        (s.sentence_id, frame_id, frame.verb, s.starts[frame.predicate], role, s.starts[start], s.ends[end - 1])
        for sentences in found.values()
        for s in sentences
        for frame_id, frame in enumerate(s.frames, s.first_frame_id)
        for role, start, end in frame.roles
    }
    in_view = db.execute("SELECT sentence_id, frame_id, verb, verb_start, role, start_char, end_char FROM roles")
    assert set(in_view) == packed_roles
    for view in ("sentences", "roles"):
        check = f"""SELECT bool_and(v.text = substr(s.text, start_char + 1, end_char - start_char))
                    FROM {view} v JOIN speeches s USING (speech_id)"""
        assert scalar(db, check) is True


def test_withdrawn_speeches_are_skipped(db, queue, cache):
    queue(db, SPEECHES[:2])
    db.execute("UPDATE incoming_speeches SET withdrawn = true WHERE speech_id = 1")
    tag_speeches(db, CPU, cache)
    assert db.execute("SELECT text_id FROM tagged_texts").fetchall() == [(2,)]


def test_an_interrupted_run_resumes_with_any_number_of_workers(db, cache, uninterrupted):
    def interrupt(task, done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tag_speeches(db, CPU, cache, interrupt)
    kept = scalar(db, "SELECT count(*) FROM tagged_texts")
    assert 0 < kept < len(SPEECHES)
    assert tag_speeches(db, TaggerOptions(device="cpu", workers=2), cache)["speeches"] == len(SPEECHES) - kept
    assert stored(db) == uninterrupted


def test_a_cluster_gives_the_same_and_survives_a_lost_worker(db, cache, uninterrupted):
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        cluster.get_client() as client,
    ):
        victims = [min(client.run(os.getpid).values())]

        def kill_a_worker(task, done, total):
            if done and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        tag_speeches(db, TaggerOptions(scheduler=cluster.scheduler_address), cache, kill_a_worker)
    assert not victims
    assert stored(db) == uninterrupted


def test_a_speech_that_fails_is_recorded_apart_from_an_empty_one(db, queue, cache, monkeypatch):
    tag_packed = Tagger.tag_packed

    def fail_on_poison(self, texts):
        if "poison" in texts:
            raise ValueError("cannot read this")
        return tag_packed(self, texts)

    monkeypatch.setattr(Tagger, "tag_packed", fail_on_poison)
    queue(db, ["We agree.", "poison", "", "They object."])
    assert tag_speeches(db, CPU, cache) == {"speeches": 4, "sentences": 2, "foreign_sentences": 0, "failed": 1}
    publish(db)
    assert db.execute("SELECT speech_id, error FROM tagging_failures").fetchall() == [
        (2, "ValueError: cannot read this")
    ]


def test_a_speech_that_kills_workers_is_recorded(db, queue, cache, monkeypatch):
    monkeypatch.setattr(stage, "BatchTagger", workers.PoisonedTagger)
    queue(db, ["We agree.", "poison", "They object."])
    counts = tag_speeches(db, TaggerOptions(device="cpu", workers=2), cache)
    assert (counts["sentences"], counts["failed"]) == (2, 1)
    assert scalar(db, "SELECT text_id FROM tagged_texts WHERE error LIKE '%died%'") == 2


def test_a_fault_of_the_machine_blames_no_speech(db, queue, cache, monkeypatch):
    def fail(self, sentences):
        raise RuntimeError("out of memory")

    queue(db, ["No other test says this."])
    monkeypatch.setattr(OnnxBackend, "score", fail)
    with pytest.raises(HustingsError, match="out of memory"):
        tag_speeches(db, CPU, cache)
    monkeypatch.setattr(stage, "BatchTagger", workers.DoomedTagger)
    with pytest.raises(WorkerLost):
        tag_speeches(db, TaggerOptions(device="cpu", workers=2), cache)
    assert scalar(db, "SELECT count(*) FROM tagged_texts") == 0


def test_a_new_tagger_shows_only_once_published(db, queue, cache, monkeypatch):
    queue(db, SPEECHES[:2])
    tag_speeches(db, CPU, cache)
    publish(db)
    queue(db, SPEECHES[2:3])  # tagged, but not published
    tag_speeches(db, CPU, cache)
    before = db.execute("SELECT * FROM sentences ORDER BY sentence_id").fetchall()
    speeches = db.execute("SELECT speech_id, text FROM speeches ORDER BY 1").fetchall()

    monkeypatch.setattr(batches, "TEXT_PROCESSING_VERSION", -1)
    assert tag_speeches(db, CPU, cache)["speeches"] == 3
    assert tag_speeches(db, CPU, cache)["speeches"] == 0
    assert db.execute("SELECT * FROM sentences ORDER BY sentence_id").fetchall() == before

    publish(db)
    assert db.execute("SELECT model_id, count(*) FROM sentences GROUP BY 1").fetchall() == [(2, 9)]
    assert db.execute("SELECT speech_id, text FROM speeches ORDER BY 1 LIMIT 2").fetchall() == speeches
    assert scalar(db, "SELECT count(*) FROM sentence_records") == 9


def test_a_worker_with_other_weights_is_refused(cache):
    tag = batches.BatchTagger(CPU, cache, batches.describe_tagger(CPU) | {"weights": "another"})
    with pytest.raises(HustingsError, match="differs"):
        tag([(1, "We agree.")])


@pytest.mark.long
def test_two_megabytes_without_a_full_stop(db, queue, cache):
    [text_id] = queue(db, ["the farmers need rain and " * 80_000])
    assert tag_speeches(db, CPU, cache)["failed"] == 0
    assert sum(len(sentence.words) for sentence in read_sentences(db, [text_id])[text_id]) == 400_000


@pytest.mark.parametrize(("free_gb", "text_mb", "wanted"), [(80, 500, 8), (7, 500, 3), (1, 500, 1), (80, 9, 2)])
def test_gpu_workers_fit_the_cards_memory_and_the_work(monkeypatch, free_gb, text_mb, wanted):
    monkeypatch.setattr(stage, "usable_cores", lambda: 16)
    monkeypatch.setattr(stage, "usable_memory", lambda: 64 * 2**30)
    monkeypatch.setattr(stage, "free_gpu_memory", lambda: free_gb * 2**30)
    assert stage._workers(TaggerOptions(device="cuda"), text_mb * 10**6) == wanted


@pytest.mark.parametrize("seed", range(20))
def test_batches_hold_every_text_once_in_order_and_shrink_at_the_end(seed):
    generator = random.Random(seed)
    sizes = {text_id: generator.randrange(2000) for text_id in range(generator.randrange(1000, 2000))}
    batches = list(stage.plan_batches(sizes, 80_000, generator.randrange(1, 5)))
    assert [text_id for batch in batches for text_id in batch] == list(sizes)
    filled = [sum(sizes[text_id] for text_id in batch) for batch in batches]
    assert 70_000 < filled[0] <= max(filled) < 82_000
    assert max(filled[-2:]) < 15_000
