"""Invented speeches for reports, and the comparison of a figure with the command and SQL that it shows."""

import csv
import itertools

import pytest

from analytics.analyses.stage import refresh_analyses
from analytics.dqi.options import DqiOptions
from analytics.dqi.stage import score_speeches
from analytics.narratives.options import NarrativeOptions
from analytics.narratives.stage import refresh_narratives
from analytics.tagger.options import TaggerOptions
from analytics.tagger.stage import tag_speeches
from ingest.loader import load_paths
from ingest.publication import publish_speeches
from schema.spreadsheets import original_cell

VIEWS = ["graph", "narratives", "parties", "sentiment", "entities", "quality", "debates"]
TEXTS = [
    "Farmers 🌾 know this well. With 🌧 or without, farmers grow wheat. Will the Minister help them?",
    "Yes, we will. I thank the member for her hard work, because farmers need roads.",
    "The members opposite are hypocrites, and they should be ashamed of their lies. Banks close branches.",
    "Seniors in my riding are suffering because banks close branches. We should build a new clinic.",
    "Thank you, Mr. Speaker. Farmers need roads.",
]


def sittings(speakers, days, legislature="Isles"):
    """Rows in which `speakers`, a mapping to their parties, take turns."""
    texts, rows = itertools.cycle(TEXTS), []
    for number, day in enumerate(days):
        turns = itertools.islice(itertools.cycle(speakers.items()), 6 + number)
        rows += [
            {"id": f"{legislature}-{number}-{position}", "legislature": legislature, "date": day, "debate": "Farms"}
            | {"position": position, "speaker": speaker, "party": party, "text": next(texts)}
            for position, (speaker, party) in enumerate(turns, 1)
        ]
    return rows


def publish(conn, cache, folder, rows):
    """Through the real loader, tagger and models."""
    with (folder / "speeches.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    load_paths(conn, [folder / "speeches.csv"])
    tag_speeches(conn, TaggerOptions(device="cpu", workers=1), cache)
    with conn.transaction():
        publish_speeches(conn)
        refresh_narratives(conn, NarrativeOptions(), cache, lambda *_: None)
        refresh_analyses(conn, NarrativeOptions())
        score_speeches(conn, DqiOptions())


def as_cell(value):
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def assert_among(shown, given, keys, measures):
    """Each row of a figure's CSV has the same measures as the row with its keys in a command's or query's answer."""
    assert shown
    by_key = {tuple(as_cell(row[key]) for key in keys): row for row in given}
    for row in shown:
        other = by_key[tuple(original_cell(row[key]) for key in keys)]
        for name in measures:
            if isinstance(other[name], float):
                assert float(row[name]) == pytest.approx(other[name], abs=2e-6), (name, row)
            else:
                assert original_cell(row[name]) == as_cell(other[name]), (name, row)
