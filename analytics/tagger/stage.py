"""The tagging stage: every text that waits is tagged, and committed batch by batch."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from analytics.parallel import WorkerLost, ordered_map, usable_cores, usable_memory
from analytics.tagger.backends import free_gpu_memory, uses_cuda
from analytics.tagger.batches import (
    FRAME_COLUMNS,
    SENTENCE_COLUMNS,
    Batch,
    BatchRows,
    BatchTagger,
    Row,
    TextRow,
    describe_tagger,
    failed_text,
)
from analytics.tagger.options import TaggerOptions
from analytics.tagger.staleness import queue_stale_texts
from analytics.tagger.weights import load_weights
from schema.database import Connection, copy_rows, register_model, reserve_ids
from schema.progress import Progress, no_progress

# About a second's work, which is then all that an interruption loses of each batch under way.
CPU_BATCH_BYTES = 80_000
GPU_BATCH_BYTES = 400_000
# A text costs something however short it is.
_BYTES_PER_TEXT = 40
# A worker takes about as long to start as to tag this much.
_BYTES_PER_CPU_WORKER = 100_000
_BYTES_PER_GPU_WORKER = 4_000_000
_RAM_PER_CPU_WORKER = 600 * 2**20
_RAM_PER_GPU_WORKER = 3 * 2**30
_RESERVED_RAM = 2 * 2**30
_CARD_MEMORY_PER_WORKER = 2 * 2**30
_MAX_GPU_WORKERS = 8  # the coordinator could not keep up with more


def tag_speeches(
    conn: Connection, options: TaggerOptions, cache: Path, progress: Progress = no_progress
) -> dict[str, int]:
    description = describe_tagger(options)
    load_weights(options.weights)  # refuse unfit weights before anything is queued for them
    queue_stale_texts(conn, description)
    waiting = conn.execute(
        """SELECT text_id, octet_length(text) FROM speech_texts x
           WHERE NOT EXISTS (SELECT FROM tagged_texts t WHERE t.text_id = x.text_id)
           AND NOT EXISTS (SELECT FROM incoming_speeches i WHERE i.speech_id = x.speech_id AND i.withdrawn)
           ORDER BY text_id"""
    ).fetchall()
    counts = dict.fromkeys(("speeches", "sentences", "foreign_sentences", "failed"), 0)
    if not waiting:
        return counts

    model_id = register_model(conn, "tagger", description)
    sizes: dict[int, int] = dict(waiting)
    done, total = 0, sum(sizes.values())
    progress("Tagging", done, total)
    workers = _workers(options, total)
    planned = plan_batches(sizes, GPU_BATCH_BYTES if uses_cuda(options) else CPU_BATCH_BYTES, workers)
    batches = (_read_batch(conn, text_ids) for text_ids in planned)
    tag = BatchTagger(options, cache, description)
    on_lost = partial(_tag_one_by_one, tag)
    with closing(ordered_map(tag, batches, workers, options.scheduler, on_lost)) as results:
        for rows in results:
            write_batch(conn, rows, model_id)
            counts["speeches"] += len(rows.texts)
            counts["sentences"] += len(rows.sentences)
            counts["foreign_sentences"] += sum(text.foreign_sentences for text in rows.texts)
            counts["failed"] += sum(text.error is not None for text in rows.texts)
            done += sum(sizes[text.text_id] for text in rows.texts)
            progress("Tagging", done, total)
    conn.execute("ANALYZE tagged_texts, sentence_records, frame_records")
    return counts


def _tag_one_by_one(tag: BatchTagger, batch: Batch) -> BatchRows:
    """Find which text of a batch kills its worker, and save the others."""

    def give_up(texts: Batch) -> BatchRows:
        if not texts:  # workers die with no text at all, so none is to blame
            raise WorkerLost
        return BatchRows([failed_text(texts[0][0], "Each worker process that was given this text died.")], [])

    results = list(ordered_map(tag, [[], *([text] for text in batch)], 2, tag.options.scheduler, give_up))
    return BatchRows([t for rows in results for t in rows.texts], [s for rows in results for s in rows.sentences])


def _workers(options: TaggerOptions, total_bytes: int) -> int:
    if options.workers or options.scheduler:
        return options.workers or 1  # a cluster has its own
    memory = usable_memory() - _RESERVED_RAM
    if uses_cuda(options):  # the workers share the GPU, so that it is busy while any of them tokenises or decodes
        room = min(memory // _RAM_PER_GPU_WORKER, free_gpu_memory() // _CARD_MEMORY_PER_WORKER)
        fitting = min(room, total_bytes // _BYTES_PER_GPU_WORKER, _MAX_GPU_WORKERS)
    else:
        fitting = min(memory // _RAM_PER_CPU_WORKER, total_bytes // _BYTES_PER_CPU_WORKER)
    return max(1, min(usable_cores(), fitting))


def plan_batches(sizes: dict[int, int], batch_bytes: int, workers: int) -> Iterator[list[int]]:
    """The last batches are smaller, so that the workers finish together."""
    left = sum(sizes.values()) + _BYTES_PER_TEXT * len(sizes)
    text_ids, filled = [], 0
    for text_id, size in sizes.items():
        text_ids.append(text_id)
        filled += size + _BYTES_PER_TEXT
        if filled >= min(batch_bytes, max(left // (2 * workers), batch_bytes // 8)):
            yield text_ids
            text_ids, filled, left = [], 0, left - filled
    if text_ids:
        yield text_ids


def _read_batch(conn: Connection, text_ids: list[int]) -> Batch:
    query = "SELECT text_id, text FROM speech_texts WHERE text_id = ANY(%s) ORDER BY text_id"
    return conn.execute(query, (text_ids,), prepare=False).fetchall()


def write_batch(conn: Connection, rows: BatchRows, model_id: int) -> None:
    with conn.transaction():
        # Foreign keys are checked by a cached plan, which would scan for ever if made while the tables were small.
        conn.execute("SET LOCAL enable_seqscan = off")
        first_sentence_id = reserve_ids(conn, "sentence_id", len(rows.sentences))
        first_frame_id = reserve_ids(conn, "frame_id", sum(len(frames) for _, frames in rows.sentences))
        sentence_rows: list[Row] = []
        frame_rows: list[Row] = []
        for sentence_id, (sentence, frames) in enumerate(rows.sentences, first_sentence_id):
            next_frame_id = first_frame_id + len(frame_rows)
            sentence_rows.append((sentence_id, next_frame_id, *sentence))
            frame_rows += [(frame_id, sentence_id, *frame) for frame_id, frame in enumerate(frames, next_frame_id)]
        copy_rows(conn, "tagged_texts", ("model_id", *TextRow._fields), ((model_id, *text) for text in rows.texts))
        copy_rows(conn, "sentence_records", ("sentence_id", "first_frame_id", *SENTENCE_COLUMNS), sentence_rows)
        copy_rows(conn, "frame_records", ("frame_id", "sentence_id", *FRAME_COLUMNS), frame_rows)
