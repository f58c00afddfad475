"""One writer at a time in a workspace."""

import time
from collections.abc import Callable

from schema.database import Connection, scalar


def become_writer(conn: Connection, on_wait: Callable[[], None]) -> None:
    """Queue behind any other writer. The lock goes with the connection, so a killed run never leaves it behind."""
    attempt = "SELECT pg_try_advisory_lock(hashtext('hustings writer'), hashtext(current_schema()))"
    if scalar(conn, attempt):
        return
    on_wait()
    # A blocking call would hold a snapshot for hours, and keep Postgres from vacuuming.
    while not scalar(conn, attempt):
        time.sleep(0.5)
