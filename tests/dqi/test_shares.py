import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analytics.dqi.codebook import INDICATORS


def frame(db, query):
    cursor = db.execute(query)
    return pd.DataFrame(cursor.fetchall(), columns=[column.name for column in cursor.description])


def jackknife(turns, column):
    means = np.array([turns[turns.sitting != left_out][column].mean() for left_out in turns.sitting.unique()])
    count = len(means)
    return stats.t.ppf(0.975, count - 1) * np.sqrt((count - 1) / count * ((means - turns[column].mean()) ** 2).sum())


@pytest.mark.parametrize("indicator", ["disrespect", "score"])
def test_views_match_a_direct_calculation(db, publish, question_time, indicator):
    publish(question_time(8) + question_time(3, "Uplands"))
    value, top = ("expected_score", 12) if indicator == "score" else ("probability", 1)
    turns = frame(
        db,
        f"""SELECT s.*, left(date::text, 4) AS period, words, {value}::float8 AS value FROM speeches s
            JOIN dqi_scores USING (speech_id) JOIN dqi_predictions USING (speech_id)
            WHERE indicator = 'disrespect' AND NOT is_chair""",
    )
    turns["length"] = np.floor(2 * np.log2(turns.words))
    for view, column, condition in [
        *((name, name, "true") for name in ("legislature", "party", "speaker", "debate")),
        ("period", "period", "unit = 'year' AND sittings > 1"),
    ]:
        reference = turns.legislature if view != "legislature" else np.zeros(len(turns))
        usual = turns.groupby([reference, turns.length]).value.transform("mean")
        turns["adjusted"] = turns.value - usual + turns.groupby(reference).value.transform("mean")
        rows = frame(db, f"SELECT * FROM dqi_by_{view} WHERE indicator = '{indicator}' AND {condition}")
        assert len(rows) >= 2
        for _, row in rows.iterrows():
            group = turns[(turns.legislature == row.legislature) & (turns[column] == row[column])]
            assert (row.speeches, row.sittings) == (len(group), group.sitting.nunique())
            for prefix, name in (("", "value"), ("adjusted_", "adjusted")):
                expected = np.clip(group[name].mean() + np.array([0, -1, 1]) * jackknife(group, name), 0, top)
                assert [row[prefix + end] for end in ("mean", "low", "high")] == pytest.approx(expected, abs=2e-3)


def test_one_sitting_gives_no_interval(db, publish, question_time):
    publish(question_time(1))
    rows = db.execute("SELECT mean, low, high, adjusted_low FROM dqi_by_party").fetchall()
    assert len(rows) == 2 * 13
    assert all(mean is not None and rest == [None] * 3 for mean, *rest in rows)


def test_the_command_filters_groups_by_roster_and_can_add_the_chair(db, cli, publish, question_time):
    rows = question_time(4)
    publish(rows)
    db.execute(
        """INSERT INTO speaker_attributes (speaker_id, attribute, value)
           SELECT DISTINCT speaker_id, 'gender', CASE WHEN speaker_label = 'Ms. Reed' THEN 'F' ELSE 'M' END
           FROM speeches WHERE NOT is_chair"""
    )

    def shares(*arguments):
        return cli("dqi", "shares", "--indicator", "question", "--format", "json", *arguments).rows()

    assert shares()[0]["speeches"] == len(rows) * 2 / 3
    assert shares("--with-chair")[0]["speeches"] == len(rows)
    assert shares("--period", "2021")[0]["sittings"] == 2
    women, men = shares("--by", "Gender")
    assert (women["gender"], women["speeches"], men["speeches"]) == ("F", len(rows) / 6, len(rows) / 2)
    assert women["mean"] > 0.9 > 0.4 > men["mean"]
    in_view = "SELECT mean, adjusted_mean FROM dqi_by_attribute WHERE value = 'F' AND indicator = 'question'"
    assert db.execute(in_view).fetchone() == pytest.approx((women["mean"], women["adjusted_mean"]))
    assert "gender" in cli("dqi", "shares", "--by", "age'; --", check=False).err
    lengths = cli("dqi", "lengths", "--format", "json").rows()
    assert sum(row["speeches"] for row in lengths) == len(INDICATORS) * len(rows) * 2 / 3


def test_a_random_sample_corrects_a_biased_share(db, cli, publish, question_time, read, write, tmp_path):
    rows = question_time(8)
    publish(rows)

    def code(name, *arguments):
        cli("dqi", "sample", "--out", tmp_path / name, *arguments)
        coded = [row | {"respect": int("Thank you" in row["text"])} for row in read(tmp_path / name)]
        cli("dqi", "import", write(name, coded), "--coder", "a")

    def corrected():
        return cli("dqi", "shares", "--corrected", "--indicator", "respect", "--format", "json").rows()

    def truth(year):
        return np.mean(["Thank you" in r["text"] for r in rows if r["party"] and r["date"].startswith(year)])

    code("training.csv", "--for", "training", "--size", 10)
    assert "random sample" in cli("dqi", "shares", "--corrected", check=False).err

    code("first.csv", "--for", "evaluation", "--size", 30, "--period", "2020")
    [row] = corrected()
    assert (row["speeches"], row["not_covered"], row["coded"]) == (64, 80, 30)
    assert row["low"] < truth("2020") < row["high"]

    left = 144 - 40
    code("rest.csv", "--for", "evaluation", "--size", left - 4)
    [row] = corrected()
    assert (row["speeches"], row["not_covered"]) == (144, 0)
    assert row["corrected"] == pytest.approx(truth("20"), abs=0.05)

    publish(rows + question_time(10)[len(rows) :])
    assert corrected()[0]["not_covered"] == 28  # the sample cannot speak for speeches that came after it
