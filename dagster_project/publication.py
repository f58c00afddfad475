"""The one transaction in which everything that analysts see changes."""

from dagster_project.resources import Counts, Run


def publish(run: Run) -> dict[str, Counts]:
    from ingest.publication import publish_speeches

    conn = run.conn
    with conn.transaction():
        return {"speeches": publish_speeches(conn)}
