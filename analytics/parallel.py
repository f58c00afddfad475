"""An ordered map over batches, run in this process, in local processes or on a dask.distributed cluster."""

import gc
import itertools
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple
from uuid import uuid4

from schema.errors import HustingsError

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_BATCHES_AHEAD_PER_WORKER = 3
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


class WorkerLost(HustingsError):
    """Every worker that was given one batch died."""

    def __init__(self) -> None:
        super().__init__(
            "Worker processes died repeatedly on the same batch, perhaps for lack of memory. "
            "Free some memory or set fewer workers, and run again: finished work is kept."
        )


class _Pool(NamedTuple):
    submit: Callable[[Any], Any]
    result: Callable[[Any], Any]
    size: Callable[[], int]


def usable_cores() -> int:
    """The cores of the machine, or fewer where affinity or a container's quota allows fewer."""
    from joblib import cpu_count

    return int(cpu_count())


def usable_memory() -> int:
    """Bytes of memory in the machine, or the container's limit."""
    import psutil

    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # no control group, or "max"
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total


def ordered_map[Batch, Result](
    function: Callable[[Batch], Result],
    batches: Iterable[Batch],
    workers: int,
    scheduler: str | None = None,
    on_lost: Callable[[Batch], Result] | None = None,
) -> Generator[Result]:
    """Yield `function(batch)` for each batch in order, reading only a few batches ahead.

    With one worker and no scheduler the work is done in this process. Otherwise the function, the batches and the
    results must be picklable, and a batch whose worker dies is given to another. If it keeps killing them, its result
    is `on_lost(batch)`, or `WorkerLost` is raised. `batches` is read in the caller's thread, between results.
    Closing the generator stops the workers: use `contextlib.closing`.
    """
    if workers <= 1 and scheduler is None:
        yield from map(function, batches)
        return
    with _cluster(function, scheduler) if scheduler else _processes(function, workers) as pool:
        pending: deque[tuple[Batch, Any]] = deque()

        def next_result() -> Any:
            batch, future = pending.popleft()
            try:
                return pool.result(future)
            except WorkerLost:
                if on_lost is None:
                    raise
                return on_lost(batch)

        for batch in batches:
            pending.append((batch, pool.submit(batch)))
            while len(pending) >= _BATCHES_AHEAD_PER_WORKER * pool.size():
                yield next_result()
        while pending:
            yield next_result()


class _Worker:
    """A process with a pipe of its own. ProcessPoolExecutor shares one, and hangs if a worker dies writing to it."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._process: Any = None
        self._stopped = False
        self._lock = threading.Lock()

    def call(self, batch: Any) -> Any:
        for _ in range(_ATTEMPTS):
            try:
                self._start()
                self._pipe.send(batch)
                error, result = self._pipe.recv()
            except EOFError, ConnectionError:
                self._kill()
                continue
            if error:
                raise error
            return result
        raise WorkerLost

    def stop(self) -> None:
        self._stopped = True
        self._kill()

    def _start(self) -> None:
        with self._lock:
            if self._stopped:
                raise EOFError
            if self._process:
                return
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            process = context.Process(target=_serve, args=(far_end, gc.get_threshold()), daemon=True)
            with far_end:
                process.start()
            self._process = process
        self._pipe.send(self._function)

    def _kill(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
                self._process = None


def _serve(pipe: Connection, gc_threshold: tuple[int, int, int]) -> None:
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent stops its workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))  # before the function's modules are imported
    with suppress(EOFError, ConnectionError):
        function = pipe.recv()
        for served in itertools.count():
            if served == 1:
                gc.freeze()  # the models are loaded now, and need not be searched for garbage again and again
            batch = pipe.recv()
            try:
                reply = (None, function(batch))
            except Exception as error:
                error.add_note(f"In the worker:\n{traceback.format_exc()}")
                pipe.send((error, None))
            else:
                pipe.send(reply)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    os._exit(1)


@contextmanager
def _processes(function: Callable[[Any], Any], count: int) -> Iterator[_Pool]:
    workers = [_Worker(function) for _ in range(count)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def call(batch: Any) -> Any:
        worker = idle.get()
        try:
            return worker.call(batch)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count)  # they keep the workers fed while the caller is busy with a result
    try:
        yield _Pool(lambda batch: threads.submit(call, batch), lambda future: future.result(), lambda: count)
    finally:
        for worker in workers:
            worker.stop()
        threads.shutdown(cancel_futures=True)


@contextmanager
def _cluster(function: Callable[[Any], Any], scheduler: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise HustingsError("A scheduler is set, but dask is missing. Install hustings[cluster].") from error

    disconnected = HustingsError(
        f"Lost the dask scheduler at {scheduler}. Start it and run again: finished work is kept."
    )

    def result(future: Any) -> Any:
        try:
            return future.result()
        except KilledWorker as error:
            raise WorkerLost from error
        except CancelledError as error:
            raise disconnected from error

    def size() -> int:
        try:
            return max(1, sum(client.nthreads().values()))
        except (OSError, RuntimeError) as error:
            raise disconnected from error

    def submit(batch: Any) -> Any:
        if client.status != "running":
            raise disconnected
        # Wrapped, or dask would search every item of the batch for tasks.
        return client.submit(partial(function, batch), key=f"hustings-{uuid4()}")

    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HustingsError(
            f"Could not reach the dask scheduler at {scheduler}: {error}. Start it, or remove the setting."
        ) from error
    with client:
        if not client.nthreads():
            log.info("Waiting for a worker to join the scheduler at %s", scheduler)
        yield _Pool(submit, result, size)
