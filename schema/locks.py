"""One writer at a time in a workspace."""

import time
from collections.abc import Callable
from contextlib import suppress

import psycopg

from schema.database import Connection, scalar

_SESSION = {
    # A writer that is killed, or whose machine drops off the network, lets go soon.
    "client_connection_check_interval": "1s",
    "tcp_keepalives_idle": "60",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "6",
    # A shared server's limits are for interactive users. A run would fail at the same place every time.
    "statement_timeout": "0",
    "transaction_timeout": "0",
    "idle_session_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
}


def become_writer(conn: Connection, on_wait: Callable[[], None]) -> None:
    """Queue behind any other writer. The lock goes with the connection, so a killed run never leaves it behind."""
    for name, value in _SESSION.items():
        # Older servers lack some, and those on Windows refuse one.
        with suppress(psycopg.errors.UndefinedObject, psycopg.errors.InvalidParameterValue), conn.transaction():
            conn.execute("SELECT set_config(%s, %s, false)", (name, value))
    attempt = "SELECT pg_try_advisory_lock(hashtext('hustings writer'), hashtext(current_schema()))"
    if scalar(conn, attempt):
        return
    on_wait()
    # A blocking call would hold a snapshot for hours, and keep Postgres from vacuuming.
    while not scalar(conn, attempt):
        time.sleep(0.5)
