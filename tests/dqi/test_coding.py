import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.labels import load_labelled
from analytics.dqi.sheets import read_sheet
from schema.errors import HustingsError


@pytest.fixture
def corpus(publish, question_time):
    rows = question_time(3)
    publish(rows)
    return rows


@pytest.fixture
def draw(cli, tmp_path, read):
    def run(name, purpose, size, *arguments):
        cli("dqi", "sample", "--for", purpose, "--size", size, "--out", tmp_path / name, *arguments)
        return read(tmp_path / name) if name.endswith(".csv") else tmp_path / name

    return run


def labels(db, columns="coder, indicator, value"):
    return db.execute(f"SELECT {columns} FROM dqi_labels ORDER BY item_id, coder, indicator").fetchall()


def test_samples_never_overlap_and_show_context_but_no_prediction(db, cli, corpus, draw, tmp_path, read):
    evaluation, training = draw("e.csv", "evaluation", 20), draw("t.csv", "training", 8, "--indicator", "advocacy")
    assert len({row["item"] for row in evaluation + training}) == 28
    assert {row["speaker"] for row in evaluation} <= {"Ms. Reed", "Mr. Moss", "Hon. Lake", "Hon. Birch"}
    assert {row[name] for row in evaluation for name in INDICATORS} == {""}
    reply = next(row for row in evaluation if row["speaker"].startswith("Hon."))
    assert reply["context"].endswith("?\n\nThe Speaker: Minister.")

    doubt = """SELECT max(0.5 - abs(probability - 0.5)), max(0.5 - abs(probability - 0.5)) FILTER (WHERE sample_id = 2)
               FROM dqi_predictions JOIN dqi_member_turns USING (speech_id) LEFT JOIN dqi_items USING (speech_id)
               WHERE indicator = 'advocacy' AND sample_id IS DISTINCT FROM 1"""
    highest, highest_drawn = db.execute(doubt).fetchone()
    assert highest == highest_drawn

    cli("dqi", "sample", "--again", 1, "--out", tmp_path / "again.csv")
    assert read(tmp_path / "again.csv") == evaluation
    assert (
        "exists" in cli("dqi", "sample", "--for", "training", "--size", 1, "--out", tmp_path / "e.csv", check=False).err
    )
    assert "Only 20" in cli("dqi", "sample", "--for", "training", check=False).err
    listed = cli("dqi", "samples", "--format", "json").rows()
    assert [(row["purpose"], row["draw"]) for row in listed] == [("evaluation", "random"), ("training", "informative")]


def test_a_blank_is_not_a_zero_and_nothing_is_overwritten(db, cli, corpus, draw, write):
    rows = draw("s.csv", "evaluation", 3)
    rows[0] |= {"respect": "1", "question": " 0 "}
    path = write("coded.csv", rows)
    assert "who coded" in cli("dqi", "import", path, check=False).err
    cli("dqi", "import", path, "--coder", "Ann")
    assert "0 new" in cli("dqi", "import", path, "--coder", "ann").err
    assert labels(db) == [("ann", "question", 0), ("ann", "respect", 1)]

    rows[0] |= {"respect": "no", "question": ""}
    rows[1]["narrative"] = "1"
    refused = cli("dqi", "import", write("coded.csv", rows), "--coder", "ann", check=False)
    assert "row 2" in refused.err
    assert "--revise" in refused.err
    assert len(labels(db)) == 2
    cli("dqi", "import", path, "--coder", "ann", "--revise")
    assert labels(db) == [("ann", "question", 0), ("ann", "respect", 0), ("ann", "narrative", 1)]
    history = db.execute("SELECT value FROM dqi_label_records WHERE indicator = 'respect' ORDER BY label_id")
    assert history.fetchall() == [(1,), (0,)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"respect": "2"}, 'row 3: respect is "2"'),
        ({"id": "nowhere"}, 'row 3: no speech here is "nowhere"'),
        ({"counterargument": "1"}, "is counterarguments, name it so"),
        ({"id": "Isles-2020-03-01-1", "respect": 0}, "row 3: a gives respect as 0, but as 1"),
    ],
)
def test_a_bad_file_is_refused_whole(db, cli, publish, question_time, write, change, message):
    publish(question_time(1))
    rows = [{"id": "Isles-2020-03-01-1", "respect": 1}, {"id": "Isles-2020-03-01-3", "respect": 1} | change]
    assert message in cli("dqi", "import", write("labels.csv", rows), "--coder", "a", check=False).err
    assert db.execute("SELECT FROM dqi_label_records UNION ALL SELECT FROM dqi_samples").fetchall() == []


def test_labels_outlive_correction_withdrawal_and_retagging(db, cli, corpus, publish, draw, write):
    coded = [row | {"respect": 1} for row in draw("s.csv", "evaluation", 4)]
    corrected, withdrawn, late, retagged = (row["source_id"] for row in coded)
    cli("dqi", "import", write("first.csv", coded[:2] + coded[3:]), "--coder", "a")

    def edited(*source_ids):
        kept = [row for row in corpus if row["id"] != withdrawn]
        return [row | {"text": "Corrected."} if row["id"] in source_ids else row for row in kept]

    publish(edited(corrected, late, retagged))
    publish(edited(corrected, late))  # the same words again, tagged anew
    cli("dqi", "import", write("late.csv", coded[2:3]), "--coder", "a")
    assert labels(db, "source_id, is_current") == [(row["source_id"], row["source_id"] == retagged) for row in coded]
    assert [text for (text,) in db.execute("SELECT text FROM dqi_items ORDER BY item_id")] == [r["text"] for r in coded]
    assert "3 speeches corrected or withdrawn" in cli("dqi", "evaluate").err

    cli("dqi", "import", write("new.csv", [{"id": corrected, "respect": 0}]), "--coder", "a", "--for", "training")
    assert len(load_labelled(db, "evaluation").readings) == 2
    assert load_labelled(db, "training").readings == []


def test_a_workbook_keeps_text_as_text_and_comes_back(db, cli, publish, sitting, draw):
    texts = ["=SUM(A1) is what the Minister calls a plan for the people.", "We want more schools. " * 2000]
    publish(sitting(*(("Ms. Reed", text) for text in texts)))
    path = draw("s.xlsx", "training", 2, "--indicator", "respect")
    workbook = load_workbook(path)
    heading, *rows = workbook.active.iter_rows()
    assert [cell.value for cell in heading[-4:]] == ["text", "text_2", "text_3", "respect"]
    assert {"".join(cell.value or "" for cell in row[-4:-1]) for row in rows} == {text.strip() for text in texts}
    assert {row[-4].data_type for row in rows} == {"s"}
    rows[1][-1].value = 0
    workbook.save(path)
    cli("dqi", "import", path, "--coder", "a")
    assert labels(db) == [("a", "respect", 0)]


def test_label_studio_tasks_come_back_by_annotator_and_give_agreement(db, cli, corpus, draw):
    path = draw("tasks.json", "evaluation", 4)
    tasks, config = json.loads(path.read_text()), ElementTree.parse(path.with_suffix(".xml"))
    assert [choices.get("name") for choices in config.iter("Choices")] == list(INDICATORS)
    assert {text.get("value")[1:] for text in config.iter("Text")} <= set(tasks[0]["data"])

    def annotation(user, answer, **more):
        result = {"from_name": "respect", "to_name": "text", "type": "choices", "value": {"choices": [answer]}}
        return {"completed_by": user, "result": [result], **more}

    for task, first, second in zip(tasks, ["yes", "yes", "no", "no"], ["yes", "no", "no", "no"], strict=True):
        skipped = annotation(9, "yes", was_cancelled=True)
        task["annotations"] = [annotation(1, first), annotation({"id": 2, "email": "b@example.org"}, second), skipped]
    path.write_text(json.dumps(tasks))
    assert "would merge" in cli("dqi", "import", path, "--coder", "a", check=False).err
    cli("dqi", "import", path)
    [row] = cli("dqi", "agreement", "--format", "json").rows()
    assert (row["coders"], row["speeches"], row["agreement"]) == ("b@example.org and label-studio-1", 4, 0.75)
    assert (row["cohen_kappa"], row["krippendorff_alpha"]) == pytest.approx((0.5, 8 / 15))
    assert sorted(value for (value,) in db.execute("SELECT value FROM dqi_consensus")) == [0, 0, 0.5, 1]


def test_terminal_coding_saves_as_it_goes_and_resumes(db, cli, publish, sitting, monkeypatch):
    publish(sitting(*(("Ms. Reed", f"We need {count} more \u202eschools.") for count in (2, 3))))

    def code(keys, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        return cli("dqi", "code", "--coder", "a", "--indicator", "respect", "--indicator", "question", *arguments)

    first = code("y\nb\nmaybe\nn\n\ny\nq\n", "--for", "training", "--size", 2)
    assert "\u202e" not in first.out
    assert labels(db, "indicator, value") == [("respect", 0), ("respect", 1)]
    code("1\n")  # the input ends at the second question
    assert labels(db, "indicator, value") == [("question", 1), ("respect", 0), ("respect", 1)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([".csv", ".csv.gz", ".xlsx", ".json"]),
    st.sampled_from([b"", b"id,respect\n", b'[{"annotations": [', b"[", b"PK\x03\x04", b"\x1f\x8b\x08"]),
    st.binary(max_size=30) | st.text('a1,"\n{}[]:', max_size=30).map(str.encode),
)
def test_any_file_gives_rows_or_a_clear_error(tmp_path, suffix, start, rest):
    path = tmp_path / f"labels{suffix}"
    path.write_bytes(start + rest)
    try:
        assert all(set(row.values.values()) <= {0, 1} for row in read_sheet(path))
    except HustingsError as error:
        assert str(path) in str(error)
