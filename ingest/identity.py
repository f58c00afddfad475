"""Decides which stored speech, if any, each turn in the temporary table `staged` is.

Answers go to the temporary table `matched`. A wrong match overwrites a speech and a missed one doubles it, so an id
counts only where the rest of the file bears it out. docs/input.md gives the rules.
"""

import datetime
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from schema.database import Connection, copy_rows, scalar
from schema.errors import HustingsError

_LONG_TEXT = 200  # characters; nobody repeats this much by chance
_SAMPLE = 50  # pairs of texts compared to judge a whole file
_STORED_TEXT = "(SELECT text FROM speech_texts t WHERE t.speech_id = l.speech_id AND t.digest = l.digest LIMIT 1)"
_UNMATCHED = "NOT EXISTS (SELECT FROM matched m WHERE m.line = s.line)"
_UNCLAIMED = "NOT EXISTS (SELECT FROM matched m WHERE m.speech_id = l.speech_id)"


def alike(first: str | None, second: str | None) -> bool:
    """Whether one text reads as a correction of the other: they share half their words."""
    words, other = (Counter(re.findall(r"\w+", (text or "").casefold())) for text in (first, second))
    return bool(words) and 2 * (words & other).total() >= max(words.total(), other.total())


class _Overlap(NamedTuple):
    """How the rows of a file compare with the speeches that have their ids in one source."""

    source: str
    rows: int
    same_text: int
    same_long_text: int
    same_occasion: int
    other_occasion: int
    other_legislature: int
    telling_ids: int
    same_file: bool

    def most(self, count: int) -> bool:
        return 2 * count > self.rows


def match_by_id(conn: Connection, file: str, file_id: int, source: str | None, names: bool) -> str | None:
    """Match a table's rows by id, within `source` if one is named. Returns the source that it mainly belongs to."""
    sources = [source] if source else _sources_of_ids(conn, file, file_id, names)
    conn.execute(
        """INSERT INTO matched
           SELECT DISTINCT ON (speech_id) line, speech_id FROM (
               SELECT DISTINCT ON (s.line) s.line, l.speech_id FROM staged s JOIN loaded_speeches l USING (source_id)
               WHERE l.source = ANY(%(sources)s)
               ORDER BY s.line, l.digest = s.digest DESC, array_position(%(sources)s, l.source), l.withdrawn) best""",
        {"sources": sources},
    )
    return sources[0] if sources else None


def _sources_of_ids(conn: Connection, file: str, file_id: int, names: bool) -> list[str]:
    overlaps = conn.execute(
        r"""SELECT l.source, count(*),
                  count(*) FILTER (WHERE s.digest = l.digest),
                  count(*) FILTER (WHERE s.digest = l.digest AND s.characters >= %(long)s),
                  count(*) FILTER (WHERE (s.date = l.date OR s.date IS NULL)
                                   AND lower(s.speaker_label) = lower(l.speaker_label)),
                  count(*) FILTER (WHERE s.date <> l.date OR s.chamber <> l.chamber
                                   OR lower(s.speaker_label) <> lower(l.speaker_label)),
                  count(*) FILTER (WHERE s.legislature <> l.legislature),
                  count(*) FILTER (WHERE source_id ~ '\d.*\D.*\d' AND length(source_id) >= 12 AND NOT %(names)s),
                  bool_or(l.file_id = %(file)s)
           FROM staged s JOIN loaded_speeches l USING (source_id) GROUP BY l.source ORDER BY l.source""",
        {"long": _LONG_TEXT, "file": file_id, "names": names},
    ).fetchall()
    strengths = {row[0]: _strength(conn, _Overlap(*row), names) for row in overlaps}
    best = max(strengths.values(), default=0)
    sources = [row[0] for row in sorted(overlaps, key=lambda row: (-strengths[row[0]], -row[1])) if strengths[row[0]]]
    # Not ORDER BY with LIMIT, whose plan expects an early hit and is quadratic without one.
    contested = len(sources) > 1 and scalar(
        conn,
        """SELECT min(source_id) FROM (
               SELECT source_id FROM staged s JOIN loaded_speeches l USING (source_id) WHERE l.source = ANY(%s)
               GROUP BY source_id HAVING min(l.source) <> max(l.source)) shared""",
        (sources,),
    )
    if not contested:
        return sources
    if best <= _BY_ID_ALONE + 1 and strengths[sources[1]] == best:
        raise HustingsError(
            f"{file}: id {contested!r} could correct a speech in any of these sources: {', '.join(sources[:10])}. "
            "Name one with --source, or name a new source to load the rows as new speeches."
        )
    return sources[:1]


_BY_ID_ALONE = 1


def _strength(conn: Connection, overlap: _Overlap, names: bool) -> float:
    """How surely the file's ids are that source's ids; 0 when they are not."""
    most, unchanged = overlap.most, overlap.same_text / overlap.rows
    if most(overlap.same_long_text):
        return 4 + unchanged
    if most(overlap.telling_ids) and not most(overlap.other_legislature):
        return 3 + unchanged
    contradicted = most(overlap.other_legislature) or most(overlap.other_occasion)
    if overlap.same_file:
        return 3 + unchanged if not contradicted or _mostly_alike(conn, overlap) else 0
    if contradicted:
        return 0
    if _mostly_alike(conn, overlap) or (overlap.same_text and most(overlap.same_occasion)):
        return 2.5 + unchanged
    if names:
        return 0
    ids = [row[0] for row in conn.execute("SELECT source_id FROM staged WHERE source_id IS NOT NULL")]
    if most(overlap.same_occasion):
        return 0 if len(ids) > 1 and ids[0].isdecimal() and _counts_from_one(ids) else _BY_ID_ALONE + 1
    if len(ids) > 2 * overlap.rows:
        return 0
    return 0 if (len(ids) > 1 or ids[0].isdecimal()) and _counts_from_one(ids) else _BY_ID_ALONE


def _counts_from_one(ids: list[str]) -> bool:
    """Whether ids merely number the rows, as 1, 2, 3 or s0, s1, s2 do."""
    numbers = sorted(int(found[1]) for id_ in ids if (found := re.fullmatch(r"\D*(\d+)", id_)))
    return len(numbers) == len(ids) and numbers[0] <= 1 and numbers[-1] <= 1.25 * len(numbers)


def _mostly_alike(conn: Connection, overlap: _Overlap) -> bool:
    if overlap.most(overlap.same_text):
        return True
    pairs = conn.execute(
        f"""SELECT s.text, {_STORED_TEXT} FROM staged s JOIN loaded_speeches l USING (source_id)
            WHERE l.source = %s ORDER BY s.line LIMIT %s""",
        (overlap.source, _SAMPLE),
    ).fetchall()
    # By length, since unrelated sittings open with the same short formulas.
    return 2 * sum(len(new) for new, old in pairs if alike(new, old)) >= sum(len(new) for new, _ in pairs)


class _Said(NamedTuple):
    """A staged turn or a stored speech, without its text."""

    key: int
    source_id: str | None
    date: datetime.date | None
    speaker: str | None
    digest: str
    characters: int
    legislature: str | None
    chamber: str | None


_SAID = "source_id, date, lower(speaker_label), digest, characters, legislature, chamber"
_Pairs = dict[int, int]
"""A stored speech's id by a staged turn's line."""


def _pair(turns: list[_Said], stored: list[_Said], pairs: _Pairs, key: Callable[[_Said], Hashable]) -> _Pairs:
    """Further pairs with equal keys: the nth such turn is the nth such speech."""
    claimed = set(pairs.values())
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for speech in stored:
        if speech.key not in claimed:
            waiting[key(speech)].append(speech.key)
    return {turn.key: queue.popleft() for turn in turns if turn.key not in pairs and (queue := waiting.get(key(turn)))}


def _gaps(said: list[_Said], anchors: dict[int, int]) -> dict[int | None, list[_Said]]:
    """The unpaired, by the paired speech that they follow."""
    gaps: dict[int | None, list[_Said]] = defaultdict(list)
    anchor = None
    for one in said:
        if one.key in anchors:
            anchor = anchors[one.key]
        else:
            gaps[anchor].append(one)
    return gaps


def _pair_corrections(conn: Connection, turns: list[_Said], stored: list[_Said], pairs: _Pairs) -> _Pairs:
    """Further pairs: one speaker's similar words at the same place among turns that are already paired."""
    found = {}
    stored_gaps = _gaps(stored, {speech_id: speech_id for speech_id in pairs.values()})
    for anchor, gap in _gaps(turns, pairs).items():
        rivals = deque(stored_gaps.get(anchor, ()))
        for turn in gap:
            for skipped, speech in zip(range(3), rivals, strict=False):
                same_turn = turn.speaker == speech.speaker or (turn.source_id and turn.source_id == speech.source_id)
                if same_turn and turn.date == speech.date and _reworded(conn, turn, speech):
                    found[turn.key] = speech.key
                    for _ in range(skipped + 1):
                        rivals.popleft()
                    break
    return found


def _reworded(conn: Connection, turn: _Said, speech: _Said) -> bool:
    query = f"SELECT s.text, {_STORED_TEXT} FROM staged s, loaded_speeches l WHERE s.line = %s AND l.speech_id = %s"
    return any(alike(*texts) for texts in conn.execute(query, (turn.key, speech.key)))


def _save(conn: Connection, pairs: _Pairs) -> None:
    copy_rows(conn, "matched", ("line", "speech_id"), pairs.items())


def _weight(said: Iterable[_Said]) -> int:
    return sum(one.characters + 1 for one in said)


def match_within_sittings(conn: Connection) -> None:
    """Match a transcript's turns with its earlier edition's. Words come first, since editions renumber their ids."""
    # A piece under a made-up key, marked by a tilde, may be one that is here under its own.
    conn.execute(
        """WITH new AS (SELECT sitting, part, array_agg(digest ORDER BY position) AS digests
                        FROM staged WHERE part IS NOT NULL GROUP BY 1, 2),
                old AS (SELECT sitting, part, array_agg(digest ORDER BY position) AS digests FROM loaded_speeches
                        WHERE sitting IN (SELECT sitting FROM new) AND NOT withdrawn GROUP BY 1, 2)
           UPDATE staged s SET part = old.part FROM new JOIN old USING (sitting, digests)
           WHERE (s.sitting, s.part) = (new.sitting, new.part) AND left(new.part, 6) = left(old.part, 6)
           AND strpos(new.part || old.part, '~') > 0"""
    )
    groups: dict[tuple[str, str | None], tuple[list[_Said], list[_Said]]] = defaultdict(lambda: ([], []))
    stored_rows = conn.execute(
        f"""SELECT sitting, part, speech_id, {_SAID} FROM loaded_speeches
            WHERE sitting IN (SELECT sitting FROM staged) ORDER BY withdrawn, position, speech_id"""
    ).fetchall()
    if not stored_rows:
        return
    for row in stored_rows:
        groups[row[:2]][1].append(_Said(*row[2:]))
    for row in conn.execute(f"SELECT sitting, part, line, {_SAID} FROM staged ORDER BY line"):
        groups[row[:2]][0].append(_Said(*row[2:]))
    found: _Pairs = {}
    for turns, stored in groups.values():
        pairs = _pair(turns, stored, {}, lambda one: (one.source_id, one.speaker, one.digest))
        pairs |= _pair(turns, stored, pairs, lambda one: (one.speaker, one.digest))
        pairs |= _pair(turns, stored, pairs, lambda one: one.digest)
        pairs |= _pair_corrections(conn, turns, stored, pairs)
        named = [turn for turn in turns if turn.source_id]
        found |= pairs | _pair(named, stored, pairs, lambda one: (one.source_id, one.speaker))
    _save(conn, found)


def match_by_content(conn: Connection, file_id: int, source: str | None, names: bool) -> str | None:
    """Match the rows of a table that no id accounts for. Returns the source of the first file that it repeats."""
    relatives = conn.execute(
        f"""SELECT file_id, source FROM loaded_files WHERE source = coalesce(%(source)s, source)
            AND (file_id = %(file)s OR file_id IN (
                SELECT l.file_id FROM staged s JOIN loaded_speeches l USING (digest)
                WHERE {_UNMATCHED} AND (s.date IS NULL OR l.date IS NULL OR s.date = l.date) AND s.characters > 0
                AND s.line IN (SELECT min(line) FROM staged GROUP BY digest, date)))
            ORDER BY file_id <> %(file)s, file_id""",
        {"file": file_id, "source": source},
    ).fetchall()
    repeated = None
    turns = [
        _Said(*row) for row in conn.execute(f"SELECT line, {_SAID} FROM staged s WHERE {_UNMATCHED} ORDER BY line")
    ]
    for relative, its_source in relatives:
        if not turns:
            break
        query = f"SELECT speech_id, {_SAID} FROM loaded_speeches l WHERE file_id = %s AND {_UNCLAIMED} ORDER BY 1"
        stored = [_Said(*row) for row in conn.execute(query, (relative,))]
        if (names or not _ids_differ(turns, stored)) and (
            pairs := _pair_repeats(conn, turns, stored, same_file=relative == file_id)
        ):
            _save(conn, pairs)
            turns = [turn for turn in turns if turn.key not in pairs]
            repeated = repeated or its_source
    return repeated


def _ids_differ(turns: list[_Said], stored: list[_Said]) -> bool:
    """Different ids mean different speeches, unless they are row numbers, which sorting and merging change."""
    numbered = [{one.source_id.isdecimal() for one in side if one.source_id} for side in (turns, stored)]
    described = any(turn.date and turn.speaker for turn in turns) or 2 * _weight(turns) > _LONG_TEXT * len(turns)
    return all(numbered) and not (numbered == [{True}, {True}] and described)


def _pair_repeats(conn: Connection, turns: list[_Said], stored: list[_Said], same_file: bool) -> _Pairs:
    """The turns that repeat the speeches of one stored file, unless all they share is the odd "Agreed."."""
    shared = [
        _Said._fields.index(name)
        for name in ("digest", "date", "speaker", "legislature", "chamber")
        if all(any(getattr(one, name) is not None for one in side) for side in (turns, stored))
    ]
    pairs = _pair(turns, stored, {}, lambda one: tuple(one[index] for index in shared))
    if same_file:  # its speakers or dates may have been corrected
        relabelled = pairs | _pair(turns, stored, pairs, lambda one: one.digest)
        if 2 * _weight(turn for turn in turns if turn.key in relabelled) > _weight(turns):
            pairs = relabelled
    if not pairs:
        return {}
    claimed = set(pairs.values())
    sizes = []
    for side, paired in ((turns, pairs.keys()), (stored, claimed)):
        days = {one.date for one in side if one.key in paired}
        sizes.append(_weight(one for one in side if one.date in days))
    pairs |= _pair_corrections(conn, turns, stored, pairs)
    repeats = [turn for turn in turns if turn.key in pairs]
    if 2 * _weight(repeats) >= min(sizes):
        return pairs
    # Two samples of one corpus share a few speeches, which only their length tells from a coincidence.
    digests = {speech.digest for speech in stored}
    return {t.key: pairs[t.key] for t in repeats if t.characters >= _LONG_TEXT and t.digest in digests}
