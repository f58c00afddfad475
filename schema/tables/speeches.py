"""Speeches: their words, what is published about them, and the changes that wait for publication."""

from sqlalchemy import BigInteger, Boolean, Column, Date, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from schema.base import column, metadata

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


def _speech_columns() -> list[Column]:
    return [
        column("speech_id", BigInteger, "Identifies a speech, also after its text is corrected.", primary_key=True),
        column("text_id", BigInteger, "Its current wording.", ForeignKey("speech_texts.text_id"), unique=True),
        column("source", Text, "The collection within which `source_id` is unique."),
        column("source_id", Text, "The input's id for the speech.", nullable=True),
        column("source_key", Text, "`source_id`, or a digest of the speech where the input has no id."),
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
    column("speaker_id", BigInteger, "The speaker.", ForeignKey("speaker_records.speaker_id"), nullable=True, index=True),
    UniqueConstraint("source", "source_key"),
    Index(None, "sitting", "position"),
    comment="One published speech, without its text. The view `speeches` adds it.",
)

incoming_speeches = Table(
    "incoming_speeches",
    metadata,
    *_speech_columns(),
    column("withdrawn", Boolean, "Whether the change is to remove the speech."),
    UniqueConstraint("source", "source_key"),
    comment="One new, changed or withdrawn speech that analysts will see at the next publication.",
)
