"""Users' corrections, replayed in order on top of the vocabulary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from schema.database import Connection, copy_rows, reserve_ids

ACTIONS = ("rename", "merge", "split", "hide", "unhide")


class Correction(NamedTuple):
    action: str
    phrase: str
    target: str | None = None


class Member(NamedTuple):
    phrase: str
    form: str
    mentions: int


@dataclass(slots=True, eq=False)
class Entity:
    label: str
    kind: str
    members: list[Member] = field(default_factory=list)
    hidden: bool = False


class Entities:
    def __init__(self, rows: Iterable[tuple[str, str, int, str, str]]) -> None:
        """From each phrase with its form, mentions, and the label and kind of its group, the most used first."""
        self.by_label: dict[str, Entity] = {}
        self._by_phrase: dict[str, Entity] = {}
        for phrase, form, mentions, label, kind in rows:
            entity = self.by_label.get(label) or self.by_label.setdefault(label, Entity(label, kind))
            entity.members.append(Member(phrase, form, mentions))
            self._by_phrase[phrase] = entity

    def find(self, name: str | None) -> Entity | None:
        """Stored corrections name phrases; those written by hand may name labels."""
        return (
            (self._by_phrase.get(name) or self.by_label.get(name) or self._by_phrase.get(name.lower()))
            if name
            else None
        )

    def apply(self, correction: Correction) -> bool:
        """False if the corpus lacks what it names. It then waits, and applies once such speeches arrive."""
        action, phrase, target = correction
        entity = self.find(phrase)
        if entity is None:
            return False
        if action in ("hide", "unhide"):
            entity.hidden = action == "hide"
        elif action == "merge":
            other = self.find(target)
            if other is None:
                return False
            self._merge(entity, other)
        elif action == "split":
            return self._split(entity, phrase, target)
        elif target:
            del self.by_label[entity.label]
            self._name(entity, target)
        return True

    def _name(self, entity: Entity, label: str) -> None:
        """One label is one entity, also when a phrase with that spelling arrives after the correction."""
        namesake = self.by_label.pop(label, None)
        entity.label = label
        self.by_label[label] = entity
        if namesake:
            self._move(namesake.members, entity)

    def _merge(self, entity: Entity, other: Entity) -> None:
        if entity is not other:
            del self.by_label[entity.label]
            self._move(entity.members, other)

    def _move(self, members: list[Member], entity: Entity) -> None:
        entity.members = sorted(entity.members + members, key=lambda member: (-member.mentions, member.phrase))
        self._by_phrase.update(dict.fromkeys((member.phrase for member in members), entity))

    def _split(self, entity: Entity, phrase: str, label: str | None) -> bool:
        leaving = next((m for m in entity.members if phrase in (m.phrase, m.form) or phrase.lower() == m.phrase), None)
        if leaving is None:
            return False
        label = label or leaving.form
        entity.members.remove(leaving)
        if not entity.members or entity.label in (label, leaving.form):
            del self.by_label[entity.label]
            if entity.members:
                self._name(entity, entity.members[0].form)
        alone = self.by_label.setdefault(label, Entity(label, entity.kind))
        self._move([leaving], alone)
        return True


def read_corrections(conn: Connection) -> list[Correction]:
    rows = conn.execute("SELECT action, phrase, target FROM entity_corrections ORDER BY correction_id")
    return list(map(Correction._make, rows))


def add_corrections(conn: Connection, corrections: list[Correction]) -> None:
    with conn.transaction():
        numbered = enumerate(corrections, reserve_ids(conn, "correction_id", len(corrections)))
        columns = ("correction_id", *Correction._fields)
        copy_rows(conn, "entity_corrections", columns, ((number, *correction) for number, correction in numbered))


def import_corrections(conn: Connection, corrections: list[Correction], *, replace: bool) -> list[Correction]:
    """Returns those that match nothing yet. A file that is already in force is not added again."""
    if replace:
        conn.execute("DELETE FROM entity_corrections")
    present = read_corrections(conn)
    if corrections[: len(present)] == present:  # an export, perhaps with rows added
        corrections = corrections[len(present) :]
    elif present[-len(corrections) :] == corrections:
        corrections = []
    add_corrections(conn, corrections)
    return corrected_entities(conn, present + corrections)[1]


def corrected_entities(conn: Connection, corrections: Sequence[Correction]) -> tuple[Entities, list[Correction]]:
    """The entities that `corrections` touch, after them, and those of the corrections that found nothing to act on."""
    named = {name for correction in corrections for name in correction[1:] if name}
    names = list(named | {name.lower() for name in named})
    entities = Entities(
        conn.execute(
            """SELECT phrase, form, mentions, group_label, group_kind FROM phrase_records
               WHERE group_label IN (SELECT group_label FROM phrase_records WHERE phrase = ANY(%(names)s)
                                     UNION SELECT unnest(%(names)s::text[]))
               ORDER BY mentions DESC, phrase COLLATE "C" """,
            {"names": names},
            prepare=False,
        )
    )
    return entities, [correction for correction in corrections if not entities.apply(correction)]
