"""What a workspace holds and how to reach it."""

from typing import Any
from urllib.parse import quote, urlsplit

from hustings.neo4j_import import import_neo4j
from hustings.workspace import Workspace
from schema.database import get_state, scalar
from schema.errors import HustingsError
from schema.reader import reader_exists

_STOPPED = "stopped; `hustings up` starts it"
_COUNTS = {
    "speeches": "SELECT count(*) FROM speech_records",
    "sentences": "SELECT coalesce(sum(sentences), 0) FROM tagged_texts JOIN speech_records USING (text_id)",
    "narratives": "SELECT count(*) FROM narrative_records WHERE listed",
    "failed_speeches": """SELECT count(*) FROM speech_records LEFT JOIN tagged_texts t USING (text_id)
                          LEFT JOIN extracted_texts x USING (text_id) WHERE coalesce(t.error, x.error) IS NOT NULL""",
    "unpublished_changes": "SELECT count(*) FROM incoming_speeches",
}


def _postgres(workspace: Workspace) -> dict[str, Any]:
    from psycopg.conninfo import conninfo_to_dict

    is_running = bool(workspace.settings.database_url or workspace.postgres.daemon.find())
    facts: dict[str, Any] = {"postgres": "running" if is_running else _STOPPED}
    has_reader = True
    if is_running:
        with workspace.connect() as conn:
            facts |= {name: scalar(conn, query) for name, query in _COUNTS.items()}
            facts["publication"] = get_state(conn, "publication") or 0
            facts["freeze"] = get_state(conn, "freeze") or "none"
            has_reader = reader_exists(conn, workspace.reader_role)
    given = conninfo_to_dict(workspace.database_url)
    host, port, database = (
        given.get("host", "localhost"),
        given.get("port", 5432),
        given.get("dbname", given.get("user")),
    )
    facts |= {"host": host, "port": str(port), "database": database, "schema": workspace.settings.database_schema}
    if not has_reader:
        return facts | {"user": "your own: this server does not let Hustings create a read-only role"}
    user, password = workspace.reader_role, workspace.record.reader_password
    url = f"postgresql://{user}:{password}@{quote(str(host), safe='')}:{port}/{quote(str(database))}"
    return facts | {"user": user, "password": password, "postgres_url": url}


def _neo4j(workspace: Workspace, has_postgres: bool) -> dict[str, Any]:
    url = urlsplit(workspace.neo4j_url)
    facts = {
        "neo4j": _STOPPED,
        "neo4j_url": f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
        "neo4j_user": url.username,
    }
    if not workspace.settings.neo4j_url:
        facts["neo4j_password"] = url.password
    is_current = None
    if workspace.settings.neo4j_url or workspace.neo4j.daemon.find():
        import_neo4j()
        from neo4j.exceptions import DriverError, Neo4jError

        from analytics.graph.agreement import graph_is_current

        try:
            with workspace.graph() as store:
                facts["neo4j"] = "running"
                if has_postgres:
                    with workspace.connect() as conn:
                        is_current = graph_is_current(conn, store)
        except (HustingsError, DriverError, Neo4jError) as error:
            facts["neo4j"] = str(error).splitlines()[0]
    if has_postgres and is_current is None:
        with workspace.connect() as conn:
            is_current = get_state(conn, "projected") == get_state(conn, "publication")
    if is_current is not None:
        facts["graph"] = "up to date" if is_current else "behind Postgres; `hustings run` brings it up to date"
    return facts


def describe(workspace: Workspace) -> dict[str, Any]:
    ui = workspace.dagster.url if workspace.dagster.daemon.find() else _STOPPED
    postgres = _postgres(workspace)
    neo4j = _neo4j(workspace, postgres["postgres"] != _STOPPED)
    return {"workspace": str(workspace.home), **postgres, **neo4j, "dagster_ui": ui}
