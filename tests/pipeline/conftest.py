import csv

import pytest

SPEECHES = [
    ("1", "Mr. ABLE", "Democrat", "Tariffs raise prices. Saddam Hussein threatens Kuwait. Seniors need medicine."),
    ("2", "Ms. BRINK", "Republican", "Taxes kill jobs. Saddam threatens Kuwait. Do tariffs raise prices?"),
    ("3", "The SPEAKER pro tempore", "", "Taxes kill jobs. The time of the gentleman has expired."),
    ("4", "Mr. Corvid (Ohio)", "Republican", "Jobs are killed by taxes. Levies kill jobs. Jobs support families."),
    ("5", "MR. CORVID", "Republican", "Senior citizens need medicine. The U.S. protects Kuwait."),
    ("6", "Mr. ABLE", "Democrat", "The United States protects Kuwait. I thank the gentleman for his kind words."),
]


@pytest.fixture
def write_speeches(tmp_path):
    def write(rows=SPEECHES, name="speeches.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["id", "speaker", "party", "text", "legislature", "date", "position"])
            writer.writerows([*row, "United States", "2002-10-08", row[0]] for row in rows)
        return tmp_path / name

    return write


@pytest.fixture
def speeches():
    return list(SPEECHES)


@pytest.fixture
def loaded(cli, db, graph, write_speeches):
    cli("run", write_speeches())


@pytest.fixture
def narratives(db):
    query = "SELECT agent || ' ' || verb || ' ' || patient, statements FROM narratives"
    return lambda: dict(db.execute(query).fetchall())


@pytest.fixture
def edges(cli):
    query = """MATCH (a:Entity)-[n:NARRATIVE]->(b:Entity)
               RETURN a.label + ' ' + n.verb + ' ' + b.label AS text, n.statements AS n"""
    return lambda: {row["text"]: row["n"] for row in cli("cypher", query, "--format", "json").rows()}
