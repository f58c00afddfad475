"""The stages after ingestion. Each calls a plain function and reports its counts."""

from collections.abc import Iterator

import dagster

from dagster_project.catalog import describe_relations
from dagster_project.publication import publish
from dagster_project.resources import Run

# Each is named after its view, and has a group, the assets that it is made from, and a description.
_PUBLISHED = {
    "speeches": ("speeches", ["incoming_speeches"], "A speaker's turn, with its date, debate, party and text."),
    "speech_search": ("speeches", ["speeches"], "The full-text index, which `hustings search` reads."),
    "sentences": ("speeches", ["speeches", "tagged_texts"], "A sentence of a speech, with its sentiment."),
    "roles": ("speeches", ["sentences"], "One semantic role of one verb: who acts, on what, when, and so on."),
    "entities": ("narratives", ["roles"], "A name, or a group of phrases that mean the same thing."),
    "statements": ("narratives", ["roles", "entities"], "One agent-verb-patient telling, with the speaker's stance."),
    "narratives": ("narratives", ["statements"], "A substantive statement that recurs, with its counts."),
    "narrative_partisanship": ("narratives", ["narratives"], "How far a narrative leans to one of two parties."),
    "dqi_predictions": ("discourse_quality", ["sentences"], "How likely a speech is to have each of 12 indicators."),
    "dqi_scores": ("discourse_quality", ["dqi_predictions"], "A speech's discourse quality index, from 0 to 12."),
}


@dagster.asset(deps=["incoming_speeches"], group_name="tagging", kinds={"postgres", "onnx"})
def tagged_texts(context: dagster.AssetExecutionContext, run: dagster.ResourceParam[Run]) -> dagster.MaterializeResult:
    """One tagger pass over each new sentence, committed in batches so that an interrupted run resumes."""
    from analytics.tagger.stage import tag_speeches

    workspace = run.workspace
    counts = tag_speeches(run.conn, workspace.settings.tagger, workspace.cache, run.progress)
    described = describe_relations(run.conn, context.instance, ["tagged_texts"])
    return dagster.MaterializeResult(metadata=counts | described["tagged_texts"])


@dagster.multi_asset(
    specs=[
        dagster.AssetSpec(name, deps=deps, group_name=group, description=description, kinds={"postgres"})
        for name, (group, deps, description) in _PUBLISHED.items()
    ]
)
def publication(
    context: dagster.AssetExecutionContext, run: dagster.ResourceParam[Run]
) -> Iterator[dagster.MaterializeResult]:
    """All that analysts query. These assets are one step because they change in one transaction."""
    from analytics.search import index_speeches

    run.workspace.launch_graph()
    counts = {"speech_search": index_speeches(run.conn, run.progress)}
    counts |= publish(run)
    for name, described in describe_relations(run.conn, context.instance, _PUBLISHED).items():
        yield dagster.MaterializeResult(asset_key=name, metadata=counts.get(name, {}) | described)


@dagster.asset_check(asset="sentences", description="Sentences, roles and statements point at their own characters.")
def offsets_match_text(run: dagster.ResourceParam[Run]) -> dagster.AssetCheckResult:
    from analytics.offsets import find_bad_offsets

    verified, faulty = find_bad_offsets(run.conn)
    return dagster.AssetCheckResult(
        passed=not faulty,
        description=f"Offsets are wrong in the speeches with these ids: {faulty[:20]}." if faulty else None,
        metadata={"sentences_verified": verified, "speeches_at_fault": len(faulty)},
    )
