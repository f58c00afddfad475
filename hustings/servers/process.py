"""Servers as detached processes that outlive the command which started them."""

import contextlib
import fcntl
import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from schema.errors import HustingsError

LOOPBACK = "127.0.0.1"
# The server waits for a word from its starter, so one whose starter dies before recording it never runs.
_GATE = ["/bin/sh", "-c", 'read go && exec "$@" </dev/null', "sh"]
_SECONDS_TO_LET_GO = 15


def port_is_free(port: int) -> bool:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
        except OSError:
            return False
        return True


def port_answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def free_port() -> int:
    """Below the range that systems hand to outgoing connections, so that it is likely to be free next time too."""
    return next(port for port in random.SystemRandom().sample(range(20000, 32000), 1000) if port_is_free(port))


def last_lines(text: str, count: int = 6) -> str:
    return "\n".join(text.strip().splitlines()[-count:])


def run_to_end(what: str, command: Sequence[str | Path], **options: Any) -> None:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    if result.returncode:
        raise HustingsError(f"{what} failed:\n{last_lines(result.stdout, 12)}")


def try_lock(file: IO[bytes]) -> bool:
    """The lock lasts until the last process that has this open file closes it or dies."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or (process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1)
    except psutil.NoSuchProcess:
        return True


def end_processes(processes: list[psutil.Process], how: signal.Signals, seconds: float) -> None:
    """Signal them and wait. psutil signals none whose id has passed to another process."""
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(how)
    deadline = time.monotonic() + seconds
    while not all(map(_has_ended, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)


def end_strays(folder: Path, programs: Sequence[str]) -> None:
    """Kill those of these programs that work in one of Hustings' own folders, where a killed parent left them."""
    strays = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.name() in programs and Path(process.cwd()) == folder:
                strays.append(process)
    end_processes(strays, signal.SIGKILL, _SECONDS_TO_LET_GO)


@dataclass(frozen=True)
class Daemon:
    """A server is known by its id, start time and folder together, so a stale or copied pid file matches nothing."""

    name: str
    home: Path
    programs: tuple[str, ...] = ()
    """What its processes are called, by which those that outlive it are found in its folder."""

    @property
    def log(self) -> Path:
        return self.home / "logs" / f"{self.name}.log"

    @property
    def _pid_file(self) -> Path:
        return self.home / "run" / f"{self.name}.pid"

    def _open_lock(self) -> IO[bytes]:
        self._pid_file.parent.mkdir(mode=0o700, exist_ok=True)
        return self._pid_file.with_suffix(".lock").open("ab")

    @staticmethod
    def _started(process: psutil.Process) -> float:
        """Counted from boot, since the clock may be set while the server runs."""
        return process.create_time() - psutil.boot_time()

    def _works_here(self, process: psutil.Process, started_in: str) -> bool:
        try:
            return Path(process.cwd()).parent == self.home
        except psutil.AccessDenied:  # in a container, even root may not look at another account's processes
            return started_in == str(self.home)

    def find(self) -> psutil.Process | None:
        try:
            pid, started, home = self._pid_file.read_text(encoding="utf-8").split(" ", 2)
            process = psutil.Process(int(pid))
            is_ours = abs(self._started(process) - float(started)) < 0.1 and self._works_here(process, home)
        except FileNotFoundError, ValueError, psutil.Error:
            return None
        return process if is_ours and not _has_ended(process) else None

    def clear_remains(self) -> None:
        """Before a start, make sure that nothing of an earlier one still uses the data."""
        end_strays(self.home / self.name, self.programs)
        deadline = time.monotonic() + _SECONDS_TO_LET_GO
        with self._open_lock() as lock:
            while not try_lock(lock):
                if time.monotonic() > deadline:
                    raise HustingsError(
                        f"The private {self.name} server of {self.home} is running where this command cannot see it, "
                        "such as another machine or container. Run `hustings down` there first."
                    )
                time.sleep(0.2)

    def start(self, command: Sequence[str | Path], **options: Any) -> None:
        """`cwd` must be a folder directly in the workspace's. The server holds the lock for as long as it lives."""
        self.log.parent.mkdir(mode=0o700, exist_ok=True)
        with self._open_lock() as lock:
            if not try_lock(lock):
                return
            with self.log.open("wb") as log:
                child = subprocess.Popen(
                    [*_GATE, *command],
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    pass_fds=[lock.fileno()],
                    start_new_session=True,
                    **options,
                )
        assert child.stdin
        with child.stdin:
            started = self._started(psutil.Process(child.pid))
            self._pid_file.write_text(f"{child.pid} {started:.2f} {self.home}", encoding="utf-8")
            child.stdin.write(b"go\n")

    def wait_until(self, is_ready: Callable[[], bool], seconds: float = 300) -> bool:
        """False if the server ends first, or takes too long."""
        deadline = time.monotonic() + seconds
        while not is_ready():
            if not self.find() or time.monotonic() > deadline:
                return False
            time.sleep(0.2)
        return True

    def failure(self) -> HustingsError:
        said = last_lines(self.log.read_text(encoding="utf-8", errors="replace"))
        return HustingsError(f"The private {self.name} server did not start. {self.log} ends:\n{said}")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> bool:
        """Returns whether it was running."""
        process = self.find()
        if process:
            with contextlib.suppress(psutil.NoSuchProcess):
                children = process.children(recursive=True)
                end_processes([process], how, 120)
                end_processes([process, *children], signal.SIGKILL, _SECONDS_TO_LET_GO)
            self._pid_file.unlink(missing_ok=True)
        end_strays(self.home / self.name, self.programs)
        return process is not None
