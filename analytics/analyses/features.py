"""Narrative counts as data for regressions, distances and topic models."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import io, sparse

from analytics.analyses.counts import top_narratives
from analytics.analyses.scope import scope_of, snapshot, view_file
from analytics.analyses.topic import Topic
from analytics.filters import Filters
from analytics.freezing import citation
from analytics.queries import Answer
from schema.database import Connection
from schema.errors import HustingsError
from schema.spreadsheets import write_csv


@dataclass(frozen=True)
class SpeechMatrix:
    counts: sparse.csr_array
    speeches: Answer
    narratives: Answer
    citation: str

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        io.mmwrite(folder / "matrix.mtx", self.counts, comment=self.citation, field="integer", symmetry="general")
        for name, table in (("speeches", self.speeches), ("narratives", self.narratives)):
            with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                write_csv(file, *table)


def speech_matrix(
    conn: Connection, filters: Filters = Filters(), topic: Topic = Topic(), *, limit: int | None = None
) -> SpeechMatrix:
    """A row for every speech but the chair's, also those that tell nothing, and a column for each narrative."""
    with snapshot(conn):
        narratives = top_narratives(conn, filters, topic, limit=limit)
        if not narratives.rows:
            raise HustingsError("No narrative is told within these filters, so the matrix would have no column.")
        scope, cited = scope_of(conn, filters), citation(conn)
        speeches = scope.ask(
            """SELECT s.speech_id, s.source_id, s.legislature, s.chamber, s.date, s.speaker_id, p.speaker, s.party,
                      s.sentences
               FROM counted_speeches s LEFT JOIN speaker_records p USING (speaker_id) ORDER BY s.speech_id"""
        )
        cells = scope.only(narratives.values("narrative_id")).ask(view_file("speech_narratives"))
    columns = {id_: index for index, id_ in enumerate(narratives.values("narrative_id"))}
    places = (
        np.searchsorted(speeches.values("speech_id"), cells.values("speech_id")),
        [columns[id_] for id_ in cells.values("narrative_id")],
    )
    counts = sparse.csr_array((cells.values("statements"), places), shape=(len(speeches.rows), len(columns)))
    return SpeechMatrix(counts, speeches, narratives, cited)
