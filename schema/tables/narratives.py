"""Statements, the entities that their phrases stand for, and the narratives that they tell."""

from sqlalchemy import (
    REAL,
    BigInteger,
    Boolean,
    CheckConstraint,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from schema.base import column, metadata, owned_by
from schema.stances import STANCES

_STANCE = "How the speaker holds it: " + ", ".join(STANCES) + "."

extracted_texts = Table(
    "extracted_texts",
    metadata,
    column("text_id", BigInteger, "The wording that was read.", owned_by("tagged_texts.text_id"), primary_key=True),
    column("model_id", Integer, "The rules that read it.", ForeignKey("models.model_id")),
    column("error", Text, "Why the rules failed on it; NULL when they did not.", nullable=True),
    comment="One wording of a speech from which statements have been drawn.",
)

entity_records = Table(
    "entity_records",
    metadata,
    column("entity_id", BigInteger, "Identifies an entity; adding speeches keeps it.", primary_key=True),
    column("label", Text, "The entity's name: its most frequent phrase, unless corrected.", unique=True),
    column("kind", Text, "named, clustered (other noun phrases), or pronoun."),
    column("mentions", Integer, "Times that it is the agent or patient of a statement."),
    column("hidden", Boolean, "Whether a correction keeps it out of narratives."),
    column("model_id", Integer, "The embedder and settings that grouped its phrases.", ForeignKey("models.model_id")),
    CheckConstraint("kind IN ('named', 'clustered', 'pronoun')", name="kind"),
    comment="One entity.",
)

phrase_records = Table(
    "phrase_records",
    metadata,
    column("phrase_id", BigInteger, "Identifies a phrase.", primary_key=True),
    column("phrase", Text, "A role cut down to what it is about, in lower case with a singular head.", unique=True),
    column("mentions", Integer, "Times that it is the agent or patient of a statement.", server_default="0"),
    column("form", Text, "Its usual spelling.", nullable=True),
    column("name_type", Text, "PERSON, ORG, GPE and so on, if it is mostly a name.", nullable=True),
    column("group_label", Text, "The label that the vocabulary gives it, before corrections.", nullable=True),
    column("group_kind", Text, "The kind that the vocabulary gives it.", nullable=True),
    column(
        "entity_id",
        BigInteger,
        "The entity that it stands for, after corrections.",
        ForeignKey("entity_records.entity_id"),
        nullable=True,
        index=True,
    ),
    comment="One distinct agent or patient phrase.",
)

phrase_vectors = Table(
    "phrase_vectors",
    metadata,
    column("phrase", Text, "The text that was embedded.", primary_key=True),
    column("vector", LargeBinary, "Its all-MiniLM-L6-v2 embedding, little-endian float16."),
    comment="One embedding, kept so that no phrase is embedded twice.",
)

statement_records = Table(
    "statement_records",
    metadata,
    column("statement_id", BigInteger, "Identifies a statement.", primary_key=True),
    column("text_id", BigInteger, "The wording that it is in.", owned_by("extracted_texts.text_id"), index=True),
    column("speech_id", BigInteger, "The speech.", index=True),
    column("sentence_id", BigInteger, "The sentence.", index=True),
    column("frame_id", BigInteger, "The use of a verb in `roles` that it was drawn from."),
    column("agent_phrase_id", BigInteger, "The agent's phrase.", nullable=True),
    column("patient_phrase_id", BigInteger, "The patient's phrase.", nullable=True),
    column("agent_start", Integer, "Offset of the agent's words in `speeches.text`.", nullable=True),
    column("agent_end", Integer, "Offset just past the agent's words.", nullable=True),
    column("verb_start", Integer, "Offset of the predicate word."),
    column("verb_end", Integer, "Offset just past the predicate word."),
    column("patient_start", Integer, "Offset of the patient's words.", nullable=True),
    column("patient_end", Integer, "Offset just past the patient's words.", nullable=True),
    column("sentiment", REAL, "VADER compound score of its sentence, from -1 to 1.", nullable=True),
    column("negated", Boolean, "Whether the verb is negated."),
    column("verb", Text, "The verb's lemma, with its particle, and `not-` in front when negated."),
    column("preposition", Text, "The preposition before the patient, as in `rely on`.", nullable=True),
    column("modal", Text, "The modal verb, such as `should`.", nullable=True),
    column("stance", Text, _STANCE),
    column("time_phrase", Text, "When it happens, in the speaker's words.", nullable=True),
    column("agent_form", Text, "The agent's phrase as it was spelled.", nullable=True),
    column("patient_form", Text, "The patient's phrase as it was spelled.", nullable=True),
    column("agent_name_type", Text, "PERSON, ORG, GPE and so on, if the agent is a name.", nullable=True),
    column("patient_name_type", Text, "The same for the patient.", nullable=True),
    column("resolved_pronoun", Text, "A pronoun that was replaced by the noun it stands for.", nullable=True),
    column("flag", Text, "Why its wording makes no narrative; NULL when it can.", nullable=True),
    column(
        "restrictive",
        Boolean,
        "Whether its clause only picks out which one is meant, as in `countries that harbor terrorists`.",
        server_default="false",
    ),
    CheckConstraint("stance IN (" + ", ".join(f"'{stance}'" for stance in STANCES) + ")", name="stance"),
    comment="One agent-verb-patient telling, in phrases. The view `statements` gives it in entities.",
)

narrative_records = Table(
    "narrative_records",
    metadata,
    column("narrative_id", BigInteger, "Identifies a narrative.", primary_key=True),
    column("agent_id", BigInteger, "The entity that acts.", owned_by("entity_records.entity_id")),
    column("patient_id", BigInteger, "The entity acted on.", owned_by("entity_records.entity_id"), index=True),
    column("verb", Text, "The verb's lemma, with its particle, and `not-` in front when negated."),
    column("preposition", Text, "The preposition that most tellings put before the patient.", nullable=True),
    column("statements", Integer, "Tellings with the stance stated or modal."),
    column("speakers", Integer, "Distinct known speakers of those tellings."),
    column("sentiment", Double, "Mean VADER compound score of the sentences of those tellings.", nullable=True),
    column("listed", Boolean, "Whether those tellings are enough for a row in `narratives`."),
    UniqueConstraint("agent_id", "verb", "patient_id"),
    comment="One substantive agent-verb-patient that recurs, counting every stance.",
)

telling_records = Table(
    "telling_records",
    metadata,
    column("statement_id", BigInteger, "The statement.", owned_by("statement_records.statement_id"), primary_key=True),
    column("narrative_id", BigInteger, "What it tells.", owned_by("narrative_records.narrative_id"), index=True),
    column("speech_id", BigInteger, "The speech.", index=True),
    column("sentence_id", BigInteger, "The sentence."),
    column("sentiment", REAL, "VADER compound score of its sentence, from -1 to 1.", nullable=True),
    column("stance", Text, _STANCE),
    comment="One statement that tells a narrative, in any stance.",
)

entity_corrections = Table(
    "entity_corrections",
    metadata,
    column("correction_id", BigInteger, "Corrections apply in this order.", primary_key=True),
    column("action", Text, "rename, merge, split, hide or unhide."),
    column("phrase", Text, "A phrase of the entity concerned; for split, the phrase that leaves."),
    column("target", Text, "The new label, or for merge a phrase of the entity that stays.", nullable=True),
    CheckConstraint("action IN ('rename', 'merge', 'split', 'hide', 'unhide')", name="action"),
    comment="One correction by a user. It names phrases, not ids, so that it outlives a refit.",
)
