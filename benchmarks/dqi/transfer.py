"""The default against people's labels: python -m benchmarks.dqi.transfer DATA

Loads DATA/dqi/public into the workspace, which should be an empty one.
"""

import ast
import csv
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import numpy as np
from sklearn.metrics import roc_auc_score

from analytics.dqi.metrics import Confusion
from analytics.dqi.stage import score_speeches
from analytics.tagger.stage import tag_speeches
from benchmarks.dqi.data import data_argument, read_rows
from hustings.output import print_rows
from hustings.workspace import open_workspace
from ingest.loader import load_paths
from ingest.publication import publish_speeches

Row = dict[str, str]
Reader = Callable[[Row], float]


def coded(column: str, *present: float) -> Reader:
    return lambda row: float(row[column]) in (present or (1,)) if row[column] else np.nan


def mostly_answers(row: Row) -> bool:
    acts = ast.literal_eval(row["gold_acts"])
    return bool(acts.count("answer") > len(acts) / 2)


# Each set's nearest equivalent of an indicator.
SETS: dict[str, dict[str, Reader]] = {
    "europolis": {
        "explanation": coded("label", 2, 3, 4),
        "public_interest": coded("jcon", 2, 3),
        "narrative": coded("story_d"),
        "question": coded("question"),
        "response": coded("int1", 1, 2, 3),
        "counterarguments": coded("int1"),
        "respect": coded("resp_gr", 3),
        "disrespect": coded("resp_gr", 0),
    },
    "thf_bk": {
        "constructive_proposal": coded("proposal"),
        "narrative": coded("narration"),
        "explanation": coded("argumentative"),
        "question": coded("Qjustification"),
    },
    "regulation_room": {"narrative": coded("label")},
    "politicause": {"causal_reasoning": coded("label")},
    "hearings": {"response": mostly_answers},
    "congress_incivility": {"disrespect": lambda row: row["incivil"] == "incivil"},
}


def as_speeches(name: str, rows: list[Row]) -> Iterator[tuple[str, ...]]:
    """Only the hearings have a turn before: each question and its reply become a sitting."""
    for number, row in enumerate(rows):
        id_ = f"{name}-{number}"
        if "context" in row:
            yield f"{id_}-question", id_, "1", "Member", row["context"]
            yield id_, id_, "2", "Witness", row["text"]
        else:
            yield id_, name, "", "", row["text"]


@click.command(help=__doc__)
@data_argument
def main(data: Path) -> None:
    sets = {name: read_rows(data / "dqi" / "public" / f"{name}.csv.gz") for name in SETS}
    workspace = open_workspace()
    with workspace.connect() as conn, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "public.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["id", "chamber", "position", "speaker", "text"])
            writer.writerows(speech for name, rows in sets.items() for speech in as_speeches(name, rows))
        load_paths(conn, [path])
        tag_speeches(conn, workspace.settings.tagger, workspace.cache)
        with conn.transaction():
            publish_speeches(conn)
            score_speeches(conn, workspace.settings.dqi)
        query = "SELECT source_id, indicator, probability, value FROM dqi_predictions JOIN speeches USING (speech_id)"
        predicted = {row[:2]: row[2:] for row in conn.execute(query)}

    table = []
    for name, readers in SETS.items():
        for indicator, label in readers.items():
            found = np.array([(label(row), *predicted[f"{name}-{n}", indicator]) for n, row in enumerate(sets[name])])
            labels, probabilities, values = found[~np.isnan(found[:, 0])].T
            own, always = Confusion.of(labels, values), Confusion.of(labels, np.ones(len(labels)))
            scores = roc_auc_score(labels, probabilities), own.f1.value, always.f1.value
            table.append((name, indicator, len(labels), *scores, labels.mean(), probabilities.mean()))
    print_rows(["set", "indicator", "texts", "auc", "f1", "f1_always_yes", "share", "predicted"], table)


if __name__ == "__main__":
    main()
