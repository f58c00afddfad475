"""The Postgres role for BI tools and notebooks, which can read the workspace and write nothing."""

from psycopg import sql

from schema.database import Connection, scalar

_GRANTS = """
    GRANT USAGE ON SCHEMA {schema} TO {role};
    GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO {role};
    ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT SELECT ON TABLES TO {role};
    ALTER ROLE {role} SET search_path TO {schema};
    ALTER ROLE {role} SET default_transaction_read_only TO on;
"""
# What Postgres lets every role write. Only on our own server may we take it away.
_PRIVATE_DATABASE = """
    ALTER DATABASE {database} SET search_path TO {schema}, public;
    REVOKE TEMPORARY ON DATABASE {database} FROM PUBLIC;
    REVOKE CONNECT ON DATABASE postgres, template1 FROM PUBLIC;
    REVOKE EXECUTE ON FUNCTION lo_creat, lo_create, lo_from_bytea FROM PUBLIC;
"""


def reader_exists(conn: Connection, role: str) -> bool:
    query = "SELECT has_schema_privilege(oid, current_schema(), 'USAGE') FROM pg_roles WHERE rolname = %s"
    return bool(scalar(conn, query, (role,)))


def install_reader(conn: Connection, role: str, password: str, *, owns_database: bool) -> None:
    """Does nothing where the role is in place, or where the server does not let us create roles."""
    if reader_exists(conn, role):
        return
    if not scalar(conn, "SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user"):
        return
    names = {
        "role": sql.Identifier(role),
        "schema": sql.Identifier(scalar(conn, "SELECT current_schema()")),
        "database": sql.Identifier(conn.info.dbname),
    }
    with conn.transaction():
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('hustings reader'))")
        if not scalar(conn, "SELECT true FROM pg_roles WHERE rolname = %s", (role,)):
            # Hashed here, so that the password never reaches the server's log.
            verifier = conn.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
            conn.execute(sql.SQL("CREATE ROLE {} LOGIN PASSWORD {}").format(names["role"], verifier))
        conn.execute(sql.SQL(_GRANTS + _PRIVATE_DATABASE if owns_database else _GRANTS).format(**names))
