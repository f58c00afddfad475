"""Give every phrase an entity: keep the vocabulary up to date, apply the corrections, store the difference."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from analytics.entities.corrections import Correction, Entities, corrected_entities, read_corrections
from analytics.entities.usage import count_usage, read_usage
from analytics.freezing import restore_frozen_vocabulary
from analytics.narratives.extraction import RULES
from analytics.narratives.options import NarrativeOptions
from schema.database import Connection, copy_rows, get_state, register_model, reserve_ids, scalar, set_state
from schema.progress import Progress

# Raise it with any change to how phrases are grouped, and the next run refits.
_GROUPING_VERSION = 2
VOCABULARY = "vocabulary"
# The vocabulary is outgrown when the mentions have doubled, and by enough to matter.
_GROWTH = 2
_LEAST_GROWTH = 2000


def describe_grouping(options: NarrativeOptions) -> dict[str, Any]:
    chosen = options.model_dump(include={"embedding", "clustering", "clusters", "named_entities"})
    return {"name": "all-MiniLM-L6-v2", "version": _GROUPING_VERSION, "rules": RULES["version"], **chosen}


def request_refit(conn: Connection) -> None:
    set_state(conn, VOCABULARY, None)


def _stage(conn: Connection, table: str, columns: dict[str, str], rows: Iterable[Sequence[Any]]) -> None:
    conn.execute(f"CREATE TEMP TABLE {table} ({', '.join(map(' '.join, columns.items()))}) ON COMMIT DROP")
    copy_rows(conn, table, list(columns), rows)
    conn.execute(f"ANALYZE {table}")


def _group_phrases(conn: Connection, options: NarrativeOptions, cache: Path, progress: Progress, refit: bool) -> None:
    """Without a refit, no phrase leaves its group: a new one joins the group of its most used old relative."""
    from analytics.entities.embedding import Embedder
    from analytics.entities.vocabulary import fit_vocabulary, label_of

    query = "SELECT phrase, group_label, group_kind FROM phrase_records WHERE group_label IS NOT NULL"
    old = {} if refit else {phrase: (label, kind) for phrase, label, kind in conn.execute(query)}
    rows = []
    for group in fit_vocabulary(read_usage(conn), options, Embedder(conn, cache, progress)):
        known = next((old[usage.phrase] for usage in group if usage.phrase in old), None)
        label, kind = known or (label_of(group), group[0].kind)
        rows += [(usage.phrase, label, kind) for usage in group if usage.phrase not in old]
    _stage(conn, "grouped", {"phrase": "text", "label": "text", "kind": "text"}, rows)
    conn.execute(
        """UPDATE phrase_records p SET group_label = g.label, group_kind = g.kind FROM grouped g
           WHERE g.phrase = p.phrase AND (p.group_label, p.group_kind) IS DISTINCT FROM (g.label, g.kind);
           DROP TABLE grouped"""
    )


def _store(conn: Connection, entities: Entities, model_id: int) -> None:
    """An entity keeps its id for as long as it keeps its label or, failing that, its most used phrase."""
    stored = {
        row[1]: row
        for row in conn.execute("SELECT entity_id, label, kind, mentions, hidden, model_id FROM entity_records")
    }
    old_ids: dict[str, int] = dict(conn.execute("SELECT phrase, entity_id FROM phrase_records").fetchall())
    vacated = {row[0] for label, row in stored.items() if label not in entities.by_label}
    ids: dict[str, int] = {}
    for label, entity in entities.by_label.items():
        if label in stored:
            ids[label] = stored[label][0]
        elif (entity_id := old_ids[entity.members[0].phrase]) in vacated:
            vacated.remove(entity_id)
            ids[label] = entity_id
    new = [label for label in entities.by_label if label not in ids]
    ids |= {label: entity_id for entity_id, label in enumerate(new, reserve_ids(conn, "entity_id", len(new)))}

    rows = (
        (ids[label], label, entity.kind, sum(member.mentions for member in entity.members), entity.hidden, model_id)
        for label, entity in entities.by_label.items()
    )
    types = {
        "entity_id": "bigint",
        "label": "text",
        "kind": "text",
        "mentions": "int",
        "hidden": "bool",
        "model_id": "int",
    }
    _stage(conn, "changed", types, (row for row in rows if row != stored.get(row[1])))
    moves = ((member.phrase, ids[label]) for label, entity in entities.by_label.items() for member in entity.members)
    _stage(
        conn,
        "moved",
        {"phrase": "text", "entity_id": "bigint"},
        (move for move in moves if old_ids[move[0]] != move[1]),
    )
    conn.execute(
        """INSERT INTO entity_records (entity_id, label, kind, mentions, hidden, model_id) SELECT * FROM changed
           ON CONFLICT (entity_id) DO UPDATE SET (label, kind, mentions, hidden, model_id)
               = (excluded.label, excluded.kind, excluded.mentions, excluded.hidden, excluded.model_id);
           ANALYZE entity_records;
           UPDATE phrase_records p SET entity_id = m.entity_id FROM moved m WHERE m.phrase = p.phrase;
           ANALYZE phrase_records;
           DROP TABLE changed, moved"""
    )
    conn.execute("DELETE FROM entity_records WHERE entity_id = ANY(%s)", (list(vacated),))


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
    if refit or scalar(conn, "SELECT true FROM phrase_records WHERE group_label IS NULL LIMIT 1"):
        _group_phrases(conn, options, cache, progress, refit)
    if refit:
        set_state(conn, VOCABULARY, {"model_id": model_id, "mentions": mentions})
    corrections = read_corrections(conn) if frozen is None else list(map(Correction._make, frozen))
    entities, waiting = corrected_entities(conn, corrections)
    _store(conn, entities, model_id)
    return {"refitted": int(refit), "corrections_without_a_match": len(waiting)}
