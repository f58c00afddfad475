"""The full-text index of speeches."""

from sqlalchemy import BigInteger, Index, Integer, Table
from sqlalchemy.dialects.postgresql import TSVECTOR

from schema.base import column, metadata, owned_by

search_records = Table(
    "search_records",
    metadata,
    column("text_id", BigInteger, "The wording that was indexed.", owned_by("speech_texts.text_id"), primary_key=True),
    column("passage", Integer, "Counts from 0. A speech of up to 70,000 characters is one passage.", primary_key=True),
    column("stems", TSVECTOR, "Its words, for `stems @@ websearch_to_tsquery('english', 'health care')`."),
    Index(None, "stems", postgresql_using="gin"),
    comment="One passage of one wording of a speech, in the full-text index.",
)
