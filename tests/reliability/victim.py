"""The real command in a process of its own, with a fault at its nth statement to either server.

Processes are forked from one that has imported the pipeline, which spares each some seconds.
"""

import errno
import json
import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

_STAGES = {
    "ingest/publication": "speeches",
    "ingest/loader": "ingest",
    "analytics/tagger": "tagging",
    "analytics/search": "search",
    "analytics/narratives/extraction": "statements",
    "analytics/entities": "entities",
    "analytics/narratives/tellings": "narratives",
    "analytics/analyses/stage": "narratives",
    "analytics/dqi": "dqi",
    "analytics/graph/projection": "graph",
    "analytics/offsets": "checks",
    "dagster_project/publication": "publication",
}
_PRELOADED = [
    *("hustings.cli", "hustings.pipeline", "ingest.loader", "ingest.sources", "analytics.tagger.stage"),
    *("analytics.narratives.stage", "analytics.analyses.stage", "analytics.dqi.stage", "analytics.graph.projection"),
    *("sklearn.cluster", "spacy", __name__),
]
FILLER = "filler"


def start(arguments, env, log, fault=None, at=None):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    env = {name: value for name, value in os.environ.items() if not name.startswith("HUSTINGS_")} | env
    process = context.Process(target=_main, args=(list(map(str, arguments)), env, log, fault, at))
    process.start()
    return process


def _server(name):
    from hustings.servers.process import Daemon

    return Daemon(name, Path(os.environ["HUSTINGS_HOME"])).find()


def _kill(processes):
    assert processes
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _kill_workers():
    _kill([child for child in psutil.Process().children() if "spawn_main" in " ".join(child.cmdline())])


def _fill_disk():
    with (Path(os.environ["HUSTINGS_HOME"]) / FILLER).open("wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(2**20))
        except OSError as error:
            assert error.errno == errno.ENOSPC


def _press_ctrl_c():
    os.killpg(0, signal.SIGINT)


def _press_ctrl_c_in_a_library():
    import hashlib
    import threading

    threading.Timer(0.3, _press_ctrl_c).start()
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)  # one call of many minutes


def _press_ctrl_c_in_a_query(cursor):
    import threading

    threading.Timer(0.3, _press_ctrl_c).start()
    cursor.connection.execute("SELECT pg_sleep(600)")


_FAULTS = {
    "run": lambda _: _kill([psutil.Process()]),
    "worker": lambda _: _kill_workers(),
    "postgres": lambda _: _kill([_server("postgres"), *_server("postgres").children()]),
    "postmaster": lambda _: _kill([_server("postgres")]),
    "neo4j": lambda _: _kill([_server("neo4j")]),
    "disk": lambda _: _fill_disk(),
    "ctrl-c": lambda _: _press_ctrl_c(),
    "ctrl-c-library": lambda _: _press_ctrl_c_in_a_library(),
    "ctrl-c-query": _press_ctrl_c_in_a_query,
    "pause": lambda _: os.kill(os.getpid(), signal.SIGSTOP),
}


def _stage():
    frame = sys._getframe()
    while frame:
        for part, stage in _STAGES.items():
            if part in frame.f_code.co_filename:
                return stage
        frame = frame.f_back
    return None


def _main(arguments, env, log, fault, at):
    """`at` is a stage and the number of a statement in it. Without a fault, the numbers reached are written out."""
    import neo4j
    import psycopg

    from analytics.tagger import stage as tagging
    from hustings.cli import main

    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.clear()
    os.environ.update(env)
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    tagging.CPU_BATCH_BYTES = 400
    reached = {}

    def count(owner, method):
        original = getattr(owner, method)

        def counted(self, *given, **named):
            stage = _stage()
            if stage:
                reached[stage] = reached.get(stage, 0) + 1
                if (stage, reached[stage]) == at:
                    log.with_suffix(".struck").write_text(str(time.time()))
                    _FAULTS[fault](self)
            return original(self, *given, **named)

        setattr(owner, method, counted)

    for owner, methods in {
        psycopg.Cursor: ("execute", "copy"),
        psycopg.Transaction: ("__exit__",),
        neo4j.Session: ("run",),
        neo4j.Transaction: ("run", "__exit__"),
    }.items():
        for method in methods:
            count(owner, method)
    sys.argv = ["hustings", *arguments]
    try:
        main()
    finally:
        if not fault:
            log.with_suffix(".json").write_text(json.dumps(reached))
