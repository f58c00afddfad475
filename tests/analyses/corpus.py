"""Made-up tellings, written straight into the tables that the analyses read."""

# ruff: noqa: C408  (rows read better with their columns as keywords)

import random
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from analytics.analyses.stage import refresh_analyses
from analytics.narratives.options import NarrativeOptions
from schema.database import copy_rows, get_state, set_state


class Telling(NamedTuple):
    """`narrative` is agent|verb|patient, or None for a sentence that tells nothing. One speaker's day is one speech."""

    narrative: str | None
    speaker: str | None = "Ada"
    party: str | None = "Red"
    day: str | None = "2002-10-08"
    stance: str = "stated"
    legislature: str | None = "house"
    sentiment: float = 0.0
    words: int = 12
    is_chair: bool = False

    @property
    def counted(self):
        return self.narrative is not None and self.stance in ("stated", "modal")


def told(narrative, party, speakers, times=1, **fields):
    """By that party's members with these numbers."""
    return [Telling(narrative, f"{party} {number}", party, **fields) for number in speakers for _ in range(times)]


def random_tellings(seed, count=400, entities=9):
    draw = random.Random(seed)
    narratives = [
        f"e{draw.randrange(entities)}|{draw.choice(['cut', 'help', 'not-help'])}|e{draw.randrange(entities)}"
        for _ in range(3 * entities)
    ]
    tellings = []
    for _ in range(count):
        legislature, party = (
            draw.choice(["house", "house", "senate"]),
            draw.choice(["Red", "Red", "Blue", "Blue", "Green", None]),
        )
        favourites = narratives if party == "Red" else narratives[::-1]
        tellings.append(
            Telling(
                draw.choices(favourites, [1 / rank for rank in range(1, len(narratives) + 1)])[0],
                f"{legislature} {party} {draw.randrange(8)}",
                party,
                draw.choice(["2001-07-01", "2001-12-31", "2002-01-01", "2002-10-08", None]),
                draw.choice(["stated"] * 5 + ["modal", "attributed"]),
                legislature,
                draw.choice([-0.5, 0.0, 0.25]),
            )
        )
    return tellings


def _ids(conn, name, keys):
    """The same key keeps its id when the corpus is loaded again, as it does in the pipeline."""
    known = get_state(conn, f"test {name}") or {}
    for key in keys:
        known.setdefault(str(key), len(known) + 1)
    set_state(conn, f"test {name}", known)
    return {key: known[str(key)] for key in keys}


def _insert(conn, table, rows):
    if rows:
        copy_rows(conn, table, list(rows[0]), [list(row.values()) for row in rows])


def load(conn, tellings, log_odds="prior"):
    """Replace the workspace's contents and publish them."""
    with conn.transaction():
        for table in ("narrative_records", "speech_records", "speech_texts", "speaker_records", "entity_records"):
            conn.execute(f"DELETE FROM {table}")
        conn.execute("INSERT INTO models VALUES (1, 'tagger', '', '{}') ON CONFLICT DO NOTHING")
        speakers = _ids(conn, "speakers", [(t.legislature, t.speaker) for t in tellings if t.speaker])
        narratives = _ids(conn, "narratives", [t.narrative for t in tellings if t.narrative])
        entities = _ids(conn, "entities", [label for text in narratives for label in text.split("|")[::2]])
        rows = defaultdict(list)
        speeches, by_narrative = defaultdict(list), defaultdict(list)
        for number, t in enumerate(tellings, 1):
            speeches[t.legislature, t.speaker or number, t.party, t.day, t.is_chair].append((number, t))
            by_narrative[t.narrative] += [t] * t.counted
        for (legislature, name), id_ in speakers.items():
            rows["speaker_records"].append(dict(speaker_id=id_, legislature=legislature, speaker=name))
        for label, id_ in entities.items():
            rows["entity_records"].append(
                dict(entity_id=id_, label=label, kind="named", mentions=1, hidden=False, model_id=1)
            )
        for text, id_ in narratives.items():
            (agent, verb, patient), counted = text.split("|"), by_narrative[text]
            rows["narrative_records"].append(
                dict(narrative_id=id_, agent_id=entities[agent], patient_id=entities[patient], verb=verb,
                     statements=len(counted), speakers=len({(t.legislature, t.speaker) for t in counted if t.speaker}),
                     sentiment=sum(t.sentiment for t in counted) / len(counted) if counted else None,
                     listed=bool(counted))
            )  # fmt: skip
        for id_, sentences in enumerate(speeches.values(), 1):
            _add_speech(rows, id_, sentences, speakers, narratives)
        for table in (
            "speaker_records entity_records narrative_records speech_texts speech_records tagged_texts "
            "extracted_texts sentence_records statement_records telling_records"
        ).split():
            _insert(conn, table, rows[table])
        set_state(conn, "publication", (get_state(conn, "publication") or 0) + 1)
        return refresh_analyses(conn, NarrativeOptions(log_odds=log_odds))


def _add_speech(rows, id_, sentences, speakers, narratives):
    first = sentences[0][1]
    rows["speech_texts"].append(dict(text_id=id_, speech_id=id_, digest="", text=""))
    rows["speech_records"].append(
        dict(speech_id=id_, text_id=id_, source="test", source_key=id_, sitting="", legislature=first.legislature,
             date=first.day and date.fromisoformat(first.day), party=first.party, is_chair=first.is_chair,
             speaker_label=first.speaker and f"Hon. {first.speaker}",
             speaker_id=speakers.get((first.legislature, first.speaker)))
    )  # fmt: skip
    rows["tagged_texts"].append(dict(text_id=id_, model_id=1, sentences=len(sentences), foreign_sentences=0, words=0))
    rows["extracted_texts"].append(dict(text_id=id_, model_id=1))
    for number, t in sentences:
        rows["sentence_records"].append(
            dict(sentence_id=number, text_id=id_, start_char=0, end_char=0, words=t.words, is_english=True,
                 text=f"{t.speaker} says {t.narrative}.",
                 lemmas="", tokens=b"", spans=b"", first_frame_id=0, signals=b"")
        )  # fmt: skip
        if t.narrative:
            shared = dict(
                statement_id=number, speech_id=id_, sentence_id=number, stance=t.stance, sentiment=t.sentiment
            )
            rows["statement_records"].append(
                dict(**shared, text_id=id_, frame_id=0, agent_phrase_id=0, patient_phrase_id=0, verb_start=0,
                     verb_end=0, negated=False, verb="")
            )  # fmt: skip
            rows["telling_records"].append(dict(**shared, narrative_id=narratives[t.narrative]))
