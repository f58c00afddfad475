"""The workspace's private PostgreSQL."""

import os
import shutil
import signal
import tempfile
from pathlib import Path
from typing import Any

import psycopg

from hustings.servers.process import LOOPBACK, Daemon, end_strays, run_to_end
from hustings.servers.programs import postgres_programs
from hustings.servers.record import ServerRecord
from schema.errors import HustingsError

OWNER = "hustings"
DATABASE = "hustings"
_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "shared_buffers": "256MB",
    "work_mem": "64MB",
    "maintenance_work_mem": "256MB",
    "max_wal_size": "2GB",
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "random_page_cost": "1.1",
    "jit": "off",  # compiling takes longer than most of our queries
    "client_connection_check_interval": "1s",  # a killed run's query stops, and frees the workspace
    "log_min_error_statement": "panic",
}


def _as_server_account(folder: Path, programs: Path) -> tuple[str, dict[str, Any]]:
    """How the server names its data folder, and the options that start it under an account it accepts.

    Postgres refuses to run as root. The account used instead may not pass through the folders above the data, such
    as root's home, so it starts inside the folder and knows it as its own working directory.
    """
    if os.geteuid() != 0:
        return str(folder), {"cwd": folder}
    import pwd

    closed = next((parent for parent in programs.parents if not parent.stat().st_mode & 0o001), None)
    if closed:
        raise HustingsError(
            f"Postgres cannot run as root, and other accounts cannot reach its programs, since {closed} is private. "
            "Set HUSTINGS_CACHE to a folder that all may read, or run as an ordinary user."
        )
    account = pwd.getpwnam("nobody")
    owner = folder.stat().st_uid
    if owner not in (0, account.pw_uid):
        raise HustingsError(
            f"{folder} belongs to the user {owner}, whom running as root would lock out. "
            "Run Hustings as that user, or give the workspace to root with `chown -R`."
        )
    if owner == 0:
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, account.pw_uid, account.pw_gid, follow_symlinks=False)
    return "/proc/self/cwd", {"cwd": folder, "user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


class PrivatePostgres:
    def __init__(self, home: Path, cache: Path, record: ServerRecord) -> None:
        self.daemon = Daemon("postgres", home, ("postgres",))
        self._data = home / "postgres"
        self._cache = cache
        self._record = record

    @property
    def url(self) -> str:
        return self._url(DATABASE)

    def _url(self, database: str) -> str:
        return f"postgresql://{OWNER}:{self._record.postgres_password}@{LOOPBACK}:{self._record.ports['postgres']}/{database}"

    def start(self) -> None:
        programs = postgres_programs(self._cache, self._record.postgres_version)
        if not self._data.exists():
            self._create(programs)
        data, account = _as_server_account(self._data, programs)
        self._data.chmod(0o700)  # Postgres insists, and a copy may have lost it
        # No server uses the folder, but Postgres would take any process that has the old id, even a dead one, for one.
        (self._data / "postmaster.pid").unlink(missing_ok=True)
        settings = _SETTINGS | {"port": str(self._record.ports["postgres"])}
        options = [f"--{name}={value}" for name, value in settings.items()]
        self.daemon.start([programs / "postgres", "-D", data, *options], env={}, **account)

    def _create(self, programs: Path) -> None:
        """Built beside its place and then moved, so that an interruption leaves no half-made data folder."""
        partial = self._data.with_name("postgres.partial")
        end_strays(partial, ("initdb", "postgres"))
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(mode=0o700)
        folder, account = _as_server_account(partial, programs)
        initdb: list[str | Path] = [
            programs / "initdb",
            "-D",
            folder,
            "-U",
            OWNER,
            "-A",
            "scram-sha-256",
            "--pwfile=/dev/stdin",
        ]
        text = ["-E", "UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        with tempfile.TemporaryFile("w+") as password:
            password.write(self._record.postgres_password)
            password.seek(0)
            os.fchown(password.fileno(), account.get("user", -1), -1)
            run_to_end("Creating the Postgres data folder", [*initdb, *text], stdin=password, env={}, **account)
        partial.rename(self._data)

    def is_ready(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError as error:
            if "password authentication failed" in str(error):
                raise HustingsError(
                    f"The private Postgres refuses the password in {ServerRecord.path(self.daemon.home)}. "
                    "Put back the file that belongs to this workspace, or restore a backup into a new folder."
                ) from None
            return self._create_database()
        return True

    def _create_database(self) -> bool:
        try:
            with psycopg.connect(self._url("postgres"), autocommit=True, connect_timeout=5) as conn:
                conn.execute(f"CREATE DATABASE {DATABASE}")
        except psycopg.OperationalError, psycopg.errors.DuplicateDatabase, psycopg.errors.UniqueViolation:
            return False
        return True

    def stop(self) -> bool:
        return self.daemon.stop(signal.SIGINT)
