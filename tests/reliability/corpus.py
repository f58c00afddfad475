"""Two editions of a small corpus, and all that a workspace holds as plain values."""

import csv
import random

from hustings.backup.contents import own_tables

_AGENTS = ["Tariffs", "Taxes", "Farmers", "Banks", "The government", "Saddam Hussein", "Schools"]
_DEEDS = ["raised prices", "killed jobs", "needed rain", "helped families", "threatened Kuwait", "cut grants"]
_SPEAKERS = [
    ("Mr. ABLE", "Democrat"),
    ("Ms. BRINK", "Republican"),
    ("Mr. CORVID", "Republican"),
    ("Ms. DUNE", "Democrat"),
]
_VIEWS = (
    "speeches",
    "sentences",
    "roles",
    "entities",
    "statements",
    "narratives",
    "narrative_partisanship",
    "dqi_scores",
)


def write_edition(path, edition):
    """The second corrects four speeches, withdraws two and adds eighteen."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "legislature", "date", "position", "speaker", "party", "text"])
        for number in range(1, 19) if edition == 1 else range(3, 37):
            draw = random.Random(number + (100 if edition == 2 and number % 4 == 0 else 0))
            text = " ".join(f"{draw.choice(_AGENTS)} {draw.choice(_DEEDS)}." for _ in range(3))
            writer.writerow([number, "United States", "2002-10-08", number, *_SPEAKERS[number % 4], text])
    return path


def _rows(conn, relation, but=()):
    query = f"SELECT (to_jsonb(r) - %s::text[])::text FROM {relation} r ORDER BY 1"
    return [row for (row,) in conn.execute(query, (list(but),))]


def tables(conn, but=("created_at",)):
    return {name: _rows(conn, name, but) for name in own_tables()}


def published(conn):
    return {name: _rows(conn, name) for name in _VIEWS}


def graph_contents(store):
    def found(query):
        return sorted(repr(sorted(row.items())) for (row,) in store.driver.execute_query(query).records)

    return {
        "nodes": found("MATCH (n:Entity|Speaker) RETURN properties(n)"),
        "narratives": found("MATCH (a)-[n:NARRATIVE]->(b) RETURN n {.*, a: a.entity_id, b: b.entity_id}"),
    }
