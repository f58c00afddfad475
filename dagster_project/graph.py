"""The projection into Neo4j, and the check that it agrees with Postgres."""

import dagster

from dagster_project.catalog import describe_graph
from dagster_project.resources import Run
from schema.database import get_state, set_state


# It waits for all of the publication, so that Postgres is finished even when Neo4j is down.
@dagster.asset(deps=["narratives"], group_name="graph", kinds={"neo4j"})
def narrative_graph(run: dagster.ResourceParam[Run]) -> dagster.MaterializeResult:
    """Entities as nodes and narratives as relationships. Only the difference is applied, in one transaction."""
    from analytics.graph.projection import project

    with run.workspace.graph() as store:
        metadata = project(run.conn, store) | describe_graph(store)
    # So that `hustings status` can tell whether the graph is behind while Neo4j is down.
    set_state(run.conn, "projected", get_state(run.conn, "publication"))
    return dagster.MaterializeResult(metadata=metadata)


@dagster.asset_check(asset=narrative_graph)
def graph_agrees_with_postgres(run: dagster.ResourceParam[Run]) -> dagster.AssetCheckResult:
    """Every entity, speaker and narrative is in the graph once, with the same ends, words and counts."""
    from analytics.graph.agreement import differences

    with run.workspace.graph() as store:
        counts = differences(run.conn, store)
    differing = ", ".join(f"{count:,} rows of {name}" for name, count in counts.items() if count)
    return dagster.AssetCheckResult(
        passed=not differing,
        metadata={f"differing_{name}": count for name, count in counts.items()},
        description=f"{differing} are on one side only. `hustings run` repairs the graph." if differing else "",
    )
