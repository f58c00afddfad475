"""Whether predictions rest on the sentences given as evidence: python -m benchmarks.dqi.evidence DATA

Takes the evidence out of each dev turn of three or more sentences, or else another sentence, and predicts again.
"""

from pathlib import Path

import click
import numpy as np

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.model import default_model
from analytics.dqi.reading import Reading
from analytics.tagger.tagger import Tagger, pool_vectors
from benchmarks.dqi.data import data_argument, load_split
from hustings.output import print_rows
from hustings.workspace import open_workspace


@click.command(help=__doc__)
@data_argument
def main(data: Path) -> None:
    workspace = open_workspace()
    with workspace.connect() as conn:
        readings = [reading for reading in load_split(conn, data, "dev").readings if len(reading.sentences) >= 3]
    tagger, generator = Tagger(workspace.settings.tagger, workspace.cache), np.random.default_rng(0)
    tagged = [tagger.tag_packed([sentence.text for sentence in reading.sentences]) for reading in readings]

    def without(row: int, place: int) -> Reading:
        vector = pool_vectors([part for index, parts in enumerate(tagged[row]) if index != place for part in parts])
        assert vector is not None
        sentences = readings[row].sentences
        return readings[row]._replace(sentences=sentences[:place] + sentences[place + 1 :], vector=vector.tobytes())

    model = default_model()
    found = model.predict(readings)
    table = []
    for index, name in enumerate(INDICATORS):
        rows = np.flatnonzero(found.values[:, index])
        best, counts = found.best_sentences[rows, index], np.array([len(readings[row].sentences) for row in rows])
        others = (best + generator.integers(1, counts)) % counts
        lost = [
            1 - model.predict(list(map(without, rows, places, strict=True))).values[:, index].mean()
            for places in (best, others)
        ]
        table.append((name, len(rows), *lost))
    print_rows(["indicator", "predictions", "lost_without_evidence", "lost_without_another"], table)
    _, counts, *shares = zip(*table, strict=True)
    print("In all: {:.3f} and {:.3f}".format(*np.average(shares, axis=1, weights=counts)))


if __name__ == "__main__":
    main()
