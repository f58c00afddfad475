"""The first schema."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False, comment="The id column that this counter fills."),
        sa.Column("last_id", sa.BigInteger(), nullable=False, comment="The highest id handed out."),
        sa.PrimaryKeyConstraint("name", name=op.f("counters_pk")),
        comment="One source of ids. Unlike a sequence it rolls back, so an interrupted run leaves no gaps.",
    )
    op.create_table(
        "dqi_samples",
        sa.Column(
            "sample_id",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="Identifies a set of speeches to be coded.",
        ),
        sa.Column(
            "purpose",
            sa.Text(),
            nullable=False,
            comment="`training` or `evaluation`. A speech drawn for evaluation is never trained on.",
        ),
        sa.Column(
            "draw",
            sa.Text(),
            nullable=False,
            comment="How its speeches were chosen: `random`, `informative`, or `imported` where unknown.",
        ),
        sa.Column(
            "frame",
            sa.LargeBinary(),
            nullable=True,
            comment="For a random draw, a bit for each speech id: whether it stands for it.",
        ),
        sa.Column(
            "population", sa.Integer(), nullable=True, comment="Number of speeches that it was drawn from, if known."
        ),
        sa.Column("seed", sa.BigInteger(), nullable=True, comment="The seed of the draw; NULL when imported."),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was drawn.",
        ),
        sa.CheckConstraint("draw IN ('random', 'informative', 'imported')", name=op.f("dqi_samples_draw_ck")),
        sa.CheckConstraint("purpose IN ('training', 'evaluation')", name=op.f("dqi_samples_purpose_ck")),
        sa.PrimaryKeyConstraint("sample_id", name=op.f("dqi_samples_pk")),
        comment="One draw of speeches for coding.",
    )
    op.create_table(
        "dqi_scored_sittings",
        sa.Column("sitting", sa.Text(), nullable=False, comment="The sitting."),
        sa.Column(
            "fingerprint",
            sa.BigInteger(),
            nullable=False,
            comment="Digest of its turns and of the active models when it was last scored.",
        ),
        sa.PrimaryKeyConstraint("sitting", name=op.f("dqi_scored_sittings_pk")),
        comment="One sitting whose predictions are up to date, which a refresh need not read again.",
    )
    op.create_table(
        "entity_corrections",
        sa.Column(
            "correction_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Corrections apply in this order.",
        ),
        sa.Column("action", sa.Text(), nullable=False, comment="rename, merge, split, hide or unhide."),
        sa.Column(
            "phrase",
            sa.Text(),
            nullable=False,
            comment="A phrase of the entity concerned; for split, the phrase that leaves.",
        ),
        sa.Column(
            "target", sa.Text(), nullable=True, comment="The new label, or for merge a phrase of the entity that stays."
        ),
        sa.CheckConstraint(
            "action IN ('rename', 'merge', 'split', 'hide', 'unhide')", name=op.f("entity_corrections_action_ck")
        ),
        sa.PrimaryKeyConstraint("correction_id", name=op.f("entity_corrections_pk")),
        comment="One correction by a user. It names phrases, not ids, so that it outlives a refit.",
    )
    op.create_table(
        "freezes",
        sa.Column("name", sa.Text(), nullable=False, comment="The name that exports cite."),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was made.",
        ),
        sa.Column(
            "pinned",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=False,
            comment="The version, settings, models and corrections, and a digest of the speeches.",
        ),
        sa.PrimaryKeyConstraint("name", name=op.f("freezes_pk")),
        comment="One freeze: all that decides a figure, kept under a name.",
    )
    op.create_table(
        "loaded_files",
        sa.Column("file_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="Identifies a file."),
        sa.Column("file", sa.Text(), nullable=False, comment="Its full path when it was read."),
        sa.Column("source", sa.Text(), nullable=False, comment="The collection that its new speeches join."),
        sa.Column("fingerprint", sa.Text(), nullable=True, comment="Digest of its content and of how it was read."),
        sa.PrimaryKeyConstraint("file_id", name=op.f("loaded_files_pk")),
        sa.UniqueConstraint("file", name=op.f("loaded_files_file_uq")),
        comment="One file that has been read.",
    )
    op.create_table(
        "models",
        sa.Column(
            "model_id",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="Identifies the model or rule set that made a row.",
        ),
        sa.Column(
            "kind", sa.Text(), nullable=False, comment="The stage that it serves: tagger, statements, entities or dqi."
        ),
        sa.Column("fingerprint", sa.Text(), nullable=False, comment="Digest of everything that decides its output."),
        sa.Column(
            "details", postgresql.JSONB(astext_type=sa.Text()), nullable=False, comment="Its name, settings and labels."
        ),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was first used here.",
        ),
        sa.PrimaryKeyConstraint("model_id", name=op.f("models_pk")),
        sa.UniqueConstraint("kind", "fingerprint", name=op.f("models_kind_fingerprint_uq")),
        comment="One version of a model or rule set that has written rows in this workspace.",
    )
    op.create_table(
        "partisanship_records",
        sa.Column("narrative_id", sa.BigInteger(), nullable=False, comment="The narrative."),
        sa.Column(
            "legislature", sa.Text(), nullable=True, comment="The legislature within which the parties are compared."
        ),
        sa.Column("party", sa.Text(), nullable=False, comment="The party to which a positive log_odds leans."),
        sa.Column("versus", sa.Text(), nullable=False, comment="The party that it is compared with."),
        sa.Column(
            "log_odds",
            sa.Double(),
            nullable=False,
            comment="Log-odds ratio of the two parties' tellings; positive leans to `party`.",
        ),
        sa.Column(
            "z",
            sa.Double(),
            nullable=False,
            comment="Test of that lean across speakers, which one member's repetition cannot inflate.",
        ),
        sa.Column("p", sa.Double(), nullable=False, comment="Two-sided p-value of z."),
        sa.Column(
            "q",
            sa.Double(),
            nullable=False,
            comment="p corrected for testing every narrative of this pair (Benjamini-Hochberg).",
        ),
        sa.Column(
            "z_unclustered",
            sa.Double(),
            nullable=False,
            comment="log_odds over its standard error if every telling were independent.",
        ),
        sa.Column("party_statements", sa.Integer(), nullable=False, comment="Tellings by `party`."),
        sa.Column("versus_statements", sa.Integer(), nullable=False, comment="Tellings by `versus`."),
        sa.Column(
            "party_speakers",
            sa.Integer(),
            nullable=False,
            comment="Distinct speakers of `party` who tell it; speeches where none is named.",
        ),
        sa.Column("versus_speakers", sa.Integer(), nullable=False, comment="The same for `versus`."),
        sa.Column("party_total", sa.Integer(), nullable=False, comment="Tellings of all narratives by `party`."),
        sa.Column("versus_total", sa.Integer(), nullable=False, comment="Tellings of all narratives by `versus`."),
        sa.Column(
            "prior",
            sa.Double(),
            nullable=False,
            comment="Tellings that the Dirichlet prior is worth; 0 for plain log-odds.",
        ),
        comment="One narrative and one pair of parties, one way round. The view `narrative_partisanship` gives both.",
    )
    op.create_index(
        op.f("partisanship_records_narrative_id_ix"), "partisanship_records", ["narrative_id"], unique=False
    )
    op.create_table(
        "phrase_vectors",
        sa.Column("phrase", sa.Text(), nullable=False, comment="The text that was embedded."),
        sa.Column(
            "vector", sa.LargeBinary(), nullable=False, comment="Its all-MiniLM-L6-v2 embedding, little-endian float16."
        ),
        sa.PrimaryKeyConstraint("phrase", name=op.f("phrase_vectors_pk")),
        comment="One embedding, kept so that no phrase is embedded twice.",
    )
    op.create_table(
        "roster_entries",
        sa.Column("roster", sa.Text(), nullable=False, comment="The roster's name."),
        sa.Column("entry", sa.Integer(), nullable=False, comment="The row of the roster."),
        sa.Column("legislature", sa.Text(), nullable=True, comment="The legislature; NULL stands for any."),
        sa.Column("name", sa.Text(), nullable=False, comment="The member's name."),
        sa.Column("speaker_key", sa.Text(), nullable=True, comment="The identifier that transcripts give the member."),
        sa.Column("party", sa.Text(), nullable=True, comment="The member's party in this period."),
        sa.Column("valid_from", sa.Date(), nullable=True, comment="The first day of the period."),
        sa.Column("valid_to", sa.Date(), nullable=True, comment="The last day of the period."),
        sa.Column(
            "attributes", postgresql.JSONB(astext_type=sa.Text()), nullable=False, comment="The roster's other columns."
        ),
        sa.PrimaryKeyConstraint("roster", "entry", name=op.f("roster_entries_pk")),
        comment="One member in one period, from a user's roster.",
    )
    op.create_table(
        "speaker_records",
        sa.Column(
            "speaker_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies one person in one legislature.",
        ),
        sa.Column("legislature", sa.Text(), nullable=True, comment="The legislature, as the source names it."),
        sa.Column("speaker", sa.Text(), nullable=False, comment="The speaker's name, the same in all their turns."),
        sa.PrimaryKeyConstraint("speaker_id", name=op.f("speaker_records_pk")),
        comment="One person who speaks.",
    )
    op.create_table(
        "speech_texts",
        sa.Column(
            "text_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies one wording of one speech.",
        ),
        sa.Column("speech_id", sa.BigInteger(), nullable=False, comment="The speech."),
        sa.Column("digest", sa.Text(), nullable=False, comment="SHA-256 of the text, in hexadecimal."),
        sa.Column(
            "text",
            sa.Text(),
            nullable=False,
            comment="The words of the turn. All character offsets count from 0 into this.",
        ),
        sa.PrimaryKeyConstraint("text_id", name=op.f("speech_texts_pk")),
        comment="One wording of a speech, never changed. What the tagger finds hangs on it and is deleted with it.",
    )
    op.create_index(op.f("speech_texts_speech_id_ix"), "speech_texts", ["speech_id"], unique=False)
    op.create_table(
        "workspace_state",
        sa.Column("key", sa.Text(), nullable=False, comment="What the value describes."),
        sa.Column("value", postgresql.JSONB(astext_type=sa.Text()), nullable=False, comment="The current value."),
        sa.PrimaryKeyConstraint("key", name=op.f("workspace_state_pk")),
        comment="One fact about the workspace, such as its id or the number of its last publication.",
    )
    op.create_table(
        "dqi_items",
        sa.Column(
            "item_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies one wording of a speech that is put to coders.",
        ),
        sa.Column("sample_id", sa.Integer(), nullable=False, comment="The sample that its speech is in."),
        sa.Column(
            "speech_id",
            sa.BigInteger(),
            nullable=False,
            comment="The speech, which may since have been corrected or withdrawn.",
        ),
        sa.Column("source_id", sa.Text(), nullable=True, comment="The input's id for the speech."),
        sa.Column("digest", sa.Text(), nullable=False, comment="SHA-256 of the text, in hexadecimal."),
        sa.Column("legislature", sa.Text(), nullable=True, comment="The legislature at the time."),
        sa.Column("date", sa.Date(), nullable=True, comment="The day of the sitting."),
        sa.Column("debate", sa.Text(), nullable=True, comment="The heading under which the turn was spoken."),
        sa.Column("speaker_label", sa.Text(), nullable=True, comment="The speaker as the source printed them."),
        sa.Column("context", sa.Text(), nullable=False, comment="The ends of the turns before, as coders see them."),
        sa.Column("text", sa.Text(), nullable=False, comment="The words that coders see."),
        sa.ForeignKeyConstraint(["sample_id"], ["dqi_samples.sample_id"], name=op.f("dqi_items_sample_id_fk")),
        sa.PrimaryKeyConstraint("item_id", name=op.f("dqi_items_pk")),
        sa.UniqueConstraint("speech_id", "digest", name=op.f("dqi_items_speech_id_digest_uq")),
        comment="One speech as it stood when it was drawn or its labels were imported.",
    )
    op.create_index(op.f("dqi_items_sample_id_ix"), "dqi_items", ["sample_id"], unique=False)
    op.create_table(
        "dqi_model_records",
        sa.Column("model_id", sa.Integer(), autoincrement=False, nullable=False, comment="Identifies a version."),
        sa.Column(
            "legislature",
            sa.Text(),
            nullable=False,
            comment="The legislature that it is for; empty for speeches that name none.",
        ),
        sa.Column(
            "method",
            sa.Text(),
            nullable=False,
            comment="`adapted` for the default adapted to labels; `paper` for the paper's forests.",
        ),
        sa.Column(
            "indicators",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="The indicators that it predicts differently from the default.",
        ),
        sa.Column("speeches", sa.Integer(), nullable=False, comment="Number of coded speeches that it learned from."),
        sa.Column(
            "arrays", sa.LargeBinary(), nullable=False, comment="All its numbers, as a NumPy .npz file of plain arrays."
        ),
        sa.ForeignKeyConstraint(["model_id"], ["models.model_id"], name=op.f("dqi_model_records_model_id_fk")),
        sa.PrimaryKeyConstraint("model_id", name=op.f("dqi_model_records_pk")),
        comment="One model trained on a user's labels. It is never changed or deleted.",
    )
    op.create_table(
        "entity_records",
        sa.Column(
            "entity_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies an entity; adding speeches keeps it.",
        ),
        sa.Column(
            "label", sa.Text(), nullable=False, comment="The entity's name: its most frequent phrase, unless corrected."
        ),
        sa.Column("kind", sa.Text(), nullable=False, comment="named, clustered (other noun phrases), or pronoun."),
        sa.Column(
            "mentions", sa.Integer(), nullable=False, comment="Times that it is the agent or patient of a statement."
        ),
        sa.Column("hidden", sa.Boolean(), nullable=False, comment="Whether a correction keeps it out of narratives."),
        sa.Column(
            "model_id", sa.Integer(), nullable=False, comment="The embedder and settings that grouped its phrases."
        ),
        sa.CheckConstraint("kind IN ('named', 'clustered', 'pronoun')", name=op.f("entity_records_kind_ck")),
        sa.ForeignKeyConstraint(["model_id"], ["models.model_id"], name=op.f("entity_records_model_id_fk")),
        sa.PrimaryKeyConstraint("entity_id", name=op.f("entity_records_pk")),
        sa.UniqueConstraint("label", name=op.f("entity_records_label_uq")),
        comment="One entity.",
    )
    op.create_table(
        "frozen_phrases",
        sa.Column("name", sa.Text(), nullable=False, comment="The freeze."),
        sa.Column("phrase", sa.Text(), nullable=False, comment="An agent or patient phrase."),
        sa.Column(
            "group_label",
            sa.Text(),
            nullable=False,
            comment="The label that the vocabulary gave it, before corrections.",
        ),
        sa.Column("group_kind", sa.Text(), nullable=False, comment="The kind that the vocabulary gave it."),
        sa.ForeignKeyConstraint(["name"], ["freezes.name"], name=op.f("frozen_phrases_name_fk"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("name", "phrase", name=op.f("frozen_phrases_pk")),
        comment="One phrase of a frozen vocabulary.",
    )
    op.create_table(
        "incoming_speeches",
        sa.Column(
            "speech_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies a speech, also after its text is corrected.",
        ),
        sa.Column("source", sa.Text(), nullable=False, comment="The collection within which `source_id` is unique."),
        sa.Column("source_id", sa.Text(), nullable=True, comment="The input's id for the speech."),
        sa.Column(
            "source_key",
            sa.Text(),
            nullable=False,
            comment="Its first `source_id`, or a digest where it had none. Never changes.",
        ),
        sa.Column(
            "sitting",
            sa.Text(),
            nullable=False,
            comment="The sitting: turns with the same value are ordered by `position`.",
        ),
        sa.Column("edition", sa.Text(), nullable=True, comment="The edition of the sitting's transcript."),
        sa.Column("legislature", sa.Text(), nullable=True, comment="The legislature, as the source names it."),
        sa.Column("chamber", sa.Text(), nullable=True, comment="The chamber or committee."),
        sa.Column("date", sa.Date(), nullable=True, comment="The day of the sitting."),
        sa.Column("debate", sa.Text(), nullable=True, comment="The heading under which the turn was spoken."),
        sa.Column(
            "position", sa.Integer(), nullable=True, comment="Speaking order within the sitting; NULL when unknown."
        ),
        sa.Column("speaker_label", sa.Text(), nullable=True, comment="The speaker as the source prints them."),
        sa.Column("party", sa.Text(), nullable=True, comment="The speaker's party on that day."),
        sa.Column(
            "is_chair",
            sa.Boolean(),
            nullable=False,
            comment="Whether the turn is the presiding officer's or a clerk's.",
        ),
        sa.Column("text_id", sa.BigInteger(), nullable=False, comment="Its current wording."),
        sa.Column("withdrawn", sa.Boolean(), nullable=False, comment="Whether the change is to remove the speech."),
        sa.ForeignKeyConstraint(["text_id"], ["speech_texts.text_id"], name=op.f("incoming_speeches_text_id_fk")),
        sa.PrimaryKeyConstraint("speech_id", name=op.f("incoming_speeches_pk")),
        sa.UniqueConstraint("source", "source_key", name=op.f("incoming_speeches_source_source_key_uq")),
        sa.UniqueConstraint("text_id", name=op.f("incoming_speeches_text_id_uq")),
        comment="One new, changed or withdrawn speech that analysts will see at the next publication.",
    )
    op.create_table(
        "loaded_speeches",
        sa.Column(
            "speech_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies a speech, also after its text is corrected.",
        ),
        sa.Column("source", sa.Text(), nullable=False, comment="The collection within which `source_id` is unique."),
        sa.Column("source_id", sa.Text(), nullable=True, comment="The input's id for the speech."),
        sa.Column(
            "source_key",
            sa.Text(),
            nullable=False,
            comment="Its first `source_id`, or a digest where it had none. Never changes.",
        ),
        sa.Column(
            "sitting",
            sa.Text(),
            nullable=False,
            comment="The sitting: turns with the same value are ordered by `position`.",
        ),
        sa.Column("edition", sa.Text(), nullable=True, comment="The edition of the sitting's transcript."),
        sa.Column("legislature", sa.Text(), nullable=True, comment="The legislature, as the source names it."),
        sa.Column("chamber", sa.Text(), nullable=True, comment="The chamber or committee."),
        sa.Column("date", sa.Date(), nullable=True, comment="The day of the sitting."),
        sa.Column("debate", sa.Text(), nullable=True, comment="The heading under which the turn was spoken."),
        sa.Column(
            "position", sa.Integer(), nullable=True, comment="Speaking order within the sitting; NULL when unknown."
        ),
        sa.Column("speaker_label", sa.Text(), nullable=True, comment="The speaker as the source prints them."),
        sa.Column("party", sa.Text(), nullable=True, comment="The speaker's party on that day."),
        sa.Column(
            "is_chair",
            sa.Boolean(),
            nullable=False,
            comment="Whether the turn is the presiding officer's or a clerk's.",
        ),
        sa.Column("file_id", sa.BigInteger(), nullable=False, comment="The file that brought it."),
        sa.Column(
            "part",
            sa.Text(),
            nullable=True,
            comment="The piece of a sitting that is published in pieces; they sort in order.",
        ),
        sa.Column("speaker_key", sa.Text(), nullable=True, comment="The source's identifier for the speaker."),
        sa.Column(
            "speaker_name", sa.Text(), nullable=True, comment="The speaker's name in the source's list of members."
        ),
        sa.Column("digest", sa.Text(), nullable=False, comment="SHA-256 of the text, in hexadecimal."),
        sa.Column("characters", sa.Integer(), nullable=False, comment="Length of the text."),
        sa.Column(
            "withdrawn",
            sa.Boolean(),
            nullable=False,
            comment="Whether it has been withdrawn. If it returns, it keeps its id.",
        ),
        sa.ForeignKeyConstraint(["file_id"], ["loaded_files.file_id"], name=op.f("loaded_speeches_file_id_fk")),
        sa.PrimaryKeyConstraint("speech_id", name=op.f("loaded_speeches_pk")),
        sa.UniqueConstraint("source", "source_key", name=op.f("loaded_speeches_source_source_key_uq")),
        comment="One speech as its source last stated it, against which new input is recognised.",
    )
    op.create_index(op.f("loaded_speeches_date_ix"), "loaded_speeches", ["date"], unique=False)
    op.create_index(op.f("loaded_speeches_digest_ix"), "loaded_speeches", ["digest"], unique=False)
    op.create_index(op.f("loaded_speeches_file_id_ix"), "loaded_speeches", ["file_id"], unique=False)
    op.create_index(op.f("loaded_speeches_sitting_ix"), "loaded_speeches", ["sitting"], unique=False)
    op.create_index(op.f("loaded_speeches_source_id_ix"), "loaded_speeches", ["source_id"], unique=False)
    op.create_table(
        "search_records",
        sa.Column("text_id", sa.BigInteger(), nullable=False, comment="The wording that was indexed."),
        sa.Column(
            "passage",
            sa.Integer(),
            nullable=False,
            comment="Counts from 0. A speech of up to 70,000 characters is one passage.",
        ),
        sa.Column(
            "stems",
            postgresql.TSVECTOR(),
            nullable=False,
            comment="Its words, for `stems @@ websearch_to_tsquery('english', 'health care')`.",
        ),
        sa.ForeignKeyConstraint(
            ["text_id"], ["speech_texts.text_id"], name=op.f("search_records_text_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("text_id", "passage", name=op.f("search_records_pk")),
        comment="One passage of one wording of a speech, in the full-text index.",
    )
    op.create_index(op.f("search_records_stems_ix"), "search_records", ["stems"], unique=False, postgresql_using="gin")
    op.create_table(
        "speaker_attributes",
        sa.Column("speaker_id", sa.BigInteger(), nullable=False, comment="The speaker."),
        sa.Column(
            "attribute", sa.Text(), nullable=False, comment="A column of the roster, in lower case, such as gender."
        ),
        sa.Column("value", sa.Text(), nullable=False, comment="The roster's value."),
        sa.Column("valid_from", sa.Date(), nullable=True, comment="The first day on which it holds; NULL when open."),
        sa.Column("valid_to", sa.Date(), nullable=True, comment="The last day on which it holds; NULL when open."),
        sa.ForeignKeyConstraint(
            ["speaker_id"],
            ["speaker_records.speaker_id"],
            name=op.f("speaker_attributes_speaker_id_fk"),
            ondelete="CASCADE",
        ),
        comment="One thing that a roster says of a speaker for a period.",
    )
    op.create_index(op.f("speaker_attributes_speaker_id_ix"), "speaker_attributes", ["speaker_id"], unique=False)
    op.create_table(
        "speech_records",
        sa.Column(
            "speech_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies a speech, also after its text is corrected.",
        ),
        sa.Column("source", sa.Text(), nullable=False, comment="The collection within which `source_id` is unique."),
        sa.Column("source_id", sa.Text(), nullable=True, comment="The input's id for the speech."),
        sa.Column(
            "source_key",
            sa.Text(),
            nullable=False,
            comment="Its first `source_id`, or a digest where it had none. Never changes.",
        ),
        sa.Column(
            "sitting",
            sa.Text(),
            nullable=False,
            comment="The sitting: turns with the same value are ordered by `position`.",
        ),
        sa.Column("edition", sa.Text(), nullable=True, comment="The edition of the sitting's transcript."),
        sa.Column("legislature", sa.Text(), nullable=True, comment="The legislature, as the source names it."),
        sa.Column("chamber", sa.Text(), nullable=True, comment="The chamber or committee."),
        sa.Column("date", sa.Date(), nullable=True, comment="The day of the sitting."),
        sa.Column("debate", sa.Text(), nullable=True, comment="The heading under which the turn was spoken."),
        sa.Column(
            "position", sa.Integer(), nullable=True, comment="Speaking order within the sitting; NULL when unknown."
        ),
        sa.Column("speaker_label", sa.Text(), nullable=True, comment="The speaker as the source prints them."),
        sa.Column("party", sa.Text(), nullable=True, comment="The speaker's party on that day."),
        sa.Column(
            "is_chair",
            sa.Boolean(),
            nullable=False,
            comment="Whether the turn is the presiding officer's or a clerk's.",
        ),
        sa.Column("text_id", sa.BigInteger(), nullable=False, comment="Its current wording."),
        sa.Column("speaker_id", sa.BigInteger(), nullable=True, comment="The speaker."),
        sa.Column("party_label", sa.Text(), nullable=True, comment="The party as the source prints it."),
        sa.ForeignKeyConstraint(
            ["speaker_id"], ["speaker_records.speaker_id"], name=op.f("speech_records_speaker_id_fk")
        ),
        sa.ForeignKeyConstraint(["text_id"], ["speech_texts.text_id"], name=op.f("speech_records_text_id_fk")),
        sa.PrimaryKeyConstraint("speech_id", name=op.f("speech_records_pk")),
        sa.UniqueConstraint("source", "source_key", name=op.f("speech_records_source_source_key_uq")),
        sa.UniqueConstraint("text_id", name=op.f("speech_records_text_id_uq")),
        comment="One published speech, without its text. The view `speeches` adds it.",
    )
    op.create_index(op.f("speech_records_sitting_position_ix"), "speech_records", ["sitting", "position"], unique=False)
    op.create_index(op.f("speech_records_speaker_id_ix"), "speech_records", ["speaker_id"], unique=False)
    op.create_table(
        "tagged_texts",
        sa.Column(
            "text_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="The wording that was tagged."
        ),
        sa.Column("model_id", sa.Integer(), nullable=False, comment="The tagger that read it."),
        sa.Column("sentences", sa.Integer(), nullable=False, comment="Number of sentences found."),
        sa.Column("foreign_sentences", sa.Integer(), nullable=False, comment="How many of them are not English."),
        sa.Column("words", sa.Integer(), nullable=False, comment="Number of words, counting punctuation marks."),
        sa.Column(
            "vector",
            sa.LargeBinary(),
            nullable=True,
            comment="Mean, then maximum, of its sentence vectors; little-endian float16.",
        ),
        sa.Column("error", sa.Text(), nullable=True, comment="Why tagging failed; NULL when it did not."),
        sa.ForeignKeyConstraint(["model_id"], ["models.model_id"], name=op.f("tagged_texts_model_id_fk")),
        sa.ForeignKeyConstraint(
            ["text_id"], ["speech_texts.text_id"], name=op.f("tagged_texts_text_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("text_id", name=op.f("tagged_texts_pk")),
        comment="One wording of a speech that the tagger has read, or failed on.",
    )
    op.create_table(
        "dqi_activations",
        sa.Column(
            "activation_id",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="Rises with time; a legislature's highest is in force.",
        ),
        sa.Column(
            "legislature", sa.Text(), nullable=False, comment="The legislature; empty for speeches that name none."
        ),
        sa.Column("model_id", sa.Integer(), nullable=True, comment="The model put to use; NULL for the default."),
        sa.Column(
            "rolled_back", sa.Boolean(), server_default="false", nullable=False, comment="Whether it has been undone."
        ),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was put to use.",
        ),
        sa.ForeignKeyConstraint(["model_id"], ["dqi_model_records.model_id"], name=op.f("dqi_activations_model_id_fk")),
        sa.PrimaryKeyConstraint("activation_id", name=op.f("dqi_activations_pk")),
        comment="One change of the model that scores a legislature.",
    )
    op.create_table(
        "dqi_label_records",
        sa.Column(
            "label_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies a label; rises with time.",
        ),
        sa.Column("item_id", sa.BigInteger(), nullable=False, comment="What was coded."),
        sa.Column("coder", sa.Text(), nullable=False, comment="Who coded it."),
        sa.Column("indicator", sa.Text(), nullable=False, comment="One of the twelve indicators."),
        sa.Column(
            "value",
            sa.SmallInteger(),
            nullable=False,
            comment="1 if the coder found the indicator, 0 if not. A blank has no row.",
        ),
        sa.Column("origin", sa.Text(), nullable=False, comment="The file that it came from, or `terminal`."),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
            comment="When it was stored.",
        ),
        sa.CheckConstraint("value IN (0, 1)", name=op.f("dqi_label_records_value_ck")),
        sa.ForeignKeyConstraint(["item_id"], ["dqi_items.item_id"], name=op.f("dqi_label_records_item_id_fk")),
        sa.PrimaryKeyConstraint("label_id", name=op.f("dqi_label_records_pk")),
        comment="One decision of one coder. Rows are only ever added; `dqi_labels` shows each coder's latest.",
    )
    op.create_index(
        op.f("dqi_label_records_item_id_coder_indicator_ix"),
        "dqi_label_records",
        ["item_id", "coder", "indicator"],
        unique=False,
    )
    op.create_table(
        "dqi_records",
        sa.Column(
            "text_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="The wording that was scored."
        ),
        sa.Column("model_id", sa.Integer(), nullable=False, comment="The model that scored it."),
        sa.Column(
            "fingerprint",
            sa.BigInteger(),
            nullable=False,
            comment="Digest of the model and the context that it was given.",
        ),
        sa.Column(
            "has_context",
            sa.Boolean(),
            nullable=False,
            comment="False where the turn before is unknown, so that the model did without it.",
        ),
        sa.Column(
            "is_english",
            sa.Boolean(),
            nullable=False,
            comment="Whether most of its words are English. If not, do not rely on its predictions.",
        ),
        sa.Column("words", sa.Integer(), nullable=False, comment="Number of words, counting punctuation marks."),
        sa.Column(
            "score",
            sa.SmallInteger(),
            nullable=False,
            comment="The index, 0 to 12: 2 plus the ten good indicators, less the two bad ones.",
        ),
        sa.Column(
            "expected_score",
            sa.REAL(),
            nullable=False,
            comment="The index worked out from probabilities. Average this one.",
        ),
        sa.Column(
            "paper_question",
            sa.Boolean(),
            nullable=False,
            comment="The rule of Fournier-Tombs and MacKenzie for question: a question mark.",
        ),
        sa.Column(
            "paper_respect",
            sa.Boolean(),
            nullable=False,
            comment="Their rule for respect: a polite phrase, even `Thank you, Mr. Speaker`.",
        ),
        sa.Column(
            "probabilities",
            sa.ARRAY(sa.REAL()),
            nullable=False,
            comment="The probability of each indicator, in the order of `dqi_indicators`.",
        ),
        sa.Column(
            "evidence",
            sa.ARRAY(sa.BigInteger()),
            nullable=False,
            comment="For each indicator that is present, the id of its best sentence, else 0.",
        ),
        sa.ForeignKeyConstraint(["model_id"], ["models.model_id"], name=op.f("dqi_records_model_id_fk")),
        sa.ForeignKeyConstraint(
            ["text_id"], ["tagged_texts.text_id"], name=op.f("dqi_records_text_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("text_id", name=op.f("dqi_records_pk")),
        comment="All that is predicted of one wording of a speech. The views `dqi_predictions` and `dqi_scores` unfold it.",
    )
    op.create_table(
        "extracted_texts",
        sa.Column(
            "text_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="The wording that was read."
        ),
        sa.Column("model_id", sa.Integer(), nullable=False, comment="The rules that read it."),
        sa.Column("error", sa.Text(), nullable=True, comment="Why the rules failed on it; NULL when they did not."),
        sa.ForeignKeyConstraint(["model_id"], ["models.model_id"], name=op.f("extracted_texts_model_id_fk")),
        sa.ForeignKeyConstraint(
            ["text_id"], ["tagged_texts.text_id"], name=op.f("extracted_texts_text_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("text_id", name=op.f("extracted_texts_pk")),
        comment="One wording of a speech from which statements have been drawn.",
    )
    op.create_table(
        "narrative_records",
        sa.Column(
            "narrative_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="Identifies a narrative."
        ),
        sa.Column("agent_id", sa.BigInteger(), nullable=False, comment="The entity that acts."),
        sa.Column("patient_id", sa.BigInteger(), nullable=False, comment="The entity acted on."),
        sa.Column(
            "verb",
            sa.Text(),
            nullable=False,
            comment="The verb's lemma, with its particle, and `not-` in front when negated.",
        ),
        sa.Column(
            "preposition",
            sa.Text(),
            nullable=True,
            comment="The preposition that most tellings put before the patient.",
        ),
        sa.Column("statements", sa.Integer(), nullable=False, comment="Tellings with the stance stated or modal."),
        sa.Column("speakers", sa.Integer(), nullable=False, comment="Distinct known speakers of those tellings."),
        sa.Column(
            "sentiment",
            sa.Double(),
            nullable=True,
            comment="Mean VADER compound score of the sentences of those tellings.",
        ),
        sa.Column(
            "listed",
            sa.Boolean(),
            nullable=False,
            comment="Whether those tellings are enough for a row in `narratives`.",
        ),
        sa.ForeignKeyConstraint(
            ["agent_id"], ["entity_records.entity_id"], name=op.f("narrative_records_agent_id_fk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["patient_id"],
            ["entity_records.entity_id"],
            name=op.f("narrative_records_patient_id_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("narrative_id", name=op.f("narrative_records_pk")),
        sa.UniqueConstraint(
            "agent_id", "verb", "patient_id", name=op.f("narrative_records_agent_id_verb_patient_id_uq")
        ),
        comment="One substantive agent-verb-patient that recurs, counting every stance.",
    )
    op.create_index(op.f("narrative_records_patient_id_ix"), "narrative_records", ["patient_id"], unique=False)
    op.create_table(
        "phrase_records",
        sa.Column("phrase_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="Identifies a phrase."),
        sa.Column(
            "phrase",
            sa.Text(),
            nullable=False,
            comment="A role cut down to what it is about, in lower case with a singular head.",
        ),
        sa.Column(
            "mentions",
            sa.Integer(),
            server_default="0",
            nullable=False,
            comment="Times that it is the agent or patient of a statement.",
        ),
        sa.Column("form", sa.Text(), nullable=True, comment="Its usual spelling."),
        sa.Column("name_type", sa.Text(), nullable=True, comment="PERSON, ORG, GPE and so on, if it is mostly a name."),
        sa.Column(
            "group_label",
            sa.Text(),
            nullable=True,
            comment="The label that the vocabulary gives it, before corrections.",
        ),
        sa.Column("group_kind", sa.Text(), nullable=True, comment="The kind that the vocabulary gives it."),
        sa.Column(
            "entity_id", sa.BigInteger(), nullable=True, comment="The entity that it stands for, after corrections."
        ),
        sa.ForeignKeyConstraint(["entity_id"], ["entity_records.entity_id"], name=op.f("phrase_records_entity_id_fk")),
        sa.PrimaryKeyConstraint("phrase_id", name=op.f("phrase_records_pk")),
        sa.UniqueConstraint("phrase", name=op.f("phrase_records_phrase_uq")),
        comment="One distinct agent or patient phrase.",
    )
    op.create_index(op.f("phrase_records_entity_id_ix"), "phrase_records", ["entity_id"], unique=False)
    op.create_table(
        "sentence_records",
        sa.Column(
            "sentence_id",
            sa.BigInteger(),
            autoincrement=False,
            nullable=False,
            comment="Identifies a sentence; rises through a speech.",
        ),
        sa.Column("text_id", sa.BigInteger(), nullable=False, comment="The wording that it is in."),
        sa.Column(
            "start_char",
            sa.Integer(),
            nullable=False,
            comment="Offset of its first character in `speeches.text`, from 0.",
        ),
        sa.Column("end_char", sa.Integer(), nullable=False, comment="Offset just past its last character."),
        sa.Column("words", sa.Integer(), nullable=False, comment="Number of words, counting punctuation marks."),
        sa.Column(
            "sentiment", sa.REAL(), nullable=True, comment="VADER compound score, from -1 to 1; NULL when not English."
        ),
        sa.Column(
            "is_english",
            sa.Boolean(),
            nullable=False,
            comment="False for a sentence in another language, which yields no statements.",
        ),
        sa.Column("text", sa.Text(), nullable=False, comment="The sentence."),
        sa.Column("lemmas", sa.Text(), nullable=False, comment="The lemma of each word, separated by spaces."),
        sa.Column(
            "tokens", sa.LargeBinary(), nullable=False, comment="Each word's offsets, tag, head and relation, packed."
        ),
        sa.Column(
            "spans", sa.LargeBinary(), nullable=False, comment="Its names, verbs and roles as runs of words, packed."
        ),
        sa.Column(
            "first_frame_id", sa.BigInteger(), nullable=False, comment="The id of its first verb; the others follow."
        ),
        sa.Column("signals", sa.LargeBinary(), nullable=False, comment="The 12 DQI signals, little-endian float16."),
        sa.ForeignKeyConstraint(
            ["text_id"], ["tagged_texts.text_id"], name=op.f("sentence_records_text_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("sentence_id", name=op.f("sentence_records_pk")),
        comment="One sentence with all that the tagger says of its words.",
    )
    op.create_index(op.f("sentence_records_text_id_ix"), "sentence_records", ["text_id"], unique=False)
    op.create_table(
        "frame_records",
        sa.Column(
            "frame_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="Identifies one use of a verb."
        ),
        sa.Column("sentence_id", sa.BigInteger(), nullable=False, comment="Its sentence."),
        sa.Column(
            "verb_start", sa.Integer(), nullable=False, comment="Offset of the predicate word in `speeches.text`."
        ),
        sa.Column("verb", sa.Text(), nullable=False, comment="The verb's lemma, with its particle."),
        sa.Column("roles", sa.ARRAY(sa.Text()), nullable=False, comment="PropBank labels of the verb's roles."),
        sa.Column(
            "start_chars", sa.ARRAY(sa.Integer()), nullable=False, comment="Where each role starts in `speeches.text`."
        ),
        sa.Column("end_chars", sa.ARRAY(sa.Integer()), nullable=False, comment="Offset just past each role."),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence_records.sentence_id"],
            name=op.f("frame_records_sentence_id_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("frame_id", name=op.f("frame_records_pk")),
        comment="One verb with its roles. The view `roles` gives a row for each.",
    )
    op.create_index(op.f("frame_records_sentence_id_ix"), "frame_records", ["sentence_id"], unique=False)
    op.create_table(
        "statement_records",
        sa.Column(
            "statement_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="Identifies a statement."
        ),
        sa.Column("text_id", sa.BigInteger(), nullable=False, comment="The wording that it is in."),
        sa.Column("speech_id", sa.BigInteger(), nullable=False, comment="The speech."),
        sa.Column("sentence_id", sa.BigInteger(), nullable=False, comment="The sentence."),
        sa.Column(
            "frame_id", sa.BigInteger(), nullable=False, comment="The use of a verb in `roles` that it was drawn from."
        ),
        sa.Column("agent_phrase_id", sa.BigInteger(), nullable=True, comment="The agent's phrase."),
        sa.Column("patient_phrase_id", sa.BigInteger(), nullable=True, comment="The patient's phrase."),
        sa.Column(
            "agent_start", sa.Integer(), nullable=True, comment="Offset of the agent's words in `speeches.text`."
        ),
        sa.Column("agent_end", sa.Integer(), nullable=True, comment="Offset just past the agent's words."),
        sa.Column("verb_start", sa.Integer(), nullable=False, comment="Offset of the predicate word."),
        sa.Column("verb_end", sa.Integer(), nullable=False, comment="Offset just past the predicate word."),
        sa.Column("patient_start", sa.Integer(), nullable=True, comment="Offset of the patient's words."),
        sa.Column("patient_end", sa.Integer(), nullable=True, comment="Offset just past the patient's words."),
        sa.Column("sentiment", sa.REAL(), nullable=True, comment="VADER compound score of its sentence, from -1 to 1."),
        sa.Column("negated", sa.Boolean(), nullable=False, comment="Whether the verb is negated."),
        sa.Column(
            "verb",
            sa.Text(),
            nullable=False,
            comment="The verb's lemma, with its particle, and `not-` in front when negated.",
        ),
        sa.Column(
            "preposition", sa.Text(), nullable=True, comment="The preposition before the patient, as in `rely on`."
        ),
        sa.Column("modal", sa.Text(), nullable=True, comment="The modal verb, such as `should`."),
        sa.Column(
            "stance",
            sa.Text(),
            nullable=False,
            comment="How the speaker holds it: stated, modal, desired, attributed, questioned, conditional, denied.",
        ),
        sa.Column("time_phrase", sa.Text(), nullable=True, comment="When it happens, in the speaker's words."),
        sa.Column("agent_form", sa.Text(), nullable=True, comment="The agent's phrase as it was spelled."),
        sa.Column("patient_form", sa.Text(), nullable=True, comment="The patient's phrase as it was spelled."),
        sa.Column(
            "agent_name_type", sa.Text(), nullable=True, comment="PERSON, ORG, GPE and so on, if the agent is a name."
        ),
        sa.Column("patient_name_type", sa.Text(), nullable=True, comment="The same for the patient."),
        sa.Column(
            "resolved_pronoun",
            sa.Text(),
            nullable=True,
            comment="A pronoun that was replaced by the noun it stands for.",
        ),
        sa.Column("flag", sa.Text(), nullable=True, comment="Why its wording makes no narrative; NULL when it can."),
        sa.CheckConstraint(
            "stance IN ('stated', 'modal', 'desired', 'attributed', 'questioned', 'conditional', 'denied')",
            name=op.f("statement_records_stance_ck"),
        ),
        sa.ForeignKeyConstraint(
            ["text_id"], ["extracted_texts.text_id"], name=op.f("statement_records_text_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("statement_id", name=op.f("statement_records_pk")),
        comment="One agent-verb-patient telling, in phrases. The view `statements` gives it in entities.",
    )
    op.create_index(op.f("statement_records_sentence_id_ix"), "statement_records", ["sentence_id"], unique=False)
    op.create_index(op.f("statement_records_speech_id_ix"), "statement_records", ["speech_id"], unique=False)
    op.create_index(op.f("statement_records_text_id_ix"), "statement_records", ["text_id"], unique=False)
    op.create_table(
        "telling_records",
        sa.Column("statement_id", sa.BigInteger(), autoincrement=False, nullable=False, comment="The statement."),
        sa.Column("narrative_id", sa.BigInteger(), nullable=False, comment="What it tells."),
        sa.Column("speech_id", sa.BigInteger(), nullable=False, comment="The speech."),
        sa.Column("sentence_id", sa.BigInteger(), nullable=False, comment="The sentence."),
        sa.Column("sentiment", sa.REAL(), nullable=True, comment="VADER compound score of its sentence, from -1 to 1."),
        sa.Column(
            "stance",
            sa.Text(),
            nullable=False,
            comment="How the speaker holds it: stated, modal, desired, attributed, questioned, conditional, denied.",
        ),
        sa.ForeignKeyConstraint(
            ["narrative_id"],
            ["narrative_records.narrative_id"],
            name=op.f("telling_records_narrative_id_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["statement_id"],
            ["statement_records.statement_id"],
            name=op.f("telling_records_statement_id_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("statement_id", name=op.f("telling_records_pk")),
        comment="One statement that tells a narrative, in any stance.",
    )
    op.create_index(op.f("telling_records_narrative_id_ix"), "telling_records", ["narrative_id"], unique=False)
    op.create_index(op.f("telling_records_speech_id_ix"), "telling_records", ["speech_id"], unique=False)
