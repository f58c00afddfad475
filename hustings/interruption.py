"""Ctrl-C during a run."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_GRACE_SECONDS = 3
_STATUS = 130
_MESSAGE = "Stopped. Run this again, and it resumes."
_SHOW_CURSOR = "\x1b[?25h"


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """Exit with one message on SIGINT or SIGTERM, and within seconds.

    Python's handlers wait for a long call into a library, and Dagster's put the signal off or turn it into an error
    that psycopg does not take for an interruption. A run may be killed at any point, so in the end it is.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    interrupted, finished = threading.Event(), threading.Event()
    signals, wakeup = socket.socketpair()
    wakeup.setblocking(False)

    def watch() -> None:
        while number := signals.recv(1):
            if number[0] in (signal.SIGINT, signal.SIGTERM):
                logging.getLogger("psycopg").setLevel(logging.CRITICAL)  # it warns that it cannot roll back
                interrupted.set()
                if not finished.wait(_GRACE_SECONDS):
                    os.write(2, f"{_SHOW_CURSOR if os.isatty(2) else ''}\n{_MESSAGE}\n".encode())
                    os._exit(_STATUS)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    earlier = signal.set_wakeup_fd(wakeup.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(earlier)
        finished.set()
        wakeup.close()
        watcher.join()
        signals.close()
        if interrupted.is_set():
            print(_MESSAGE, file=sys.stderr)
            sys.exit(_STATUS)
