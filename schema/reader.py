"""The Postgres role for BI tools and notebooks, which can read the workspace and write nothing."""

import hashlib
from pathlib import Path

from psycopg import sql

from schema.database import Connection, scalar

OWN_DATABASE = Path(__file__).with_name("own_database.sql")
# Privileges keep it from writing. The read-only default, which any session may switch off, only words the refusal.
_GRANTS = """
    ALTER ROLE {role} LOGIN PASSWORD {verifier};
    GRANT USAGE ON SCHEMA {schema} TO {role};
    GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO {role};
    ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT SELECT ON TABLES TO {role};
    ALTER ROLE {role} RESET ALL;
    ALTER ROLE {role} SET search_path TO {schema};
    ALTER ROLE {role} SET default_transaction_read_only TO on;
"""


def reader_exists(conn: Connection, role: str) -> bool:
    query = "SELECT has_schema_privilege(oid, current_schema(), 'USAGE') FROM pg_roles WHERE rolname = %s"
    return bool(scalar(conn, query, (role,)))


def _seal(conn: Connection, role: str, password: str, statements: str) -> str:
    """Postgres lets any role change its own password and defaults. Kept as the role's comment, this tells if it has."""
    state = [statements, password, scalar(conn, "SELECT rolconfig FROM pg_roles WHERE rolname = %s", (role,))]
    if conn.info.parameter_status("is_superuser") == "on":
        state.append(scalar(conn, "SELECT rolpassword FROM pg_authid WHERE rolname = %s", (role,)))
    return f"Reads a Hustings workspace. Seal {hashlib.sha256(repr(state).encode()).hexdigest()[:16]}"


def install_reader(conn: Connection, role: str, password: str, *, owns_database: bool) -> None:
    """Create or repair the role. Does nothing where the server does not let us create roles."""
    if not scalar(conn, "SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user"):
        return
    statements = _GRANTS
    if owns_database:
        statements += (
            OWN_DATABASE.read_text(encoding="utf-8") + "ALTER DATABASE hustings SET search_path TO {schema}, public"
        )
    comment = scalar(conn, "SELECT shobj_description(oid, 'pg_authid') FROM pg_roles WHERE rolname = %s", (role,))
    if comment == _seal(conn, role, password, statements) and reader_exists(conn, role):
        return
    name, schema_name = sql.Identifier(role), sql.Identifier(scalar(conn, "SELECT current_schema()"))
    # Hashed here, so that the password never reaches the server's log.
    verifier = conn.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    with conn.transaction():
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('hustings reader'))")
        if not scalar(conn, "SELECT true FROM pg_roles WHERE rolname = %s", (role,)):
            conn.execute(sql.SQL("CREATE ROLE {}").format(name))
        conn.execute(sql.SQL(statements).format(role=name, schema=schema_name, verifier=verifier))
        conn.execute(sql.SQL("COMMENT ON ROLE {} IS {}").format(name, _seal(conn, role, password, statements)))
