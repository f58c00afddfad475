"""What a backup holds, and what stays with the machine."""

from typing import Any, Literal

from pydantic import BaseModel, Field

import schema.tables  # noqa: F401
from analytics.tagger.labels import LABELS_FILE
from analytics.tagger.weights import WEIGHTS_FILE
from hustings.settings import Settings
from schema.base import metadata
from schema.database import Connection, scalar

MANIFEST = "manifest.json"
TAGGER_FILES = (WEIGHTS_FILE, LABELS_FILE)
# About the servers and the services that a workspace talks to. A fault's description may quote an address.
LOCAL_STATE = "key IN ('workspace_id', 'schema', 'program', 'projected') OR starts_with(key, 'source-checked:')"
# An address may hold a password, and in somebody else's backup it could send this machine's secrets or work anywhere.
SOURCE_ADDRESSES = {"url", "members_url", "key_variable"}
_BOOKKEEPING = ("workspace_state", "counters", "models")


class TableEntry(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["hustings backup 1"]
    program: str = Field(pattern=r"^\d{1,9}(\.\d{1,9})*((a|b|rc|\.post|\.dev)\d{1,9})*(\+[a-z0-9]+(\.[a-z0-9]+)*)?$")
    revision: str = Field(max_length=32)
    tables: dict[str, TableEntry]
    settings: dict[str, Any]
    has_tagger: bool


def table_member(table: str) -> str:
    return f"tables/{table}.tsv"


def tagger_member(name: str) -> str:
    return f"tagger/{name}"


def own_tables() -> dict[str, list[str]]:
    return {name: table.c.keys() for name, table in sorted(metadata.tables.items())}


def has_data(conn: Connection) -> bool:
    return any(scalar(conn, f"SELECT true FROM {name} LIMIT 1") for name in own_tables() if name not in _BOOKKEEPING)


def portable_settings(settings: Settings) -> dict[str, Any]:
    """Those that decide results, whether a file or a variable set them. Nothing that names a server or a secret."""
    return settings.model_dump(
        mode="json",
        include={"tagger": {"precision"}, "narratives": True, "dqi": True, "sources": True},
        exclude={"sources": {"__all__": SOURCE_ADDRESSES}},
        exclude_unset=True,
        exclude_none=True,
    )
