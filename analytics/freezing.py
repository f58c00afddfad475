"""Pin the vocabulary, corrections, models and settings under a name, so that a figure can be made again."""

import json
import re
from importlib.metadata import version
from typing import Any

from analytics.names import choose
from analytics.narratives.options import NarrativeOptions
from schema.database import Connection, get_state, scalar, set_state
from schema.errors import HustingsError

FREEZE = "freeze"
_NAME = re.compile(r"\w[\w .-]{0,62}")
# By content, not ids, so that the same speeches loaded in another order are the same corpus.
_CORPUS = """
    SELECT count(*) || ' speeches, digest ' || left(md5(coalesce(sum(hash_record_extended(
               ROW(t.digest, r.legislature, r.chamber, r.date, r.position, p.speaker, r.party, r.is_chair), 0
           )), 0)::text), 12)
    FROM speech_records r JOIN speech_texts t USING (text_id) LEFT JOIN speaker_records p USING (speaker_id)"""
_MODELS = """
    SELECT coalesce(jsonb_agg(kind || ' ' || left(fingerprint, 12) ORDER BY kind, fingerprint), '[]') FROM models
    WHERE model_id IN (SELECT model_id FROM tagged_texts JOIN speech_records USING (text_id)
                       UNION SELECT model_id FROM extracted_texts UNION SELECT model_id FROM dqi_records)"""


def _pinned(conn: Connection, name: str | None) -> dict[str, Any] | None:
    pinned: dict[str, Any] | None = scalar(conn, "SELECT pinned FROM freezes WHERE name = %s", (name,))
    return pinned


def options_in_force(conn: Connection, options: NarrativeOptions) -> NarrativeOptions:
    """A freeze's settings outrank the workspace's."""
    pinned = _pinned(conn, get_state(conn, FREEZE))
    return NarrativeOptions(**pinned["narratives"]) if pinned else options


def refuse_if_frozen(conn: Connection) -> None:
    if name := get_state(conn, FREEZE):
        raise HustingsError(f"The vocabulary is frozen as {name!r}. `hustings freeze --release` lets it change again.")


def refuse_other_models(conn: Connection) -> None:
    """Called before a publication commits: under a freeze, no model that it did not pin may write."""
    name = get_state(conn, FREEZE)
    pinned = _pinned(conn, name)
    if pinned and (others := sorted(set(scalar(conn, _MODELS)) - set(pinned["models"]))):
        raise HustingsError(
            f"The freeze {name!r} pins other models than {', '.join(others)}, so nothing was published. Go back to "
            f"Hustings {pinned['version']}, its tagger settings and `hustings freeze --use`, "
            "or run `hustings freeze --release`."
        )


def create_freeze(conn: Connection, name: str, options: NarrativeOptions) -> None:
    from analytics.dqi.versions import active_models
    from analytics.entities.corrections import read_corrections
    from analytics.entities.stage import VOCABULARY
    from analytics.narratives.tellings import tellings_needed

    if not _NAME.fullmatch(name):
        raise HustingsError("A freeze's name has up to 63 letters, digits, spaces, dots and hyphens.")
    if _pinned(conn, name):
        raise HustingsError(
            f"There is already a freeze called {name!r}, and a freeze never changes. Choose another name."
        )
    if not scalar(conn, "SELECT true FROM speech_records LIMIT 1"):
        raise HustingsError("There is nothing to freeze yet. Load speeches with `hustings run FILE`.")
    options = options_in_force(conn, options)
    pinned = {
        "version": version("hustings"),
        "corpus": scalar(conn, _CORPUS),
        "narratives": options.model_dump() | {"min_tellings": tellings_needed(conn, options)},
        "models": scalar(conn, _MODELS),
        "dqi": active_models(conn),
        "vocabulary": get_state(conn, VOCABULARY),
        "corrections": read_corrections(conn),
    }
    with conn.transaction():
        conn.execute("INSERT INTO freezes (name, pinned) VALUES (%s, %s::jsonb)", (name, json.dumps(pinned)))
        conn.execute(
            "INSERT INTO frozen_phrases SELECT %s, phrase, group_label, group_kind FROM phrase_records", (name,)
        )
        set_state(conn, FREEZE, name)


def use_freeze(conn: Connection, name: str) -> None:
    """Go back to a freeze at the next publication. Corrections made since are kept, and return on release."""
    from analytics.dqi.versions import activate, active_models

    name = choose("freeze", name, [known for (known,) in conn.execute("SELECT name FROM freezes ORDER BY created_at")])
    pinned = _pinned(conn, name)
    assert pinned is not None
    with conn.transaction():
        for legislature in sorted(active_models(conn).keys() | pinned["dqi"].keys()):
            activate(conn, legislature, pinned["dqi"].get(legislature))
        set_state(conn, FREEZE, name)


def release_freeze(conn: Connection) -> None:
    set_state(conn, FREEZE, None)


def restore_frozen_vocabulary(conn: Connection) -> list[list[str]] | None:
    """Under a freeze, put its phrases back in their groups and return its corrections."""
    from analytics.entities.stage import VOCABULARY

    name = get_state(conn, FREEZE)
    pinned = _pinned(conn, name)
    if pinned is None:
        return None
    moved = conn.execute(
        """UPDATE phrase_records p SET group_label = f.group_label, group_kind = f.group_kind FROM frozen_phrases f
           WHERE f.name = %s AND f.phrase = p.phrase
             AND (p.group_label, p.group_kind) IS DISTINCT FROM (f.group_label, f.group_kind)""",
        (name,),
    ).rowcount
    if moved:  # later phrases were grouped under labels that may no longer exist
        conn.execute(
            """UPDATE phrase_records p SET group_label = NULL
               WHERE NOT EXISTS (SELECT FROM frozen_phrases f WHERE f.name = %s AND f.phrase = p.phrase)""",
            (name,),
        )
    set_state(conn, VOCABULARY, pinned["vocabulary"])
    corrections: list[list[str]] = pinned["corrections"]
    return corrections


def citation(conn: Connection) -> str:
    """What an export says of where its figures came from."""
    name = get_state(conn, FREEZE)
    pinned = _pinned(conn, name)
    corpus = scalar(conn, _CORPUS)
    if pinned is None:
        return f"Hustings {version('hustings')}, not frozen; {corpus}"
    moved_on = "" if corpus == pinned["corpus"] else f" (frozen on {pinned['corpus']})"
    return f"Hustings {version('hustings')}, freeze {name}; {corpus}{moved_on}"
