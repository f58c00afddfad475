"""Servers as detached processes that outlive the command which started them."""

import contextlib
import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from schema.errors import HustingsError

LOOPBACK = "127.0.0.1"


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


@dataclass(frozen=True)
class Daemon:
    """A server is known by its id, start time and folder together, so a stale or copied pid file matches nothing."""

    name: str
    home: Path

    @property
    def log(self) -> Path:
        return self.home / "logs" / f"{self.name}.log"

    @property
    def _pid_file(self) -> Path:
        return self.home / "run" / f"{self.name}.pid"

    def _identity(self, process: psutil.Process) -> str:
        # Counted from boot, since the clock may be set while the server runs.
        return f"{process.pid} {process.create_time() - psutil.boot_time():.1f} {self.home}"

    def find(self) -> psutil.Process | None:
        try:
            recorded = self._pid_file.read_text(encoding="utf-8")
            process = psutil.Process(int(recorded.split(" ")[0]))
            is_ours = self._identity(process) == recorded and process.status() != psutil.STATUS_ZOMBIE
        except (FileNotFoundError, ValueError, psutil.Error):
            return None
        return process if is_ours else None

    def start(self, command: Sequence[str | Path], **options: Any) -> None:
        for folder in (self.log.parent, self._pid_file.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        with self.log.open("wb") as log:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **options,
            )
        self._pid_file.write_text(self._identity(psutil.Process(child.pid)), encoding="utf-8")

    def wait_until(self, is_ready: Callable[[], bool], seconds: float = 300) -> None:
        deadline = time.monotonic() + seconds
        while not is_ready():
            if not self.find() or time.monotonic() > deadline:
                said = last_lines(self.log.read_text(encoding="utf-8", errors="replace"))
                raise HustingsError(f"The private {self.name} server did not start. {self.log} ends:\n{said}")
            time.sleep(0.2)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> bool:
        """Returns whether it was running."""
        process = self.find()
        if process:
            with contextlib.suppress(psutil.NoSuchProcess):
                children = process.children(recursive=True)
                process.send_signal(how)
                deadline = time.monotonic() + 120
                while self.find() and time.monotonic() < deadline:
                    time.sleep(0.05)
                for straggler in (*children, process):
                    with contextlib.suppress(psutil.NoSuchProcess):
                        straggler.kill()
        self._pid_file.unlink(missing_ok=True)
        return process is not None
