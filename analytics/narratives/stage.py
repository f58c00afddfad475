"""From tagged sentences to narratives, doing only the steps whose input has changed."""

from pathlib import Path
from typing import Any

from analytics.entities.stage import VOCABULARY, describe_grouping, update_entities
from analytics.freezing import FREEZE
from analytics.narratives.extraction import update_statements
from analytics.narratives.options import NarrativeOptions
from analytics.narratives.tellings import update_narratives
from schema.database import Connection, get_state, scalar, set_state
from schema.progress import Progress

_STATE = "narrative_inputs"


def _checksum(conn: Connection, table: str, columns: str) -> int | None:
    checksum: int | None = scalar(conn, f"SELECT bit_xor(hash_record_extended(ROW({columns}), 0)) FROM {table}")
    return checksum


def _inputs(conn: Connection, options: NarrativeOptions) -> dict[str, Any]:
    return {
        "texts": _checksum(conn, "speech_records", "text_id"),
        "speeches": _checksum(conn, "speech_records", "speech_records.*"),
        "speakers": _checksum(conn, "speaker_records", "speaker_records.*"),
        "corrections": _checksum(conn, "entity_corrections", "entity_corrections.*"),
        "vocabulary": get_state(conn, VOCABULARY),
        "freeze": get_state(conn, FREEZE),
        "options": options.model_dump() | describe_grouping(options),
    }


def refresh_narratives(
    conn: Connection, options: NarrativeOptions, cache: Path, progress: Progress
) -> dict[str, dict[str, int]]:
    """Counts for statements, entities and narratives; nothing if all were up to date. Runs in a transaction."""
    before, now = get_state(conn, _STATE) or {}, _inputs(conn, options)
    statements = update_statements(conn, progress)
    recount = bool(statements["speeches_read"]) or before.get("texts") != now["texts"]
    if not recount and before == now:
        return {}
    progress("Grouping entities", 0, 1)
    entities = update_entities(conn, options, cache, progress, recount=recount)
    progress("Grouping entities", 1, 1)
    narratives = update_narratives(conn, options)
    set_state(conn, _STATE, _inputs(conn, options))
    return {"statements": statements, "entities": entities, "narratives": narratives}
