import numpy as np
import pytest

from analytics.dqi.codebook import INDICATORS
from analytics.dqi.labels import load_labelled
from analytics.dqi.model import DEFAULT_FILE, Model, default_model
from analytics.dqi.training import train


@pytest.fixture
def coded(cli, publish, question_time, read, write, tmp_path):
    """A coder who means something new by advocacy, and agrees on questions."""
    publish(question_time(8) + question_time(1, "Uplands"))
    for purpose, size in (("evaluation", 40), ("training", 70)):
        path = tmp_path / f"{purpose}.csv"
        cli("dqi", "sample", "--for", purpose, "--size", size, "--random", "--legislature", "isles", "--out", path)
        rows = [
            row
            | {"advocacy": int("ferry" in row["text"] or "clinic" in row["text"]), "question": int("?" in row["text"])}
            for row in read(path)
        ]
        cli("dqi", "import", write(path.name, rows), "--coder", "a")


def test_training_adopts_only_what_improves_and_can_be_rolled_back(db, graph, cli, coded, predictions):
    def f1():
        return {row["indicator"]: row for row in cli("dqi", "evaluate", "--format", "json").rows()}

    before, tagged = predictions(), db.execute("SELECT text_id, xmin::text FROM tagged_texts ORDER BY 1").fetchall()
    assert set(f1()) == {"advocacy", "question"}
    assert (f1()["advocacy"]["reaches_070"], f1()["question"]["reaches_070"]) == ("no", "yes")

    trials = {row["indicator"]: row for row in cli("dqi", "train", "--format", "json").rows()}
    assert trials["advocacy"]["adopted"]
    assert trials["advocacy"]["labelled"] == 70
    adopted = {name for name, row in trials.items() if row["adopted"]}
    after = predictions()
    changed = {key for key in before if before[key] != after[key]}
    assert {(source_id[:5], name) for source_id, name in changed} == {("Isles", name) for name in adopted}
    assert f1()["advocacy"]["f1"] > 0.9 > 0.5 > f1()["advocacy"]["default_f1"]
    assert db.execute("SELECT text_id, xmin::text FROM tagged_texts ORDER BY 1").fetchall() == tagged

    [model] = cli("dqi", "models", "--format", "json").rows()
    cli("dqi", "rollback")
    assert predictions() == before
    assert "no change" in cli("dqi", "rollback", check=False).err
    cli("dqi", "use", model["model_id"])
    assert predictions() == after


def test_labels_that_teach_nothing_are_not_adopted(db, coded):
    labelled = load_labelled(db, "training")
    probabilities = default_model().predict(labelled.readings).probabilities
    as_predicted = (np.random.default_rng(0).random(probabilities.shape) < probabilities).astype(float)
    trained = train(default_model(), labelled._replace(labels=as_predicted), "adapted")
    tried = [trial for trial in trained.trials if trial.adapted_f1 is not None]
    assert len(tried) >= 4
    assert len(trained.indicators) < len(tried) / 2
    kept = [index for index, name in enumerate(INDICATORS) if name not in trained.indicators]
    assert (trained.model.predict(labelled.readings).probabilities[:, kept] == probabilities[:, kept]).all()


def test_the_curve_starts_from_the_default(cli, coded):
    rows = {row["indicator"]: row for row in cli("dqi", "curve", "--format", "json").rows()}
    assert list(rows["advocacy"]) == ["indicator", "f1_at_0", "f1_at_50", "f1_at_70"]
    assert rows["advocacy"]["f1_at_70"] > rows["advocacy"]["f1_at_0"] + 0.3
    assert cli("dqi", "models", "--format", "json").rows() == []


def test_the_papers_method_uses_its_forests_and_rules(db, graph, cli, coded):
    cli("dqi", "train", "--method", "paper")
    [model] = cli("dqi", "models", "--format", "json").rows()
    assert model["indicators"] == "question, advocacy, respect"
    ritual = """SELECT legislature, min(value), max(value), min(e.text)
                FROM dqi_predictions JOIN speeches s USING (speech_id)
                LEFT JOIN (SELECT sentence_id, text FROM sentences) e USING (sentence_id)
                WHERE indicator = 'respect' AND s.text LIKE 'Thank you%' GROUP BY 1 ORDER BY 1"""
    assert db.execute(ritual).fetchall() == [("Isles", 1, 1, "Thank you, Mr. Speaker."), ("Uplands", 0, 0, None)]
    assert cli("dqi", "evaluate", "--format", "json").rows()[1]["f1"] > 0.8

    top = cli("dqi", "features", "--top", 4, "--format", "json").rows()
    assert {"ferry", "clinic"} & {row["feature"].removeprefix("the ") for row in top}
    classes = {
        row["class"]: row["importance"] for row in cli("dqi", "features", "--by-class", "--format", "json").rows()
    }
    assert sum(classes.values()) == pytest.approx(1)
    assert {"word count", "word TF-IDF", "word n-gram count", "tag n-gram", "vocabulary", "length"} <= set(classes)


@pytest.mark.parametrize("method", ["adapted", "paper"])
def test_the_same_labels_give_the_same_stored_model(db, coded, method):
    labelled = load_labelled(db, "training")
    first, second = (train(default_model(), labelled, method, with_vectors=True).model for _ in range(2))
    assert first.to_bytes() == second.to_bytes()
    restored = Model.from_bytes(first.to_bytes())
    assert (restored.predict(labelled.readings).probabilities == first.predict(labelled.readings).probabilities).all()


def test_the_default_is_small_plain_arrays():
    assert DEFAULT_FILE.stat().st_size < 3_000_000
    with np.load(DEFAULT_FILE, allow_pickle=False) as arrays:
        assert all(np.isfinite(array).all() for array in arrays.values())
