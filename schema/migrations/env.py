"""Alembic's entry point. The caller supplies the connection and owns its transaction."""

from alembic import context

import schema.tables  # noqa: F401
from schema.base import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
