"""What the tagger gives. Rows are committed in batches, and show in views once their text is published."""

from sqlalchemy import ARRAY, REAL, BigInteger, Boolean, ForeignKey, Integer, LargeBinary, Table, Text

from schema.base import column, metadata, owned_by

tagged_texts = Table(
    "tagged_texts",
    metadata,
    column("text_id", BigInteger, "The wording that was tagged.", owned_by("speech_texts.text_id"), primary_key=True),
    column("model_id", Integer, "The tagger that read it.", ForeignKey("models.model_id")),
    column("sentences", Integer, "Number of sentences found."),
    column("foreign_sentences", Integer, "How many of them are not English."),
    column("words", Integer, "Number of words, counting punctuation marks."),
    column("vector", LargeBinary, "Mean, then maximum, of its sentence vectors; little-endian float16.", nullable=True),
    column("error", Text, "Why tagging failed; NULL when it did not.", nullable=True),
    comment="One wording of a speech that the tagger has read, or failed on.",
)

sentence_records = Table(
    "sentence_records",
    metadata,
    column("sentence_id", BigInteger, "Identifies a sentence; rises through a speech.", primary_key=True),
    column("text_id", BigInteger, "The wording that it is in.", owned_by("tagged_texts.text_id"), index=True),
    column("start_char", Integer, "Offset of its first character in `speeches.text`, from 0."),
    column("end_char", Integer, "Offset just past its last character."),
    column("words", Integer, "Number of words, counting punctuation marks."),
    column("sentiment", REAL, "VADER compound score, from -1 to 1; NULL when not English.", nullable=True),
    column("is_english", Boolean, "False for a sentence in another language, which yields no statements."),
    column("text", Text, "The sentence."),
    column("lemmas", Text, "The lemma of each word, separated by spaces."),
    column("tokens", LargeBinary, "Each word's offsets, tag, head and relation, packed."),
    column("spans", LargeBinary, "Its names, verbs and roles as runs of words, packed."),
    column("first_frame_id", BigInteger, "The id of its first verb; the others follow."),
    column("signals", LargeBinary, "The 12 DQI signals, little-endian float16."),
    comment="One sentence with all that the tagger says of its words.",
)

frame_records = Table(
    "frame_records",
    metadata,
    column("frame_id", BigInteger, "Identifies one use of a verb.", primary_key=True),
    column("sentence_id", BigInteger, "Its sentence.", owned_by("sentence_records.sentence_id"), index=True),
    column("verb_start", Integer, "Offset of the predicate word in `speeches.text`."),
    column("verb", Text, "The verb's lemma, with its particle."),
    column("roles", ARRAY(Text), "PropBank labels of the verb's roles."),
    column("start_chars", ARRAY(Integer), "Where each role starts in `speeches.text`."),
    column("end_chars", ARRAY(Integer), "Offset just past each role."),
    comment="One verb with its roles. The view `roles` gives a row for each.",
)
