"""Labelled turns, with what the workspace holds for them."""

import csv
import gzip
from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.labels import Labelled
from analytics.dqi.reading import Reading, read_turns
from analytics.dqi.turns import load_turns
from schema.database import Connection

data_argument = click.argument(
    "data", envvar="HUSTINGS_DATA", type=click.Path(exists=True, file_okay=False, path_type=Path)
)


def read_rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def load_split(conn: Connection, data: Path, split: str) -> Labelled:
    """`train`, `dev`, `test`, or `teacher`, whose labels are a larger model's probabilities."""
    rows = read_rows(data / "dqi" / ("teacher.csv.gz" if split == "teacher" else "labels.csv.gz"))
    labels = {row["id"]: [float(row[name]) for name in INDICATORS] for row in rows if row.get("split", split) == split}
    query = "SELECT speech_id, source_id FROM speech_records WHERE source_id = ANY(%s) ORDER BY source_id"
    source_ids = dict(conn.execute(query, (list(labels),)).fetchall())
    readings = read_turns(conn, load_turns(conn, source_ids))
    if len(readings) != len(labels):
        raise click.ClickException(
            f"The workspace has {len(readings)} tagged turns for the {len(labels)} in {split}. "
            f"Load each corpus once: hustings run {data / 'corpora'}"
        )
    return Labelled(readings, np.array([labels[source_ids[reading.turn.speech_id]] for reading in readings]))


def without_context(readings: Iterable[Reading]) -> list[Reading]:
    return [
        reading._replace(turn=reading.turn._replace(has_context=False, before=(), since_opening=0), endings=[])
        for reading in readings
    ]
