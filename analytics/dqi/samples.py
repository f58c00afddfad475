"""Draw speeches for coders, and remember which, and why."""

from collections.abc import Sequence
from datetime import date
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.turns import Turn, load_turns
from analytics.filters import Filters
from schema.database import Connection, copy_rows, reserve_ids, scalar
from schema.errors import HustingsError

KEY_DIGITS = 10
_CONTEXT_CHARACTERS = (1500, 600, 600)
# Some typical turns among the doubtful ones keep an adapted model right about the easy cases.
_RANDOM_SHARE_OF_INFORMATIVE = 0.25


class Item(NamedTuple):
    """What a coder sees. Predictions and parties are left out, since they would sway the labels."""

    item_id: int
    speech_id: int
    digest: str
    source_id: str | None
    date: date | None
    debate: str | None
    speaker_label: str | None
    context: str
    text: str

    @property
    def key(self) -> str:
        """Names the wording too, so that labels cannot land on other words. The letter keeps it text in a sheet."""
        return f"S{self.speech_id}-{self.digest[:KEY_DIGITS]}"


def lock_coding(conn: Connection) -> None:
    """Until the transaction ends, so that no speech joins two samples."""
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('hustings coding'), hashtext(current_schema()))")


def find_frame(conn: Connection, filters: Filters, with_chair: bool) -> np.ndarray:
    condition, parameters = filters.where(conn, "t")
    relation = "dqi_turns" if with_chair else "dqi_member_turns"
    ids = scalar(
        conn, f"SELECT array_agg(speech_id ORDER BY speech_id) FROM {relation} t WHERE {condition}", parameters
    )
    if not ids:
        raise HustingsError("There is no scored speech to draw from. Load some with `hustings run FILE`.")
    return np.array(ids)


def add_sample(
    conn: Connection,
    purpose: str,
    draw: str,
    frame: np.ndarray | None = None,
    population: int | None = None,
    seed: int | None = None,
) -> int:
    bits = None if frame is None else np.packbits(np.bincount(frame) > 0, bitorder="little").tobytes()
    sample_id = reserve_ids(conn, "dqi_sample_id", 1)
    conn.execute(
        "INSERT INTO dqi_samples (sample_id, purpose, draw, frame, population, seed) VALUES (%s, %s, %s, %s, %s, %s)",
        (sample_id, purpose, draw, bits, population, seed),
    )
    return sample_id


def _contexts(conn: Connection, turns: Sequence[Turn]) -> list[str]:
    rows = conn.execute(
        """SELECT text_id, coalesce(r.speaker_label, 'Unnamed'), right(t.text, %s)
           FROM speech_records r JOIN speech_texts t USING (text_id) WHERE text_id = ANY(%s::bigint[])""",
        (max(_CONTEXT_CHARACTERS) + 1, [earlier.text_id for turn in turns for earlier in turn.before]),
    )
    said = {text_id: (speaker, ending) for text_id, speaker, ending in rows}

    def quote(text_id: int, characters: int) -> str:
        speaker, ending = said[text_id]
        return f"{speaker}: {'[…] ' * (len(ending) > characters)}{ending[-characters:]}"

    return [
        "\n\n".join(
            list(map(quote, [earlier.text_id for earlier in turn.before], _CONTEXT_CHARACTERS, strict=False))[::-1]
        )
        for turn in turns
    ]


def add_items(conn: Connection, sample_ids: dict[int, int]) -> dict[int, int]:
    """Keep a copy of each speech as it stands, in the given sample. Returns each speech's item."""
    rows = conn.execute(
        """SELECT r.speech_id, r.source_id, t.digest, r.legislature, r.date, r.debate, r.speaker_label, t.text
           FROM speech_records r JOIN speech_texts t USING (text_id) WHERE r.speech_id = ANY(%s::bigint[])""",
        (list(sample_ids),),
    )
    speeches = {row[0]: row for row in rows}
    item_ids = {id_: item for item, id_ in enumerate(sample_ids, reserve_ids(conn, "dqi_item_id", len(sample_ids)))}
    contexts = dict(zip(sample_ids, _contexts(conn, load_turns(conn, sample_ids)), strict=True))
    columns = "item_id sample_id context speech_id source_id digest legislature date debate speaker_label text".split()
    items = ((item_ids[id_], sample_ids[id_], contexts[id_], *speeches[id_]) for id_ in sample_ids)
    copy_rows(conn, "dqi_items", columns, items)
    return item_ids


def _most_doubtful(conn: Connection, eligible: np.ndarray, indicators: Sequence[str], count: int) -> list[int]:
    """For each indicator in turn, the speech whose probability is nearest a half; no wording twice."""
    query = """SELECT r.speech_id, t.digest FROM (
                   SELECT speech_id, abs(probabilities[%s::integer] - 0.5) AS certainty FROM dqi_turns
                   WHERE speech_id = ANY(%b::bigint[]) ORDER BY 2, 1 LIMIT %s) nearest
               JOIN speech_records r USING (speech_id) JOIN speech_texts t USING (text_id) ORDER BY certainty, 1"""
    rankings = [
        conn.execute(query, (INDICATORS.index(name) + 1, eligible.tolist(), 3 * count), prepare=False).fetchall()
        for name in indicators
    ]
    chosen: dict[str, int] = {}
    for speech_id, digest in (row for rows in zip_longest(*rankings) for row in rows if row):
        chosen.setdefault(digest, speech_id)
    return list(chosen.values())[:count]


def draw_sample(
    conn: Connection,
    purpose: str,
    size: int,
    filters: Filters,
    *,
    at_random: bool = False,
    with_chair: bool = False,
    indicators: Sequence[str] = INDICATORS,
    seed: int = 0,
) -> int:
    """No speech is drawn twice. Items are in random order, so any first part of a random sample is one too."""
    at_random = at_random or purpose == "evaluation"
    with conn.transaction():
        lock_coding(conn)
        frame = find_frame(conn, filters, with_chair)
        eligible = np.setdiff1d(frame, scalar(conn, "SELECT coalesce(array_agg(speech_id), '{}') FROM dqi_items"))
        if size > len(eligible):
            raise HustingsError(
                f"Only {len(eligible):,} of these speeches have not been drawn before, fewer than {size:,}. "
                "Give a smaller --size."
            )
        draw = "random" if at_random else "informative"
        sample_id = add_sample(conn, purpose, draw, frame if at_random else None, len(eligible), seed)
        doubtful_count = size - int(size * _RANDOM_SHARE_OF_INFORMATIVE)
        chosen = [] if at_random else _most_doubtful(conn, eligible, indicators, doubtful_count)
        generator = np.random.default_rng([seed, sample_id])
        chosen += generator.choice(np.setdiff1d(eligible, chosen), size - len(chosen), replace=False).tolist()
        add_items(conn, dict.fromkeys(generator.permutation(chosen).tolist(), sample_id))
    return sample_id


def sample_items(conn: Connection, sample_id: int) -> list[Item]:
    """Of a speech with several wordings, the latest that was kept."""
    rows = conn.execute(
        f"SELECT {', '.join(Item._fields)} FROM dqi_items WHERE sample_id = %s::bigint ORDER BY item_id", (sample_id,)
    ).fetchall()
    if not rows:
        raise HustingsError(f"There is no sample {sample_id}. `hustings dqi samples` lists them.")
    return list({item.speech_id: item for item in map(Item._make, rows)}.values())


def list_samples(conn: Connection) -> Any:
    return conn.execute(
        """SELECT s.sample_id, s.purpose, s.draw, s.population AS drawn_from, count(DISTINCT i.speech_id) AS speeches,
                  count(DISTINCT l.speech_id) FILTER (WHERE l.is_current) AS coded,
                  count(DISTINCT l.speech_id) FILTER (WHERE NOT l.is_current) AS changed_since_coded,
                  string_agg(DISTINCT l.coder, ', ') AS coders, s.created_at::date AS drawn_on
           FROM dqi_samples s JOIN dqi_items i USING (sample_id) LEFT JOIN dqi_labels l USING (item_id)
           GROUP BY s.sample_id ORDER BY s.sample_id"""
    )
