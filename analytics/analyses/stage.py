"""Store the analyses that are too slow to work out on demand."""

from analytics.analyses.partisanship import PRIOR_WEIGHTS
from analytics.analyses.scope import PLANNER_SETTINGS, set_locally, sql_file
from analytics.narratives.options import NarrativeOptions
from analytics.queries import bind
from schema.database import Connection, scalar, set_state


def refresh_analyses(conn: Connection, options: NarrativeOptions) -> dict[str, int]:
    """One new telling changes a party's total, and with it every log-odds, so all are replaced."""
    # Rows that this transaction wrote have no statistics yet, and a nested loop over them would be quadratic.
    settings = PLANNER_SETTINGS | {"enable_nestloop": "off"}
    with conn.transaction():
        before = {name: scalar(conn, "SELECT current_setting(%s)", (name,)) for name in settings}
        set_locally(conn, settings)
        conn.execute("ANALYZE telling_records, narrative_records, entity_records, speech_records")
        conn.execute("DELETE FROM partisanship_records")
        parameters = {"prior_weight": PRIOR_WEIGHTS[options.log_odds]}
        query = bind(sql_file("partisanship"), parameters, "%({})s")
        comparisons = conn.execute(f"INSERT INTO partisanship_records\n{query}", parameters).rowcount
        conn.execute("ANALYZE partisanship_records")
        set_state(conn, "log_odds", options.log_odds)
        set_locally(conn, before)
    significant = scalar(conn, "SELECT count(*) FROM narrative_partisanship WHERE significant AND z > 0")
    return {"party_comparisons": comparisons, "significant_leans": significant}
