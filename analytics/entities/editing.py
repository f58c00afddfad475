"""Look entities up, and turn what a user asks for into corrections."""

import csv
from pathlib import Path

from analytics.analyses.topic import find_entity
from analytics.entities.corrections import ACTIONS, Correction
from schema.database import Connection, scalar
from schema.errors import HustingsError
from schema.spreadsheets import original_cell


def _describe(conn: Connection, name: str) -> tuple[int, str, str]:
    """The entity's id, label and most used phrase."""
    query = """SELECT entity_id, label, phrase FROM entity_phrases WHERE entity_id = %s
               ORDER BY mentions DESC, phrase COLLATE "C" LIMIT 1"""
    return conn.execute(query, (find_entity(conn, name),)).fetchall()[0]


def _check_label(conn: Connection, label: str, entity_id: int | None) -> str:
    label = " ".join(label.split())
    if not label or len(label) > 200:
        raise HustingsError("A label must have from 1 to 200 characters.")
    if scalar(conn, "SELECT entity_id FROM entity_records WHERE label = %s", (label,)) not in (None, entity_id):
        raise HustingsError(
            f"Another entity is already called {label!r}. To join the two, use `hustings entities merge`."
        )
    return label


def rename(conn: Connection, name: str, label: str) -> list[Correction]:
    entity_id, _, phrase = _describe(conn, name)
    return [Correction("rename", phrase, _check_label(conn, label, entity_id))]


def merge(conn: Connection, names: list[str], into: str) -> list[Correction]:
    _, label, target = _describe(conn, into)
    phrases = [phrase for phrase in dict.fromkeys(_describe(conn, name)[2] for name in names) if phrase != target]
    if not phrases:
        raise HustingsError(f"These are already one entity, {label!r}.")
    return [Correction("merge", phrase, target) for phrase in phrases]


def split(conn: Connection, texts: list[str], label: str | None) -> list[Correction]:
    """Each phrase becomes an entity of its own or, given a label, all of them one new entity."""
    label = label and _check_label(conn, label, None)
    corrections = []
    for text in texts:
        entity_id, entity, _ = _describe(conn, text)
        phrases = conn.execute(
            "SELECT phrase, lower(form) FROM phrase_records WHERE entity_id = %s", (entity_id,)
        ).fetchall()
        leaving = next((phrase for phrase, form in phrases if text == phrase or text.lower() in (phrase, form)), None)
        if leaving is None or len(phrases) == 1:
            raise HustingsError(
                f"{text!r} is not one of several phrases of {entity!r}. `hustings entities show` lists its phrases."
            )
        corrections.append(Correction("split", leaving, label))
    return corrections


def set_hidden(conn: Connection, names: list[str], hidden: bool) -> list[Correction]:
    return [Correction("hide" if hidden else "unhide", _describe(conn, name)[2]) for name in names]


def read_correction_file(path: Path) -> list[Correction]:
    """The whole file, or an error that names the row."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    except UnicodeDecodeError as error:
        raise HustingsError(f"{path} is not UTF-8 ({error}). Save it as CSV UTF-8.") from None
    header = lines[0] if lines else ""
    reader = csv.reader(lines, delimiter=max(",;\t", key=header.count))
    columns = [name.strip().lower() for name in next(reader, [])]
    if not {"action", "phrase"} <= set(columns):
        raise HustingsError(f"{path}, row 1: the header must name the columns action, phrase and target.")
    corrections = []
    for cells in reader:
        row = dict(zip(columns, (original_cell(cell.strip()) for cell in cells), strict=False))
        if not any(row.values()):
            continue
        action, phrase, target = row.get("action", "").lower(), row.get("phrase"), row.get("target") or None
        where = f"{path}, row {reader.line_num}"
        if action not in ACTIONS:
            raise HustingsError(f"{where}: the action {action!r} is not one of {', '.join(ACTIONS)}.")
        if not phrase or (action in ("rename", "merge") and not target):
            raise HustingsError(f"{where}: {action} needs a {'target' if phrase else 'phrase'}.")
        corrections.append(Correction(action, phrase, target))
    return corrections
