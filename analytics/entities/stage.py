"""Give every phrase an entity: keep the vocabulary up to date, apply the corrections, store the difference."""

from pathlib import Path
from typing import Any

from analytics.entities.corrections import Correction, corrected_entities, read_corrections
from analytics.entities.storing import stage_rows, store_entities
from analytics.entities.usage import count_usage, read_usage, settle_spellings
from analytics.freezing import restore_frozen_vocabulary
from analytics.narratives.extraction import RULES
from analytics.narratives.options import NarrativeOptions
from schema.database import Connection, get_state, register_model, scalar, set_state
from schema.progress import Progress

# Raise it with any change to how phrases are grouped, and the next run refits.
_GROUPING_VERSION = 5
VOCABULARY = "vocabulary"
# The vocabulary is outgrown when the mentions have doubled, and by enough to matter.
_GROWTH = 2
_LEAST_GROWTH = 2000


def describe_grouping(options: NarrativeOptions) -> dict[str, Any]:
    chosen = options.model_dump(include={"embedding", "clustering", "clusters", "named_entities"})
    return {"name": "all-MiniLM-L6-v2", "version": _GROUPING_VERSION, "rules": RULES["version"], **chosen}


def request_refit(conn: Connection) -> None:
    set_state(conn, VOCABULARY, None)


def _group_phrases(conn: Connection, options: NarrativeOptions, cache: Path, progress: Progress, refit: bool) -> None:
    """Without a refit, no phrase leaves its group: a new one joins the group of its most used old relative."""
    from analytics.entities.embedding import Embedder
    from analytics.entities.vocabulary import fit_vocabulary, label_of

    query = "SELECT phrase, group_label, group_kind FROM phrase_records WHERE group_label IS NOT NULL"
    old = {} if refit else {phrase: (label, kind) for phrase, label, kind in conn.execute(query)}
    rows = []
    members = [name for (name,) in conn.execute("SELECT speaker FROM speaker_records")]
    for group in fit_vocabulary(read_usage(conn), options, Embedder(conn, cache, progress), members):
        known = next((old[usage.phrase] for usage in group if usage.phrase in old), None)
        label, kind = known or (label_of(group), group[0].kind)
        rows += [(usage.phrase, label, kind) for usage in group if usage.phrase not in old]
    stage_rows(conn, "grouped", {"phrase": "text", "label": "text", "kind": "text"}, rows)
    conn.execute(
        """UPDATE phrase_records p SET group_label = g.label, group_kind = g.kind FROM grouped g
           WHERE g.phrase = p.phrase AND (p.group_label, p.group_kind) IS DISTINCT FROM (g.label, g.kind);
           DROP TABLE grouped"""
    )
    if refit:
        conn.execute("ANALYZE phrase_records")


def update_entities(
    conn: Connection, options: NarrativeOptions, cache: Path, progress: Progress, *, recount: bool
) -> dict[str, int]:
    """`recount` says that statements have changed. A frozen vocabulary takes in new phrases but is never refitted."""
    if recount:
        count_usage(conn)
    model_id = register_model(conn, "entities", describe_grouping(options))
    mentions = scalar(conn, "SELECT coalesce(sum(mentions), 0) FROM phrase_records")
    frozen = restore_frozen_vocabulary(conn)
    fitted = get_state(conn, VOCABULARY)
    refit = frozen is None and (
        not fitted
        or fitted["model_id"] != model_id
        or mentions >= max(_GROWTH * fitted["mentions"], fitted["mentions"] + _LEAST_GROWTH)
    )
    if refit:
        settle_spellings(conn)
    if refit or scalar(conn, "SELECT true FROM phrase_records WHERE group_label IS NULL LIMIT 1"):
        _group_phrases(conn, options, cache, progress, refit)
    if refit:
        set_state(conn, VOCABULARY, {"model_id": model_id, "mentions": mentions})
    corrections = read_corrections(conn) if frozen is None else list(map(Correction._make, frozen))
    entities, waiting = corrected_entities(conn, corrections)
    store_entities(conn, entities, model_id)
    return {"refitted": int(refit), "corrections_without_a_match": len(waiting)}
