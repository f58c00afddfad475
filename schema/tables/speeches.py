"""Speeches: their words, what is published about them, and the changes that wait for publication."""

from sqlalchemy import BigInteger, Boolean, Column, Date, ForeignKey, Index, Integer, Table, Text, UniqueConstraint
from sqlalchemy.dialects.postgresql import JSONB

from schema.base import column, metadata, owned_by

speech_texts = Table(
    "speech_texts",
    metadata,
    column("text_id", BigInteger, "Identifies one wording of one speech.", primary_key=True),
    column("speech_id", BigInteger, "The speech.", index=True),
    column("digest", Text, "SHA-256 of the text, in hexadecimal."),
    column("text", Text, "The words of the turn. All character offsets count from 0 into this."),
    comment="One wording of a speech, never changed. What the tagger finds hangs on it and is deleted with it.",
)

speaker_records = Table(
    "speaker_records",
    metadata,
    column("speaker_id", BigInteger, "Identifies one person in one legislature.", primary_key=True),
    column("legislature", Text, "The legislature, as the source names it.", nullable=True),
    column("speaker", Text, "The speaker's name, the same in all their turns."),
    comment="One person who speaks.",
)


def _wording_column() -> Column:
    return column("text_id", BigInteger, "Its current wording.", ForeignKey("speech_texts.text_id"), unique=True)


def _speech_columns() -> list[Column]:
    return [
        column("speech_id", BigInteger, "Identifies a speech, also after its text is corrected.", primary_key=True),
        column("source", Text, "The collection within which `source_id` is unique."),
        column("source_id", Text, "The input's id for the speech.", nullable=True),
        column("source_key", Text, "Its first `source_id`, or a digest where it had none. Never changes."),
        column("sitting", Text, "The sitting: turns with the same value are ordered by `position`."),
        column("edition", Text, "The edition of the sitting's transcript.", nullable=True),
        column("legislature", Text, "The legislature, as the source names it.", nullable=True),
        column("chamber", Text, "The chamber or committee.", nullable=True),
        column("date", Date, "The day of the sitting.", nullable=True),
        column("debate", Text, "The heading under which the turn was spoken.", nullable=True),
        column("position", Integer, "Speaking order within the sitting; NULL when unknown.", nullable=True),
        column("speaker_label", Text, "The speaker as the source prints them.", nullable=True),
        column("party", Text, "The speaker's party on that day.", nullable=True),
        column("is_chair", Boolean, "Whether the turn is the presiding officer's or a clerk's."),
    ]


speech_records = Table(
    "speech_records",
    metadata,
    *_speech_columns(),
    _wording_column(),
    column(
        "speaker_id", BigInteger, "The speaker.", ForeignKey("speaker_records.speaker_id"), nullable=True, index=True
    ),
    column("party_label", Text, "The party as the source prints it.", nullable=True),
    UniqueConstraint("source", "source_key"),
    Index(None, "sitting", "position"),
    comment="One published speech, without its text. The view `speeches` adds it.",
)

incoming_speeches = Table(
    "incoming_speeches",
    metadata,
    *_speech_columns(),
    _wording_column(),
    column("withdrawn", Boolean, "Whether the change is to remove the speech."),
    UniqueConstraint("source", "source_key"),
    comment="One new, changed or withdrawn speech that analysts will see at the next publication.",
)

loaded_files = Table(
    "loaded_files",
    metadata,
    column("file_id", BigInteger, "Identifies a file.", primary_key=True),
    column("file", Text, "Its full path when it was read.", unique=True),
    column("source", Text, "The collection that its new speeches join."),
    column("fingerprint", Text, "Digest of its content and of how it was read.", nullable=True),
    comment="One file that has been read.",
)

loaded_speeches = Table(
    "loaded_speeches",
    metadata,
    *_speech_columns(),
    column("file_id", BigInteger, "The file that brought it.", ForeignKey("loaded_files.file_id"), index=True),
    column("part", Text, "The piece of a sitting that is published in pieces; they sort in order.", nullable=True),
    column("speaker_key", Text, "The source's identifier for the speaker.", nullable=True),
    column("speaker_name", Text, "The speaker's name in the source's list of members.", nullable=True),
    column("digest", Text, "SHA-256 of the text, in hexadecimal."),
    column("characters", Integer, "Length of the text."),
    column("withdrawn", Boolean, "Whether it has been withdrawn. If it returns, it keeps its id."),
    UniqueConstraint("source", "source_key"),
    Index(None, "source_id"),
    Index(None, "digest"),
    Index(None, "sitting"),
    Index(None, "date"),
    comment="One speech as its source last stated it, against which new input is recognised.",
)

roster_entries = Table(
    "roster_entries",
    metadata,
    column("roster", Text, "The roster's name.", primary_key=True),
    column("entry", Integer, "The row of the roster.", primary_key=True),
    column("legislature", Text, "The legislature; NULL stands for any.", nullable=True),
    column("name", Text, "The member's name."),
    column("speaker_key", Text, "The identifier that transcripts give the member.", nullable=True),
    column("party", Text, "The member's party in this period.", nullable=True),
    column("valid_from", Date, "The first day of the period.", nullable=True),
    column("valid_to", Date, "The last day of the period.", nullable=True),
    column("attributes", JSONB, "The roster's other columns."),
    comment="One member in one period, from a user's roster.",
)

speaker_attributes = Table(
    "speaker_attributes",
    metadata,
    column("speaker_id", BigInteger, "The speaker.", owned_by("speaker_records.speaker_id"), index=True),
    column("attribute", Text, "A column of the roster, in lower case, such as gender."),
    column("value", Text, "The roster's value."),
    column("valid_from", Date, "The first day on which it holds; NULL when open.", nullable=True),
    column("valid_to", Date, "The last day on which it holds; NULL when open.", nullable=True),
    comment="One thing that a roster says of a speaker for a period.",
)
