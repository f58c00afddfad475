"""Which rows are the same speech."""

import random

import pytest

from ingest.loader import load_paths, load_turns
from ingest.turn import Turn
from schema.database import scalar
from schema.errors import HustingsError

HEADER = "id,date,speaker,party,text"
ROWS = [
    ("1", "2020-03-02", "Ada Finch", "Blue", "The harbour levy has ruined the fishing fleet."),
    ("2", "2020-03-02", "Cy Heron", "Red", "The levy pays for the new sea wall."),
    ("3", "2020-03-02", "Di Ibis", "Red", "Nobody asked the islanders."),
]
OTHERS = [
    ("1", "2021-05-06", "Ed Jay", "Blue", "Schools need teachers."),
    ("2", "2021-05-06", "Flo Kite", "Red", "Teachers need houses."),
]
TEXTS = [row[-1] for row in ROWS]


def without_ids(rows):
    return [row[1:] for row in rows]


def test_loading_twice_or_under_another_name_changes_nothing(write, load, speeches):
    load(write("a.csv", HEADER, *ROWS))
    before = speeches("speech_id, speaker_id, source, sitting, text")
    for name, rows in [("a.csv", ROWS), ("copy.csv", ROWS), ("sorted.csv", ROWS[::-1]), ("part.csv", ROWS[1:])]:
        counts = load(write(name, HEADER, *rows))
        assert (counts["new"], counts["changed"], counts["withdrawn"]) == (0, 0, 0)
    assert speeches("speech_id, speaker_id, source, sitting, text") == before


@pytest.mark.parametrize("name", ["a.csv", "corrections.csv"])
@pytest.mark.parametrize("only_id_and_text", [True, False])
def test_a_known_id_with_new_text_replaces_the_speech(db, write, load, speeches, name, only_id_and_text):
    load(write("a.csv", HEADER, *ROWS))
    before = speeches("speech_id, date, speaker, party")
    row = (*ROWS[1][:-1], "Wholly different words.")
    load(write(name, "id,text", (row[0], row[-1])) if only_id_and_text else write(name, HEADER, row))
    assert speeches() == [TEXTS[0], "Wholly different words.", TEXTS[2]]
    assert speeches("speech_id, date, speaker, party") == before
    assert scalar(db, "SELECT count(*) FROM speech_texts") == 3


def test_going_back_to_an_earlier_file_restores_its_text(write, load, speeches):
    first, second = write("a.csv", HEADER, *ROWS), write("b.csv", "id,text", ("2", "The levy pays for the sea wall."))
    for path, text in [(first, TEXTS[1]), (second, "The levy pays for the sea wall.")] * 2:
        load(path)
        assert speeches()[1] == text


@pytest.mark.parametrize("name", ["b.csv", "elsewhere/a.csv", "a.csv"])
def test_files_that_both_count_from_one_stay_apart(write, load, speeches, name):
    load(write("a.csv", HEADER, *ROWS))
    load(write(name, HEADER, *OTHERS))
    load(write("a again.csv", HEADER, *ROWS), write("b again.csv", HEADER, *OTHERS))
    assert speeches() == TEXTS + [row[-1] for row in OTHERS]


def test_bare_files_that_both_count_from_one_stay_apart(write, load, speeches):
    for name, rows in [("a.csv", ROWS), ("b.csv", OTHERS)]:
        load(write(name, "id,text", *[(row[0], row[-1]) for row in rows]))
    assert len(speeches()) == 5


def test_days_that_open_with_the_same_formula_stay_apart(write, load, speeches):
    for day in ("2020-03-02", "2020-03-03"):
        load(write(f"{day}.csv", HEADER, ("1", day, "The Speaker", "", "The House will come to order.")))
    assert len(speeches()) == 2


def test_a_correction_that_fits_two_sources_is_refused_until_one_is_named(write, load, speeches):
    load(write("a.csv", HEADER, *ROWS), write("b.csv", HEADER, *OTHERS))
    correction = write("c.csv", "id,text", ("2", "Quite other words."))
    with pytest.raises(HustingsError, match=r"a, b.*--source"):
        load(correction)
    load(correction, source="b")
    assert speeches() == [*TEXTS, "Schools need teachers.", "Quite other words."]


def test_without_ids_repeated_words_are_separate_speeches(write, load, speeches):
    rows = [("Ada Finch", "Agreed."), ("Cy Heron", "Agreed."), ("Ada Finch", "Agreed.")]
    load(write("a.csv", "speaker,text", *rows))
    load(write("renamed.csv", "speaker,text", *rows))
    assert speeches("speaker, text") == rows


def test_without_ids_a_shared_formula_does_not_join_two_files(write, load, speeches):
    order = ("2020-03-02", "The Speaker", "", "Order.")
    rows = without_ids(ROWS)
    load(write("morning.csv", HEADER[3:], order, rows[0]), write("afternoon.csv", HEADER[3:], order, rows[1]))
    assert speeches().count("Order.") == 2


@pytest.mark.parametrize("name", ["a.csv", "a v2.csv"])
def test_without_ids_a_corrected_row_keeps_its_speech_id(write, load, speeches, name):
    rows = without_ids(ROWS)
    load(write("a.csv", HEADER[3:], *rows))
    ids = speeches("speech_id")
    load(write(name, HEADER[3:], rows[0], (*rows[1][:-1], "The levy pays for the old sea wall."), rows[2]))
    assert speeches("speech_id") == ids
    assert "old sea wall" in speeches()[1]


def test_dropping_or_renumbering_the_id_column_doubles_nothing(write, load, speeches):
    load(write("a.csv", HEADER, *ROWS))
    load(write("bare.csv", HEADER[3:], *without_ids(ROWS)))
    load(write("merged.csv", HEADER, *[(n, *row) for n, row in enumerate(without_ids(OTHERS + ROWS), 1)]))
    assert sorted(speeches()) == sorted(row[-1] for row in ROWS + OTHERS)


def test_a_change_of_metadata_keeps_the_wording(db, write, load, speeches):
    load(write("a.csv", HEADER, *ROWS))
    wordings = db.execute("SELECT text_id FROM speech_records ORDER BY speech_id").fetchall()
    counts = load(write("a.csv", HEADER, *[(*row[:3], "Green", row[4]) for row in ROWS]))
    assert counts["speeches_changed"] == 3
    assert set(speeches("party")) == {"Green"}
    assert db.execute("SELECT text_id FROM speech_records ORDER BY speech_id").fetchall() == wordings


def test_a_deleted_row_is_withdrawn_and_returns_with_its_id(db, write, load, speeches):
    load(write("a.csv", HEADER, *ROWS))
    before = speeches("speech_id, text")
    load(write("a.csv", HEADER, ROWS[0], ROWS[2]))
    assert speeches() == [TEXTS[0], TEXTS[2]]
    assert scalar(db, "SELECT count(*) FROM speech_texts") == 2
    load(write("a.csv", HEADER, *ROWS))
    assert speeches("speech_id, text") == before


def test_a_rolling_export_keeps_the_days_that_it_has_left_behind(write, load, speeches):
    rows = [(f"s{day}", f"2020-03-0{day}", "Ada Finch", "", f"Words of day {day}.") for day in range(1, 6)]
    load(write("latest.csv", HEADER, *rows[:4]))
    load(write("latest.csv", HEADER, *rows[1:]))
    assert len(speeches()) == 5


def test_nothing_shows_before_publication_and_superseded_texts_go(db, write, speeches):
    load_paths(db, [write("a.csv", HEADER, *ROWS)])
    load_turns(db, [Turn("The levy pays for nothing.", id="2")])
    assert speeches() == []
    stored = [row[0] for row in db.execute("SELECT text FROM speech_texts ORDER BY speech_id")]
    assert stored == [TEXTS[0], "The levy pays for nothing.", TEXTS[2]]


def test_a_file_with_one_id_for_two_speeches_is_refused_whole(write, load, db):
    with pytest.raises(HustingsError, match=r"a\.csv, row 5: duplicate id '1'.*row 2"):
        load(write("a.csv", HEADER, *ROWS, OTHERS[0]))
    assert scalar(db, "SELECT count(*) FROM speech_texts") == 0


@pytest.mark.parametrize("with_ids", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_after_any_small_edits_the_workspace_holds_what_the_file_holds(db, write, load, speeches, seed, with_ids):
    rng = random.Random(seed)

    def new_row(number):
        words = " ".join(f"w{rng.randrange(500)}" for _ in range(8))
        return [number, "2020-03-02", rng.choice(["Ada Finch", "Cy Heron"]), "Blue", rng.choice(["Agreed.", words])]

    rows = [new_row(number) for number in range(1, 13)]
    for number in range(13, 25):
        load(write("a.csv", HEADER, *rows) if with_ids else write("a.csv", HEADER[3:], *without_ids(rows)))
        assert sorted(speeches("speaker, party, text")) == sorted(tuple(row[2:]) for row in rows)
        assert scalar(db, "SELECT count(*) FROM speech_texts") == len(rows)
        place = rng.randrange(len(rows))
        match rng.randrange(6):
            case 0:
                rows[place][4] += " Indeed."
            case 1:
                rows[place][2:4] = "Di Ibis", "Red"
            case 2:
                rows[place][4] = new_row(0)[4]
            case 3:
                rows.insert(place, new_row(number))
            case 4:
                del rows[place]
            case 5:
                rng.shuffle(rows)
