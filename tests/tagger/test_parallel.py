import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from analytics.parallel import WorkerLost, ordered_map
from schema.errors import HustingsError
from tests.tagger import workers


@pytest.mark.parametrize("count", [1, 3])
def test_results_come_in_order_from_an_endless_input(count):
    numbers = itertools.count()
    with closing(ordered_map(workers.square_slowly, numbers, count)) as results:
        assert list(itertools.islice(results, 12)) == [number**2 for number in range(12)]
    assert next(numbers) <= 12 + 3 * count
    assert not multiprocessing.active_children()


def test_a_workers_exception_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(ordered_map(workers.reciprocal, [2, 1, 0], 2))


def test_a_killed_worker_loses_nothing(tmp_path):
    marker = tmp_path / "died"
    assert list(ordered_map(partial(workers.die_once_on_three, marker), range(8), 2)) == list(range(8))
    assert marker.exists()


def test_a_batch_that_kills_every_worker_is_reported():
    with pytest.raises(WorkerLost):
        list(ordered_map(workers.die_on_three, range(5), 2))
    assert list(ordered_map(workers.die_on_three, range(5), 2, on_lost=lambda n: -n)) == [0, 1, 2, -3, 4]


def test_a_lost_scheduler_is_reported(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(distributed, "Client", partial(distributed.Client, timeout=3))  # it tries to reconnect
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        results = ordered_map(workers.square_slowly, itertools.count(), 1, cluster.scheduler_address)
        assert next(results) == 0
    with pytest.raises(HustingsError, match="Lost the dask scheduler"):
        list(itertools.islice(results, 50))


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("send", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)])
def test_busy_workers_end_with_their_parent(tmp_path, send, number):
    program = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from analytics.parallel import ordered_map; from tests.tagger.workers import announce_and_wait;"
        "list(ordered_map(announce_and_wait, [sys.argv[1]] * 9, 2))"
    )
    line = [sys.executable, "-c", program, tmp_path]
    with subprocess.Popen(line, cwd=Path(__file__).parents[2], start_new_session=True) as parent:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2, 60)
            send(parent.pid, number)
            parent.wait(10)
        finally:
            parent.kill()
    wait_until(lambda: all(is_gone(int(path.name)) for path in tmp_path.iterdir()), 10)
