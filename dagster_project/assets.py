"""The stages after ingestion. Each calls a plain function and reports its counts."""

from collections.abc import Iterator

import dagster

from dagster_project.publication import publish
from dagster_project.resources import Run

_PUBLISHED = {
    "speeches": ["incoming_speeches"],
    "sentences": ["speeches", "tagged_texts"],
    "roles": ["sentences"],
    "entities": ["roles"],
    "statements": ["roles", "entities"],
    "narratives": ["statements"],
    "dqi_predictions": ["sentences"],
}


@dagster.asset(deps=["incoming_speeches"], group_name="tagging", kinds={"postgres", "onnx"})
def tagged_texts(run: dagster.ResourceParam[Run]) -> dagster.MaterializeResult:
    """One tagger pass over each new sentence, committed in batches so that an interrupted run resumes."""
    from analytics.tagger.stage import tag_speeches

    workspace = run.workspace
    counts = tag_speeches(run.conn, workspace.settings.tagger, workspace.cache, run.progress)
    return dagster.MaterializeResult(metadata=counts)


@dagster.multi_asset(
    specs=[
        dagster.AssetSpec(name, deps=deps, group_name="published", kinds={"postgres"})
        for name, deps in _PUBLISHED.items()
    ]
)
def publication(run: dagster.ResourceParam[Run]) -> Iterator[dagster.MaterializeResult]:
    """All that analysts query. These assets are one step because they change in one transaction."""
    run.workspace.launch_graph()
    counts = publish(run)
    for name in _PUBLISHED:
        yield dagster.MaterializeResult(asset_key=name, metadata=counts.get(name, {}))


@dagster.asset_check(asset="sentences", description="Sentences, roles and statements point at their own characters.")
def offsets_match_text(run: dagster.ResourceParam[Run]) -> dagster.AssetCheckResult:
    from analytics.offsets import find_bad_offsets

    verified, faulty = find_bad_offsets(run.conn)
    return dagster.AssetCheckResult(
        passed=not faulty,
        description=f"Offsets are wrong in the speeches with these ids: {faulty[:20]}." if faulty else None,
        metadata={"sentences_verified": verified, "speeches_at_fault": len(faulty)},
    )
