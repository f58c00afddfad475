"""Writes each published speech's speaker and party."""

from collections import Counter, defaultdict
from dataclasses import replace

from ingest.people.parties import party_names
from ingest.people.resolution import Day, Person, Term, Voice, display_names, resolve
from schema.database import Connection, copy_rows, reserve_ids

_VOICE = ("speaker_label", "speaker_key", "speaker_name", "chamber", "party")
_SPEECHES = """FROM speech_records r JOIN loaded_speeches l USING (speech_id)
               WHERE r.legislature IS NOT DISTINCT FROM %s"""


def publish_speakers(conn: Connection, legislatures: list[str | None]) -> dict[str, int]:
    """Resolve these legislatures afresh, since one new name can change who an old one is, and write the difference."""
    reassigned = sum(_publish_legislature(conn, legislature) for legislature in legislatures)
    if legislatures:
        conn.execute(
            """DELETE FROM speaker_records p
               WHERE NOT EXISTS (SELECT FROM speech_records r WHERE r.speaker_id = p.speaker_id)"""
        )
    return {"speeches_attributed": reassigned}


def _publish_legislature(conn: Connection, legislature: str | None) -> int:
    voice_columns = ", ".join(f"l.{name}" for name in _VOICE)
    groups = conn.execute(
        f"""SELECT {voice_columns}, r.speaker_id, r.party, array_agg(DISTINCT r.date) {_SPEECHES}
            GROUP BY 1, 2, 3, 4, 5, 6, 7""",
        (legislature,),
    ).fetchall()
    roster = _roster(conn, legislature)
    labels = [row[4] for row in groups] + [term.party for term in roster]
    parties = party_names(legislature, set(filter(None, labels)))
    stated = [(Voice(row[0], row[1], row[2], row[3], parties.get(row[4])), row) for row in groups]
    voices: dict[Voice, set[Day]] = defaultdict(set)
    for voice, row in stated:
        voices[voice].update(row[7])
    people = resolve(voices, [replace(term, party=parties.get(term.party or "")) for term in roster])
    who = {(voice, day): person for person in people for voice, days in person.days.items() for day in days}
    held = Counter(
        (who[voice, day], row[5]) for voice, row in stated if row[5] for day in row[7] if (voice, day) in who
    )
    ids = _speaker_ids(conn, people, held)
    _write_speakers(conn, legislature, ids)
    changes = {}
    for voice, row in stated:
        for day in row[7]:
            person = who.get((voice, day))
            wanted = (ids[person], voice.party or person.party_on(day)) if person else (None, voice.party)
            if wanted != row[5:7]:
                changes[(*(value or "" for value in row[:5]), day or "infinity")] = wanted
    if not changes:
        return 0
    conn.execute(
        f"CREATE TEMP TABLE attributions ({' text, '.join(_VOICE)} text, date date, speaker_id bigint, named text)"
    )
    copy_rows(conn, "attributions", (*_VOICE, "date", "speaker_id", "named"), (k + v for k, v in changes.items()))
    conn.execute("ANALYZE attributions")
    count = conn.execute(
        f"""UPDATE speech_records r SET speaker_id = a.speaker_id, party = a.named
            FROM loaded_speeches l JOIN attributions a ON a.date = coalesce(l.date, 'infinity')
                AND {" AND ".join(f"a.{name} = coalesce(l.{name}, '')" for name in _VOICE)}
            WHERE r.speech_id = l.speech_id AND l.legislature IS NOT DISTINCT FROM %s
            AND (r.speaker_id, r.party) IS DISTINCT FROM (a.speaker_id, a.named)""",
        (legislature,),
    ).rowcount
    conn.execute("DROP TABLE attributions")
    return count


def _roster(conn: Connection, legislature: str | None) -> list[Term]:
    rows = conn.execute(
        """SELECT name, speaker_key, party, valid_from, valid_to, attributes FROM roster_entries
           WHERE legislature IS NULL OR lower(legislature) = lower(%s)""",
        (legislature,),
    )
    return [
        Term(name, key, party, start, end, tuple(sorted(more.items()))) for name, key, party, start, end, more in rows
    ]


def _speaker_ids(conn: Connection, people: list[Person], held: Counter[tuple[Person, int]]) -> dict[Person, int]:
    """An id stays with the person who has most of its days."""
    ids: dict[Person, int] = {}
    taken = set()
    rank = {person: number for number, person in enumerate(people)}
    for person, speaker_id in sorted(held, key=lambda pair: (-held[pair], pair[1], rank[pair[0]])):
        if person not in ids and speaker_id not in taken:
            ids[person] = speaker_id
            taken.add(speaker_id)
    new = [person for person in people if person not in ids]
    first = reserve_ids(conn, "speaker_id", len(new))
    return ids | {person: first + number for number, person in enumerate(new)}


def _write_speakers(conn: Connection, legislature: str | None, ids: dict[Person, int]) -> None:
    conn.execute(
        """INSERT INTO speaker_records (speaker_id, legislature, speaker)
           SELECT speaker_id, %s, speaker FROM unnest(%s::bigint[], %s::text[]) AS named (speaker_id, speaker)
           ON CONFLICT (speaker_id) DO UPDATE SET speaker = excluded.speaker, legislature = excluded.legislature
           WHERE (speaker_records.speaker, speaker_records.legislature)
               IS DISTINCT FROM (excluded.speaker, excluded.legislature)""",
        (legislature, list(ids.values()), list(display_names(list(ids)).values())),
    )
    conn.execute("DELETE FROM speaker_attributes WHERE speaker_id = ANY(%s)", (list(ids.values()),))
    copy_rows(
        conn,
        "speaker_attributes",
        ("speaker_id", "attribute", "value", "valid_from", "valid_to"),
        (
            (speaker_id, attribute, value, term.start, term.end)
            for person, speaker_id in ids.items()
            for term in person.terms
            for attribute, value in term.attributes
        ),
    )
