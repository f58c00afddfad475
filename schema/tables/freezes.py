"""Named states of the vocabulary, corrections, models and settings."""

from sqlalchemy import DateTime, Table, Text, func
from sqlalchemy.dialects.postgresql import JSONB

from schema.base import column, metadata, owned_by

freezes = Table(
    "freezes",
    metadata,
    column("name", Text, "The name that exports cite.", primary_key=True),
    column("created_at", DateTime(timezone=True), "When it was made.", server_default=func.now()),
    column("pinned", JSONB, "The version, settings, models and corrections, and a digest of the speeches."),
    comment="One freeze: all that decides a figure, kept under a name.",
)

frozen_phrases = Table(
    "frozen_phrases",
    metadata,
    column("name", Text, "The freeze.", owned_by("freezes.name"), primary_key=True),
    column("phrase", Text, "An agent or patient phrase.", primary_key=True),
    column("group_label", Text, "The label that the vocabulary gave it, before corrections."),
    column("group_kind", Text, "The kind that the vocabulary gave it."),
    comment="One phrase of a frozen vocabulary.",
)
