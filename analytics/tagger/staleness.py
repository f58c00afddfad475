"""Queueing the texts that another tagger read."""

import json
from typing import Any

from psycopg import sql

from schema.database import Connection, reserve_ids, scalar
from schema.tables.speeches import incoming_speeches, speech_records, speech_texts


def queue_stale_texts(conn: Connection, description: dict[str, Any]) -> None:
    """A published text is copied, so that analysts keep its old results until the new ones are published."""
    # Moving a workspace between a CPU and a GPU is no reason to tag it again.
    decisive = {key: value for key, value in description.items() if key != "number_format"}
    others = scalar(
        conn,
        "SELECT array_agg(model_id) FROM models WHERE kind = 'tagger' AND NOT details @> %s::jsonb",
        (json.dumps(decisive),),
    )
    if not others:
        return
    with conn.transaction():
        conn.execute(
            """DELETE FROM tagged_texts t WHERE model_id = ANY(%s)
               AND NOT EXISTS (SELECT FROM speech_records r WHERE r.text_id = t.text_id)""",
            (others,),
        )
        conn.execute(
            "CREATE TEMPORARY TABLE stale_texts (speech_id bigint, text_id bigint, rank bigint) ON COMMIT DROP"
        )
        count = conn.execute(
            """INSERT INTO stale_texts
               SELECT r.speech_id, r.text_id, row_number() OVER (ORDER BY r.text_id) - 1
               FROM speech_records r JOIN tagged_texts t USING (text_id)
               LEFT JOIN incoming_speeches i USING (speech_id)
               WHERE t.model_id = ANY(%s) AND (i.speech_id IS NULL OR (i.text_id = r.text_id AND NOT i.withdrawn))""",
            (others,),
        ).rowcount
        if count:
            conn.execute("ANALYZE stale_texts")
            _queue_copies(conn, reserve_ids(conn, "text_id", count))


def _queue_copies(conn: Connection, first_id: int) -> None:
    def with_columns(query: Any, names: list[str]) -> sql.Composed:
        columns = [name for name in names if name != "text_id"]
        return sql.SQL(query).format(
            columns=sql.SQL(", ").join(map(sql.Identifier, columns)),
            values=sql.SQL(", ").join(sql.Identifier("old", name) for name in columns),
        )

    copy_texts = """INSERT INTO speech_texts (text_id, {columns})
                    SELECT %s + s.rank, {values} FROM stale_texts s JOIN speech_texts old USING (text_id)"""
    queue = """INSERT INTO incoming_speeches (text_id, withdrawn, {columns})
               SELECT %s + s.rank, false, {values} FROM stale_texts s JOIN speech_records old USING (speech_id)
               ON CONFLICT (speech_id) DO UPDATE SET text_id = excluded.text_id"""
    common = [column.name for column in speech_records.c if column.name in incoming_speeches.c]
    conn.execute(with_columns(copy_texts, speech_texts.c.keys()), (first_id,))
    conn.execute(with_columns(queue, common), (first_id,))
