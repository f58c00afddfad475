"""Enlarge a workspace with copies of its speeches, and time what follows tagging.

python -m benchmarks.growth --copies 5 SITTING.csv

The copies stay in the workspace that HUSTINGS_HOME names. They take the tagger's output from their originals, and bring
no new phrases. The tellings that a narrative needs are multiplied to match. SITTING.csv is then added as real input.
"""

import csv
import os
import tempfile
from pathlib import Path

import click

from analytics.narratives.tellings import tellings_needed
from benchmarks.measuring import measure
from benchmarks.whole_job import PROGRAM
from hustings.workspace import open_workspace
from ingest.loader import load_paths
from schema.database import Connection, reserve_ids, scalar

_SPEECHES = """SELECT concat('copy-', %(copy)s::int, '-', speech_id) AS id, legislature, chamber,
                      date + 1000 * %(copy)s AS date, debate, position, speaker_label AS speaker, party, is_chair, text
               FROM speeches ORDER BY speech_id"""
_TAGGED = """
    CREATE TEMP TABLE pairs ON COMMIT DROP AS
    SELECT r.text_id, i.text_id AS copy_id FROM incoming_speeches i
    JOIN speech_records r ON r.speech_id = split_part(i.source_id, '-', 3)::bigint
    WHERE i.source_id LIKE 'copy-{copy}-%';
    ANALYZE pairs;
    INSERT INTO tagged_texts SELECT copy_id, model_id, sentences, foreign_sentences, words, vector, error
    FROM tagged_texts JOIN pairs USING (text_id);
    INSERT INTO sentence_records
    SELECT sentence_id + {sentence_id}, copy_id, start_char, end_char, words, sentiment, is_english, text, lemmas,
           tokens, spans, first_frame_id + {frame_id}, signals
    FROM sentence_records JOIN pairs USING (text_id) ORDER BY 1;
    INSERT INTO frame_records
    SELECT frame_id + {frame_id}, sentence_id + {sentence_id}, verb_start, verb, roles, start_chars, end_chars
    FROM frame_records JOIN sentence_records USING (sentence_id) JOIN pairs USING (text_id) ORDER BY 1
"""


def _add_copies(conn: Connection, copies: int, folder: Path) -> None:
    highest = {
        f"{name}_id": scalar(conn, f"SELECT max({name}_id) FROM {name}_records") for name in ("sentence", "frame")
    }
    for copy in range(1, copies + 1):
        path, cursor = folder / f"copy-{copy}.csv", conn.execute(_SPEECHES, {"copy": copy})
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([[column.name for column in cursor.description or ()], *cursor])
        load_paths(conn, [path])
        with conn.transaction():
            shifts = {name: reserve_ids(conn, name, count) - 1 for name, count in highest.items()}
            conn.execute(_TAGGED.format(copy=copy, **shifts))
    conn.execute("ANALYZE")


@click.command(help=__doc__)
@click.argument("sitting", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--copies", type=click.IntRange(1), required=True)
@click.confirmation_option(prompt="This fills the workspace with made-up speeches. Go on?")
def main(sitting: Path, copies: int) -> None:
    workspace = open_workspace()
    with workspace.connect_writer() as conn, tempfile.TemporaryDirectory() as folder:
        needed = tellings_needed(conn, workspace.settings.narratives) * (copies + 1)
        _add_copies(conn, copies, Path(folder))
    env = os.environ | {"HUSTINGS_NARRATIVES__MIN_TELLINGS": str(needed)}
    for name, paths in {"Publishing the copies": [], "Nothing new": [], "One more sitting": [sitting]}.items():
        seconds, peak = measure([PROGRAM, "run", *paths], env)
        print(f"{name}: {seconds:.1f} s, {peak:.2f} GB without the servers", flush=True)


if __name__ == "__main__":
    main()
