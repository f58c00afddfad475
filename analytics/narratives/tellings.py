"""Count the statements that recur, and store the difference from what is published."""

from analytics.narratives.options import NarrativeOptions
from schema.database import Connection, reserve_ids, scalar
from schema.stances import DEFAULT_STANCES

# (sentences in the corpus, tellings needed from there on). In a small corpus next to nothing recurs.
_THRESHOLDS = ((0, 1), (10_000, 2), (200_000, 3), (2_000_000, 5), (10_000_000, 10))
# What is said in only one speech, or only in restrictive clauses, does not recur until it is said this often.
_REFRAIN = 5
# These describe more often than they claim ("Yellowknife has MLAs"), so two tellings are not enough.
_PLAIN_VERBS = (
    "^(have|do|make|get|take|give|provide|receive|use|set|access|offer|deliver|attend|visit|respond"
    "|(go|come|live|work|travel|return|originate|apply) .*|(serve|act) as)$"
)

_CANDIDATES = """
    CREATE TEMP TABLE candidates ON COMMIT DROP AS
    SELECT s.statement_id, a.entity_id AS agent_id, s.verb, p.entity_id AS patient_id, s.preposition, s.speech_id,
           s.sentence_id, s.sentiment, s.stance, s.restrictive, r.speaker_id, r.date
    FROM statement_records s
    JOIN speech_records r USING (speech_id)
    JOIN phrase_records a ON a.phrase_id = s.agent_phrase_id
    JOIN phrase_records p ON p.phrase_id = s.patient_phrase_id
    WHERE s.flag IS NULL AND NOT r.is_chair
      AND NOT EXISTS (SELECT FROM entity_records e WHERE e.hidden AND e.entity_id = a.entity_id)
      AND NOT EXISTS (SELECT FROM entity_records e WHERE e.hidden AND e.entity_id = p.entity_id)
"""
# The mean is taken in exact arithmetic, so that it does not depend on the order of the rows.
_RECURRING = """
    CREATE TEMP TABLE recurring ON COMMIT DROP AS
    SELECT agent_id, verb, patient_id, preposition, statements, speakers, sentiment,
           statements >= %(needed)s AND CASE
               WHEN %(needed)s = 1 OR statements >= %(refrain)s THEN true
               WHEN speeches = 1 OR NOT is_claimed THEN false
               ELSE statements > 2 OR (occasions = 2 AND verb !~ %(plain)s) END AS listed
    FROM (
        SELECT agent_id, verb, patient_id,
               nullif(mode() WITHIN GROUP (ORDER BY coalesce(preposition, '')), '') AS preposition,
               count(*) FILTER (WHERE counts) AS statements,
               count(DISTINCT speaker_id) FILTER (WHERE counts) AS speakers,
               (avg(sentiment::numeric) FILTER (WHERE counts))::float8 AS sentiment,
               count(DISTINCT speech_id) FILTER (WHERE counts) AS speeches,
               count(DISTINCT (coalesce(speaker_id, -speech_id), date)) FILTER (WHERE counts) AS occasions,
               bool_or(counts AND NOT restrictive) AS is_claimed
        FROM candidates, LATERAL (SELECT stance = ANY(%(counted)s) AS counts) stance
        WHERE (agent_id, verb, patient_id) IN (
            SELECT agent_id, verb, patient_id FROM candidates GROUP BY 1, 2, 3 HAVING count(*) >= %(needed)s)
        GROUP BY agent_id, verb, patient_id) tallies
"""
_MERGE_NARRATIVES = """
    MERGE INTO narrative_records n
    USING (SELECT r.*, coalesce(old.narrative_id, %(before_first)s + row_number() OVER (
                      PARTITION BY old.narrative_id IS NULL
                      ORDER BY r.statements DESC, agent_id, verb COLLATE "C", patient_id)
                  ) AS narrative_id
           FROM recurring r LEFT JOIN narrative_records old USING (agent_id, verb, patient_id)) r
    ON n.narrative_id = r.narrative_id
    WHEN MATCHED AND (n.preposition, n.statements, n.speakers, n.sentiment, n.listed)
        IS DISTINCT FROM (r.preposition, r.statements, r.speakers, r.sentiment, r.listed)
        THEN UPDATE SET (preposition, statements, speakers, sentiment, listed)
                      = (r.preposition, r.statements, r.speakers, r.sentiment, r.listed)
    WHEN NOT MATCHED THEN
        INSERT (narrative_id, agent_id, verb, patient_id, preposition, statements, speakers, sentiment, listed)
        VALUES (r.narrative_id, r.agent_id, r.verb, r.patient_id, r.preposition, r.statements, r.speakers,
                r.sentiment, r.listed)
"""
_UPDATE_TELLINGS = """
    CREATE TEMP TABLE told ON COMMIT DROP AS
    SELECT c.statement_id, n.narrative_id, c.speech_id, c.sentence_id, c.sentiment, c.stance
    FROM candidates c JOIN narrative_records n USING (agent_id, verb, patient_id);
    ANALYZE told;
    DELETE FROM telling_records t
    WHERE NOT EXISTS (SELECT FROM told WHERE (statement_id, narrative_id) = (t.statement_id, t.narrative_id));
    INSERT INTO telling_records (statement_id, narrative_id, speech_id, sentence_id, sentiment, stance)
    SELECT * FROM told WHERE NOT EXISTS (SELECT FROM telling_records t WHERE t.statement_id = told.statement_id)
    ORDER BY statement_id;
    ANALYZE telling_records;
    DROP TABLE candidates, recurring, told
"""


def tellings_needed(conn: Connection, options: NarrativeOptions) -> int:
    sentences = scalar(conn, "SELECT sum(sentences) FROM tagged_texts JOIN speech_records USING (text_id)") or 0
    return options.min_tellings or max(needed for size, needed in _THRESHOLDS if sentences >= size)


def update_narratives(conn: Connection, options: NarrativeOptions) -> dict[str, int]:
    needed = tellings_needed(conn, options)
    conn.execute(_CANDIDATES)
    conn.execute("ANALYZE candidates")
    rules = {"counted": list(DEFAULT_STANCES), "needed": needed, "refrain": _REFRAIN, "plain": _PLAIN_VERBS}
    conn.execute(_RECURRING, rules)
    conn.execute("ANALYZE recurring")
    removed = conn.execute(
        """DELETE FROM narrative_records n WHERE NOT EXISTS (
               SELECT FROM recurring r WHERE (r.agent_id, r.verb, r.patient_id) = (n.agent_id, n.verb, n.patient_id))"""
    ).rowcount
    added = scalar(conn, "SELECT (SELECT count(*) FROM recurring) - (SELECT count(*) FROM narrative_records)")
    conn.execute(_MERGE_NARRATIVES, {"before_first": reserve_ids(conn, "narrative_id", added) - 1})
    conn.execute("ANALYZE narrative_records")
    conn.execute(_UPDATE_TELLINGS)
    return {"removed": removed, "tellings_needed": needed}
