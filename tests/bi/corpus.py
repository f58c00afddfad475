"""Invented sittings with two parties, two years, a chair and questions, so that every view has rows."""

import csv
import itertools

SHARED = [
    "Congress passed the budget.",
    "The government helps farmers.",
    "Farmers feed families.",
    "Families need schools.",
]
PARTY_LINES = {
    "Democrat": [
        "Congress should protect workers.",
        "Workers support Congress.",
        "Congress does not cut taxes.",
        "Pollution harms children.",
        "They claim that taxes hurt families.",
    ],
    "Republican": [
        "Congress cut taxes.",
        "Taxes hurt families.",
        "Regulations destroy jobs.",
        "Congress should protect farmers.",
    ],
}
MEMBERS = {
    "Democrat": ["Ada Alder", "Ben Birch", "Cora Cedar", "Dan Dogwood", "Eve Elm", "Finn Fir"],
    "Republican": ["Gail Gorse", "Hal Hazel", "Iris Ivy", "Jon Juniper", "Kay Kale", "Lou Larch"],
}
DAYS = ["2001-07-10", "2002-10-08", "2002-10-09"]
EXCHANGE = [
    ("Ada Alder", "Democrat", "The clinic has been closed since March. When will the Minister open it again?"),
    ("Gail Gorse", "Republican", "Yes, we will open the clinic in June, once the repairs are done."),
    ("Ben Birch", "Democrat", "The members opposite are hypocrites, and they should be ashamed of their lies."),
    ("Hal Hazel", "Republican", '=SUM(A1), said the clerk; "health care" costs\nrose in Zürich 🏥.'),
]


def _turns(day_number):
    yield "Budget", "The SPEAKER", "", "The House will come to order."
    for party, members in MEMBERS.items():
        for number, member in enumerate(members):
            lines = [*PARTY_LINES[party], *SHARED[: 1 + (number + day_number) % 4]]
            yield "Budget", member, party, " ".join(lines)
    for turn in EXCHANGE:
        yield "Questions", *turn


def write_speeches(path):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "legislature", "date", "position", "debate", "speaker", "party", "text"])
        for number, day in enumerate(DAYS):
            for position, turn in enumerate(_turns(number), 1):
                writer.writerow([f"{day}-{position}", "Isles", day, position, *turn])
    return path


def write_roster(path):
    people = zip(itertools.chain(*MEMBERS.values()), itertools.cycle(["female", "male"]))
    path.write_text("name,gender\n" + "".join(f"{name},{gender}\n" for name, gender in people), encoding="utf-8")
    return path
