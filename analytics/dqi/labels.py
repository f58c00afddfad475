"""Store coders' labels, only ever by adding, and read them back."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.reading import Reading, read_turns
from analytics.dqi.samples import KEY_DIGITS, add_items, add_sample, lock_coding
from analytics.dqi.sheets import CodedRow
from analytics.dqi.turns import load_turns
from schema.database import Connection, copy_rows, reserve_ids
from schema.errors import HustingsError


class Label(NamedTuple):
    item_id: int
    coder: str
    indicator: str
    value: int
    place: str


class Labelled(NamedTuple):
    readings: list[Reading]
    labels: np.ndarray
    """A column for each indicator: 0, 1, 0.5 where coders are tied, or NaN where none has decided."""

    def take(self, rows: np.ndarray) -> Labelled:
        return Labelled([self.readings[row] for row in rows], self.labels[rows])

    def where(self, keep: Sequence[bool] | np.ndarray) -> Labelled:
        return self.take(np.flatnonzero(keep))

    def legislatures(self) -> np.ndarray:
        return np.array([reading.turn.legislature for reading in self.readings], str)


def coder_name(given: str) -> str:
    """One person, however they capitalise their name."""
    name = " ".join(given.split()).lower()
    if not name or not name.isprintable():
        raise HustingsError(f"{given!r} is no name for a coder. Give one with --coder.")
    return name


def store_labels(conn: Connection, labels: Sequence[Label], origin: str, revise: bool = False) -> dict[str, int]:
    """A label that differs from the coder's earlier one is refused unless `revise` is set. The earlier one stays."""
    given: dict[tuple[int, str, str], Label] = {}
    for label in labels:
        if (other := given.setdefault(label[:3], label)).value != label.value:
            raise HustingsError(
                f"{label.place}: {label.coder} gives {label.indicator} as {label.value}, but as {other.value} in "
                f"{other.place}. Keep one, or name each row's coder in a column `coder`. Nothing was stored."
            )
    with conn.transaction():
        lock_coding(conn)
        query = "SELECT item_id, coder, indicator, value FROM dqi_labels WHERE item_id = ANY(%s::bigint[])"
        stored = {row[:3]: row[3] for row in conn.execute(query, (list({label.item_id for label in labels}),))}
        new = [label for key, label in given.items() if stored.get(key) != label.value]
        revised = [label for label in new if label[:3] in stored]
        if revised and not revise:
            first = revised[0]
            raise HustingsError(
                f"{first.place}: {first.coder} coded {first.indicator} as {1 - first.value} before, and as "
                f"{first.value} here ({len(revised):,} such in all). Nothing was stored. If this is another coder, "
                "give their --coder; if these are corrections, add --revise."
            )
        numbered = enumerate(new, reserve_ids(conn, "dqi_label_id", len(new)))
        columns = ("label_id", "item_id", "coder", "indicator", "value", "origin")
        copy_rows(conn, "dqi_label_records", columns, ((id_, *label[:4], origin) for id_, label in numbered))
    return {"new": len(new) - len(revised), "revised": len(revised), "already_stored": len(given) - len(new)}


def _find_wordings(conn: Connection, rows: Sequence[CodedRow], skip_unknown: bool) -> list[tuple[int, str] | None]:
    """For each row, the speech and the digest of the wording that was coded."""
    drawn = {
        f"S{speech_id}-{digest[:KEY_DIGITS]}": (speech_id, digest)
        for speech_id, digest in conn.execute("SELECT speech_id, digest FROM dqi_items")
    }
    by_source_id, by_speech_id = defaultdict(list), defaultdict(list)
    for source_id, speech_id, digest in conn.execute(
        """SELECT r.source_id, r.speech_id, t.digest FROM speech_records r JOIN speech_texts t USING (text_id)
           WHERE r.source_id = ANY(%s) OR r.speech_id::text = ANY(%s)""",
        tuple([getattr(row, name).replace("\0", "") for row in rows] for name in ("source_id", "speech_id")),
    ):
        by_source_id[source_id].append((speech_id, digest))
        by_speech_id[str(speech_id)].append((speech_id, digest))

    def find(row: CodedRow) -> tuple[int, str] | None:
        if row.item in drawn:
            return drawn[row.item]
        found = by_source_id[row.source_id] if row.source_id else by_speech_id[row.speech_id]
        if row.item:  # drawn in another workspace: the same speech must have the same words here
            found = [wording for wording in found if row.item.endswith(f"-{wording[1][:KEY_DIGITS]}")]
        elif len(found) > 1 and row.speech_id:
            found = [wording for wording in found if str(wording[0]) == row.speech_id]
        name = (row.item or row.source_id or row.speech_id)[:80]
        if len(found) > 1:
            raise HustingsError(f'{row.place}: {len(found)} speeches have the id "{name}". Add a column `speech_id`.')
        if not found and not skip_unknown:
            raise HustingsError(
                f'{row.place}: no speech here is "{name}". Nothing was stored. Load it first, or add --skip-unknown.'
            )
        return found[0] if found else None

    return list(map(find, rows))


def _ensure_items(
    conn: Connection, wordings: Sequence[tuple[int, str]], purpose: str, frame: np.ndarray | None
) -> dict[tuple[int, str], int]:
    """A speech stays in the sample that it first joined, so one for evaluation can never slip into training."""
    known = conn.execute("SELECT speech_id, digest, item_id, sample_id FROM dqi_items").fetchall()
    items = {(speech_id, digest): item_id for speech_id, digest, item_id, _ in known}
    samples = {speech_id: sample_id for speech_id, _, _, sample_id in known}
    missing = dict(wording for wording in wordings if wording not in items)
    if newcomers := missing.keys() - samples.keys():
        draw, population = ("imported", None) if frame is None else ("random", len(frame))
        samples |= dict.fromkeys(newcomers, add_sample(conn, purpose, draw, frame, population))
    added = add_items(conn, {speech_id: samples[speech_id] for speech_id in missing})
    return items | {(speech_id, digest): added[speech_id] for speech_id, digest in missing.items()}


def import_labels(
    conn: Connection,
    rows: Sequence[CodedRow],
    origin: str,
    *,
    coder: str | None = None,
    purpose: str = "training",
    frame: np.ndarray | None = None,
    revise: bool = False,
    skip_unknown: bool = False,
) -> dict[str, int]:
    """All or nothing. `purpose`, and `frame` for a random draw made elsewhere, apply to speeches not drawn here."""
    if not rows:
        raise HustingsError(f"{origin} holds no label. Fill in 1 or 0 under the indicators, and save it.")
    if coder and len(named := {row.coder.lower() for row in rows if row.coder}) > 1:
        raise HustingsError(f"{origin} names {len(named)} coders, whom --coder would merge. Leave it out.")
    if not coder and (unnamed := next((row for row in rows if not row.coder), None)):
        raise HustingsError(f"{unnamed.place}: who coded it? Give --coder NAME, or fill in a column `coder`.")
    with conn.transaction():
        lock_coding(conn)
        wordings = _find_wordings(conn, rows, skip_unknown)
        items = _ensure_items(conn, [wording for wording in wordings if wording], purpose, frame)
        labels = [
            Label(items[wording], coder_name(coder or row.coder), indicator, value, row.place)
            for row, wording in zip(rows, wordings, strict=True)
            if wording
            for indicator, value in row.values.items()
        ]
        counts = store_labels(conn, labels, origin, revise)
        purposes = conn.execute(
            """SELECT 'speeches_for_' || purpose, count(*) FROM dqi_items JOIN dqi_samples USING (sample_id)
               WHERE item_id = ANY(%s::bigint[]) GROUP BY purpose ORDER BY purpose""",
            (list({label.item_id for label in labels}),),
        )
        return counts | dict(purposes.fetchall()) | {"rows_skipped": wordings.count(None)}


def consensus(conn: Connection, purpose: str) -> dict[int, np.ndarray]:
    """Each speech's row of labels, for the speeches that still read as they did when they were coded."""
    rows: dict[int, np.ndarray] = defaultdict(lambda: np.full(len(INDICATORS), np.nan))
    query = "SELECT speech_id, indicator, value FROM dqi_consensus WHERE purpose = %s ORDER BY speech_id"
    for speech_id, indicator, value in conn.execute(query, (purpose,)):
        rows[speech_id][INDICATORS.index(indicator)] = value
    return dict(rows)


def load_labelled(conn: Connection, purpose: str) -> Labelled:
    labels = consensus(conn, purpose)
    readings = read_turns(conn, load_turns(conn, labels))
    matrix = np.array([labels[reading.turn.speech_id] for reading in readings])
    return Labelled(readings, matrix.reshape(-1, len(INDICATORS)))
