"""Discourse quality: predictions, users' labels and the models that they train."""

from sqlalchemy import (
    ARRAY,
    REAL,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Date,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    func,
)

from schema.base import column, metadata, owned_by


def _created_at(comment: str) -> Column:
    return column("created_at", DateTime(timezone=True), comment, server_default=func.now())


dqi_records = Table(
    "dqi_records",
    metadata,
    column("text_id", BigInteger, "The wording that was scored.", owned_by("tagged_texts.text_id"), primary_key=True),
    column("model_id", Integer, "The model that scored it.", ForeignKey("models.model_id")),
    column("fingerprint", BigInteger, "Digest of the model and the context that it was given."),
    column("has_context", Boolean, "False where the turn before is unknown, so that the model did without it."),
    column("is_english", Boolean, "Whether most of its words are English. If not, do not rely on its predictions."),
    column("words", Integer, "Number of words, counting punctuation marks."),
    column("score", SmallInteger, "The index, 0 to 12: 2 plus the ten good indicators, less the two bad ones."),
    column("expected_score", REAL, "The index worked out from probabilities. Average this one."),
    column("paper_question", Boolean, "The rule of Fournier-Tombs and MacKenzie for question: a question mark."),
    column("paper_respect", Boolean, "Their rule for respect: a polite phrase, even `Thank you, Mr. Speaker`."),
    column("probabilities", ARRAY(REAL), "The probability of each indicator, in the order of `dqi_indicators`."),
    column("evidence", ARRAY(BigInteger), "For each indicator that is present, the id of its best sentence, else 0."),
    comment="All that is predicted of one wording of a speech. The views `dqi_predictions` and `dqi_scores` unfold it.",
)

dqi_scored_sittings = Table(
    "dqi_scored_sittings",
    metadata,
    column("sitting", Text, "The sitting.", primary_key=True),
    column("fingerprint", BigInteger, "Digest of its turns and of the active models when it was last scored."),
    comment="One sitting whose predictions are up to date, which a refresh need not read again.",
)

dqi_samples = Table(
    "dqi_samples",
    metadata,
    column("sample_id", Integer, "Identifies a set of speeches to be coded.", primary_key=True),
    column("purpose", Text, "`training` or `evaluation`. A speech drawn for evaluation is never trained on."),
    column("draw", Text, "How its speeches were chosen: `random`, `informative`, or `imported` where unknown."),
    column(
        "frame", LargeBinary, "For a random draw, a bit for each speech id: whether it stands for it.", nullable=True
    ),
    column("population", Integer, "Number of speeches that it was drawn from, if known.", nullable=True),
    column("seed", BigInteger, "The seed of the draw; NULL when imported.", nullable=True),
    _created_at("When it was drawn."),
    CheckConstraint("purpose IN ('training', 'evaluation')", name="purpose"),
    CheckConstraint("draw IN ('random', 'informative', 'imported')", name="draw"),
    comment="One draw of speeches for coding.",
)

# No key ties an item to its speech: it must outlive a correction or a withdrawal.
dqi_items = Table(
    "dqi_items",
    metadata,
    column("item_id", BigInteger, "Identifies one wording of a speech that is put to coders.", primary_key=True),
    column("sample_id", Integer, "The sample that its speech is in.", ForeignKey("dqi_samples.sample_id"), index=True),
    column("speech_id", BigInteger, "The speech, which may since have been corrected or withdrawn."),
    column("source_id", Text, "The input's id for the speech.", nullable=True),
    column("digest", Text, "SHA-256 of the text, in hexadecimal."),
    column("legislature", Text, "The legislature at the time.", nullable=True),
    column("date", Date, "The day of the sitting.", nullable=True),
    column("debate", Text, "The heading under which the turn was spoken.", nullable=True),
    column("speaker_label", Text, "The speaker as the source printed them.", nullable=True),
    column("context", Text, "The ends of the turns before, as coders see them."),
    column("text", Text, "The words that coders see."),
    UniqueConstraint("speech_id", "digest"),
    comment="One speech as it stood when it was drawn or its labels were imported.",
)

dqi_label_records = Table(
    "dqi_label_records",
    metadata,
    column("label_id", BigInteger, "Identifies a label; rises with time.", primary_key=True),
    column("item_id", BigInteger, "What was coded.", ForeignKey("dqi_items.item_id")),
    column("coder", Text, "Who coded it."),
    column("indicator", Text, "One of the twelve indicators."),
    column("value", SmallInteger, "1 if the coder found the indicator, 0 if not. A blank has no row."),
    column("origin", Text, "The file that it came from, or `terminal`."),
    _created_at("When it was stored."),
    CheckConstraint("value IN (0, 1)", name="value"),
    Index(None, "item_id", "coder", "indicator"),
    comment="One decision of one coder. Rows are only ever added; `dqi_labels` shows each coder's latest.",
)

dqi_model_records = Table(
    "dqi_model_records",
    metadata,
    column("model_id", Integer, "Identifies a version.", ForeignKey("models.model_id"), primary_key=True),
    column("legislature", Text, "The legislature that it is for; empty for speeches that name none."),
    column("method", Text, "`adapted` for the default adapted to labels; `paper` for the paper's forests."),
    column("indicators", ARRAY(Text), "The indicators that it predicts differently from the default."),
    column("speeches", Integer, "Number of coded speeches that it learned from."),
    column("arrays", LargeBinary, "All its numbers, as a NumPy .npz file of plain arrays."),
    comment="One model trained on a user's labels. It is never changed or deleted.",
)

dqi_activations = Table(
    "dqi_activations",
    metadata,
    column("activation_id", Integer, "Rises with time; a legislature's highest is in force.", primary_key=True),
    column("legislature", Text, "The legislature; empty for speeches that name none."),
    column(
        "model_id",
        Integer,
        "The model put to use; NULL for the default.",
        ForeignKey("dqi_model_records.model_id"),
        nullable=True,
    ),
    column("rolled_back", Boolean, "Whether it has been undone.", server_default="false"),
    _created_at("When it was put to use."),
    comment="One change of the model that scores a legislature.",
)
