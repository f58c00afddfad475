"""What a workspace must remember about its servers, in a file that only its owner can read."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from hustings.servers.process import free_port
from schema.errors import HustingsError


def _password() -> str:
    return secrets.token_hex(16)


def write_private(path: Path, text: str) -> None:
    """Write all of it or nothing, readable by the owner alone."""
    partial = path.with_name(path.name + ".partial")
    with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def keep_private(path: Path) -> None:
    """An editor or a copy may have opened the file to others."""
    status = path.stat()
    if status.st_mode & 0o077 and status.st_uid == os.geteuid():
        with suppress(OSError):  # a read-only mount
            path.chmod(0o600)


class ServerRecord(BaseModel):
    workspace_id: str = Field(default_factory=lambda: secrets.token_hex(8))
    # Pinned at creation: a data folder opens only under the server version that wrote it.
    postgres_version: str = "18"
    neo4j_version: str = "5.26.30"
    java_version: str = "21"
    ports: dict[str, int] = Field(default_factory=lambda: {name: free_port() for name in ("postgres", "neo4j", "ui")})
    postgres_password: str = Field(default_factory=_password, repr=False)
    reader_password: str = Field(default_factory=_password, repr=False)
    neo4j_password: str = Field(default_factory=_password, repr=False)

    @staticmethod
    def path(home: Path) -> Path:
        return home / "servers.json"

    @classmethod
    def load(cls, home: Path) -> ServerRecord:
        path = cls.path(home)
        keep_private(path)
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError:  # its message quotes the file, passwords and all
            raise HustingsError(f"{path} is damaged. Put back a copy, or restore a backup into a new folder.") from None

    def save(self, home: Path) -> None:
        write_private(self.path(home), self.model_dump_json(indent=2))
