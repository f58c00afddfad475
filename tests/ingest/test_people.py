"""One person, one speaker; one party, one name."""

import datetime
import random

import pytest

from ingest.loader import load_turns
from ingest.people.labels import is_chair
from ingest.people.parties import party_names
from ingest.people.resolution import Voice, display_names, resolve
from ingest.publication import publish_speeches
from ingest.turn import Turn

DAY = datetime.date(2020, 3, 2)


def groups(*labels):
    people = resolve({Voice(label): {DAY} for label in labels}, [])
    return {name: {voice.label for voice in person.days} for person, name in display_names(people).items()}


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("David Ramsay", ["MR. RAMSAY", "Mr. Ramsay", "HON. DAVID RAMSAY", "Ramsay, David", "Mr. Ramsay (rising)"]),
        ("Ada J. Finch", ["Ms. A. Finch", "Ada Finch", "The Right Hon. Ada J. Finch (Cove, NDP)"]),
        ("McKite of Ohio", ["Mr. McKITE of Ohio", "Mr. MCKITE", "Mr. McKITE of OHIO"]),
        ("Ibis-Jay", ["Ms. IBIS-JAY", "Mrs. IBIS JAY"]),
        ("The Speaker", ["MR. SPEAKER", "The Speaker (Hon. Di Ibis)", "Speaker"]),
    ],
)
def test_one_person(name, labels):
    assert groups(*labels) == {name: set(labels)}


@pytest.mark.parametrize(
    "labels",
    [
        ["Mr. FINCH", "Mrs. FINCH"],
        ["Mr. FINCH of Ohio", "Mr. FINCH of Utah"],
        ["HON. BOB FINCH", "HON. ROBERT FINCH"],
        ["Mr. R.J. Finch", "Mr. Rocky Finch"],
        ["Bo W. Finch", "Bo H.W. Finch"],
        ["Ms. JAY", "Ms. IBIS-JAY"],
        ["Bo Finch, Jr.", "Bo Finch, Sr."],
    ],
)
def test_two_people(labels):
    assert sorted(groups(*labels).values(), key=sorted) == [{label} for label in sorted(labels)]


def test_a_shorter_name_from_another_generation_is_someone_else():
    assert len(resolve({Voice("Bo Finch"): {DAY.replace(year=1990)}, Voice("Bo Quincy Finch"): {DAY}}, [])) == 2


def test_a_misprinted_state_does_not_split_a_member():
    voices = {
        Voice("Mr. FINCH", party="Whig"): {DAY.replace(year=2017)},
        Voice("Mr. FINCH of Ohio", party="Whig"): {DAY.replace(year=2018), DAY.replace(year=2021)},
        Voice("Mr. FINCH of Utah"): {DAY},
    }
    found = sorted(sorted(voice.label for voice in person.days) for person in resolve(voices, []))
    assert found == [["Mr. FINCH", "Mr. FINCH of Ohio"], ["Mr. FINCH of Utah"]]


def test_a_shared_surname_or_a_crowd_is_left_unresolved():
    assert groups("Ada Finch", "Bo Finch", "Finch", "Some hon. members") == {
        "Ada Finch": {"Ada Finch"},
        "Bo Finch": {"Bo Finch"},
    }


def test_chairs_are_known_by_label():
    chairs = ["The SPEAKER pro tempore (Mr. JAY)", "The Acting CHAIR", "Madam Deputy Speaker", "The PRESIDING OFFICER"]
    others = ["Mr. Speakerman", "Ms. Clerk Maxwell", "Ms. Finch (Chair of the Port Committee)", "The President", None]
    assert all(map(is_chair, chairs))
    assert not any(map(is_chair, others))


def test_party_names_depend_on_the_country():
    assert set(party_names("United States", {"D", "Dem.", "Democratic", "democratic party"}).values()) == {"Democrat"}
    assert party_names(None, {"D", "R"}) == {"D": "Democrat", "R": "Republican"}
    assert party_names("Sweden", {"D", "Moderate", "MODERATE"}) == {
        "D": "D",
        "Moderate": "Moderate",
        "MODERATE": "Moderate",
    }
    assert [party_names(place, {"PC"})["PC"] for place in ("UK", "Canada")] == [
        "Plaid Cymru",
        "Progressive Conservative",
    ]


def publish(db, turns):
    load_turns(db, turns)
    with db.transaction():
        return publish_speeches(db)


def test_the_result_does_not_depend_on_the_order_of_loading(db, speeches):
    labels = ["Finch", "Ada Finch", "Bo Finch", "MR. HERON", "Hon. Cy Heron", "Ms. Ibis"]
    results = []
    for seed in range(3):
        for label in random.Random(seed).sample(labels, len(labels)):
            publish(db, [Turn("Aye.", id=f"{seed} {label}", speaker=label, legislature=str(seed))])
        results.append({row[1:] for row in speeches("legislature, speaker_label, speaker") if row[0] == str(seed)})
    assert results[0] == results[1] == results[2]
    assert {("Finch", None), ("MR. HERON", "Cy Heron")} < results[0]


def test_a_speaker_keeps_their_id_when_their_full_name_arrives(db, speeches):
    publish(db, [Turn("Aye.", id="a", speaker="MR. HERON")])
    (speaker_id,) = speeches("speaker_id")
    publish(db, [Turn("No.", id="b", speaker="Ada Finch"), Turn("Why?", id="c", speaker="Hon. Cy Heron")])
    assert speeches("speaker_id, speaker")[::2] == [(speaker_id, "Cy Heron")] * 2
    assert not any(publish(db, []).values())


def test_is_chair_overrides_the_label(write, load, speeches):
    load(
        write(
            "a.csv",
            "speaker,is_chair,text",
            ("Di Ibis", "TRUE", "A."),
            ("The Speaker", "no", "B."),
            ("The Speaker", "", "C."),
        )
    )
    assert speeches("is_chair") == [True, False, True]


def test_a_roster_fills_in_what_the_speeches_lack_on_their_day(db, write, load, speeches):
    rows = [
        ("2015-06-01", "Ms. FINCH", "", "Only Ada sits."),
        ("2019-12-31", "Ada Finch", "", "She has crossed."),
        ("2019-12-31", "Finch", "", "Either of two."),
        ("2019-12-31", "Bo Finch", "Grey", "The source knows best."),
    ]
    load(write("a.csv", "date,speaker,party,text", *rows))
    terms = [
        ("Ada Finch", "Blue", "2010", "2017-12", "opposition"),
        ("Ada Finch", "Red", "2018-01-01", "2019", "government"),
        ("Bo Finch", "Blue", "2019-01-01", "", ""),
    ]
    roster = write("people.csv", "Name,Party,From,To,Side", *terms)
    load(roster)
    assert speeches("speaker, party") == [
        ("Ada Finch", "Blue"),
        ("Ada Finch", "Red"),
        (None, None),
        ("Bo Finch", "Grey"),
    ]
    attributes = "SELECT attribute, value FROM speech_attributes ORDER BY speech_id"
    assert db.execute(attributes).fetchall() == [("side", "opposition"), ("side", "government")]
    load(write("people.csv", "Name,Party,From,To,Side", terms[2]))
    assert speeches("party") == [None, None, None, "Grey"]
    assert db.execute(attributes).fetchall() == []
