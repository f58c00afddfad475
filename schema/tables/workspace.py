"""Bookkeeping for the workspace as a whole."""

from sqlalchemy import BigInteger, DateTime, Integer, Table, Text, UniqueConstraint, func
from sqlalchemy.dialects.postgresql import JSONB

from schema.base import column, metadata

workspace_state = Table(
    "workspace_state",
    metadata,
    column("key", Text, "What the value describes.", primary_key=True),
    column("value", JSONB, "The current value."),
    comment="One fact about the workspace, such as its id or the number of its last publication.",
)

counters = Table(
    "counters",
    metadata,
    column("name", Text, "The id column that this counter fills.", primary_key=True),
    column("last_id", BigInteger, "The highest id handed out."),
    comment="One source of ids. Unlike a sequence it rolls back, so an interrupted run leaves no gaps.",
)

models = Table(
    "models",
    metadata,
    column("model_id", Integer, "Identifies the model or rule set that made a row.", primary_key=True),
    column("kind", Text, "The stage that it serves: tagger, statements, entities or dqi."),
    column("fingerprint", Text, "Digest of everything that decides its output."),
    column("details", JSONB, "Its name, settings and labels."),
    column("created_at", DateTime(timezone=True), "When it was first used here.", server_default=func.now()),
    UniqueConstraint("kind", "fingerprint"),
    comment="One version of a model or rule set that has written rows in this workspace.",
)
