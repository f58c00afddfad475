"""The one transaction in which everything that analysts see changes."""

from dagster_project.resources import Counts, Run
from schema.database import Connection, get_state, scalar, set_state
from schema.errors import HustingsError

_UNTAGGED = """SELECT count(*) FROM incoming_speeches i
               WHERE NOT withdrawn AND NOT EXISTS (SELECT FROM tagged_texts t WHERE t.text_id = i.text_id)"""
_TOTALS = {
    "speeches": "SELECT count(*) FROM speech_records",
    "sentences": "SELECT sum(sentences) FROM tagged_texts JOIN speech_records USING (text_id)",
    "statements": "SELECT count(*) FROM statement_records",
    "entities": "SELECT count(*) FROM entity_records",
    "narratives": "SELECT count(*) FROM narrative_records WHERE listed",
}


def _totals(conn: Connection, counts: dict[str, Counts]) -> dict[str, Counts]:
    return counts | {
        name: {"in_all": scalar(conn, query) or 0} | counts.get(name, {}) for name, query in _TOTALS.items()
    }


def publish(run: Run) -> dict[str, Counts]:
    from analytics.analyses.stage import refresh_analyses
    from analytics.dqi.stage import score_speeches
    from analytics.entities.stage import request_refit
    from analytics.freezing import options_in_force, refuse_other_models
    from analytics.narratives.stage import refresh_narratives
    from ingest.demo import retire_demo
    from ingest.publication import publish_speeches

    conn, settings = run.conn, run.workspace.settings
    with conn.transaction():
        if untagged := scalar(conn, _UNTAGGED):
            raise HustingsError(f"{untagged:,} speeches are not tagged yet. Materialise `tagged_texts` first.")
        options = options_in_force(conn, settings.narratives)
        if retire_demo(conn):
            request_refit(conn)
        counts = {"speeches": publish_speeches(conn)}
        if changes := refresh_narratives(conn, options, run.workspace.cache, run.progress):
            changes["narratives"] |= refresh_analyses(conn, options)
            set_state(conn, "publication", (get_state(conn, "publication") or 0) + 1)
        counts |= changes | {"dqi_predictions": score_speeches(conn, settings.dqi, run.progress)}
        refuse_other_models(conn)
    return _totals(conn, counts)
