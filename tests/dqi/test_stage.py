import pytest

from analytics.dqi import stage
from analytics.dqi.codebook import INDICATORS, SIGNS
from analytics.dqi.reading import read_turns
from analytics.dqi.turns import load_turns
from analytics.tagger.labels import SIGNALS, TAGS
from analytics.tagger.store import read_sentences

ANSWER = "I can tell the Member that it will sail in June, once the repairs are complete."
EXCHANGE = [
    ("Ms. Reed", "Thank you, Mr. Speaker. The ferry has been out of service since March. When will it sail again?"),
    ("The Speaker", "Minister."),
    ("Hon. Lake", f"Thank you, Mr. Speaker. {ANSWER} What we also have to consider is—"),
    ("Mr. Moss", "Nonsense!"),
    ("The Speaker", "Next question."),
    ("Mr. Moss", "The session ends on Friday. I congratulate the nurses and thank them for their wonderful work."),
    ("Ms. Reed", "I move that the House do now adjourn."),
    ("The Speaker", "Carried."),
]


def turn(number):
    return f"Isles-2020-03-02-{number}"


def test_code_views_and_tagger_list_the_indicators_in_one_order(db):
    rows = db.execute("SELECT indicator, sign FROM dqi_indicators ORDER BY ordinal").fetchall()
    assert rows == list(zip(INDICATORS, SIGNS, strict=True))
    assert list(INDICATORS) == SIGNALS


def test_an_exchange_is_read_as_a_person_would(db, publish, sitting, predictions):
    assert publish(sitting(*EXCHANGE)) == {"speeches_scored": 8, "without_context": 0}
    values = predictions("value")
    assert len(values) == 8 * 12
    for indicator, number in {"question": 1, "response": 3, "interruption": 4, "respect": 6}.items():
        assert [n for n in range(1, 9) if values[turn(n), indicator]] == [number], indicator

    evidence = db.execute(
        """SELECT indicator, e.text, substr(s.text, start_char + 1, end_char - start_char)
           FROM dqi_evidence e JOIN speeches s USING (speech_id)"""
    ).fetchall()
    assert len(evidence) == sum(values.values())
    assert all(text == cut for _, text, cut in evidence)
    best = {indicator: text for indicator, text, _ in evidence}
    assert best["question"] == "When will it sail again?"
    assert best["response"] == ANSWER
    assert best["respect"].startswith("I congratulate")

    pairs = db.execute("SELECT asker_party, answerer_party, question, response FROM dqi_question_answers").fetchall()
    assert pairs == [("Blue", "Gold", "When will it sail again?", 1)]
    ritual = db.execute(
        "SELECT position FROM dqi_scores JOIN speeches USING (speech_id) WHERE paper_respect ORDER BY 1"
    )
    assert ritual.fetchall() == [(1,), (3,), (6,)]


def test_scores_follow_from_the_predictions(db, publish, question_time):
    publish(question_time(2))
    rows = db.execute(
        """SELECT score, 2 + sum(sign * value), expected_score, 2 + sum(sign * probability)
           FROM dqi_scores JOIN dqi_predictions USING (speech_id) JOIN dqi_indicators USING (indicator)
           GROUP BY speech_id, score, expected_score"""
    ).fetchall()
    assert len({row[0] for row in rows}) > 2
    for score, summed, expected, summed_probabilities in rows:
        assert score == summed
        assert expected == pytest.approx(summed_probabilities, abs=1e-3)


def test_only_what_changed_is_scored_again_and_ends_as_a_fresh_run(
    db, publish, sitting, score, predictions, monkeypatch
):
    other_day = sitting(*EXCHANGE, day="2020-03-03")
    rows = sitting(*EXCHANGE)
    publish(rows + other_day)
    assert score()["speeches_scored"] == 0

    before = predictions()
    rows[0]["text"] = "I table the annual report."
    assert publish(rows + other_day)["speeches_scored"] == 4  # the turn, and the three that look back to it
    assert predictions()[turn(3), "response"] < before[turn(3), "response"]
    rows[5]["speaker"] = "MR. MOSS"
    assert publish(rows + other_day)["speeches_scored"] == 0
    rows[6]["speaker"] = "Mr. Moss"
    assert publish(rows + other_day)["speeches_scored"] == 1
    del rows[6]
    assert publish(rows + other_day)["speeches_scored"] == 1

    step_by_step = predictions(), predictions("sentence_id")
    db.execute("DELETE FROM dqi_records; DELETE FROM dqi_scored_sittings")
    monkeypatch.setattr(stage, "_WORDS_AT_ONCE", 1)
    monkeypatch.setattr(stage, "_TURNS_AT_ONCE", 3)
    assert score()["speeches_scored"] == 15
    assert (predictions(), predictions("sentence_id")) == step_by_step


def test_without_speaking_order_predictions_are_marked(db, publish, predictions):
    counts = publish([{"id": n, "text": text} for n, (_, text) in enumerate(EXCHANGE)])
    assert counts == {"speeches_scored": 8, "without_context": 8}
    assert set(predictions("has_context").values()) == {False}
    assert predictions("value")["0", "question"] == 1
    assert db.execute("SELECT FROM dqi_question_answers").fetchall() == []


def test_a_distant_turn_is_not_taken_for_the_turn_before(publish, sitting, predictions):
    rows = sitting(*EXCHANGE[:3])
    rows[2]["position"] = 140
    publish(rows)
    assert [predictions("has_context")[turn(n), "response"] for n in (1, 2, 3)] == [True, True, False]


def test_passages_of_one_address_neither_answer_nor_interrupt(publish, sitting, predictions):
    passages = [
        "We have come a long way. But what must we do next? Can we afford to wait?",
        "No, we cannot. The answer is to invest in our schools, and this is what I ask of you tonight—",
        "Yes, the budget will be balanced.",
    ]
    publish(sitting(*(("The President", text) for text in passages)))
    assert not any(value for (_, name), value in predictions("value").items() if name in ("response", "interruption"))


def test_a_failed_speech_has_no_prediction_and_a_foreign_one_stays_out_of_means(db, publish, sitting, predictions):
    def fail_the_question():
        text_id = "(SELECT text_id FROM incoming_speeches WHERE position = 1)"
        db.execute(f"DELETE FROM sentence_records WHERE text_id = {text_id}")
        db.execute(f"UPDATE tagged_texts SET error = 'broke', vector = NULL WHERE text_id = {text_id}")

    french = "Monsieur le Président, nous avons besoin de plus de médecins dans les régions du nord de la province."
    publish(sitting(*EXCHANGE[:3], ("Mr. Moss", french)), after_tagging=fail_the_question)
    assert {source_id for source_id, _ in predictions()} == {turn(2), turn(3), turn(4)}
    assert predictions("value")[turn(3), "response"] == 1
    assert predictions("is_english")[turn(4), "respect"] is False
    assert db.execute("SELECT DISTINCT speeches FROM dqi_by_legislature").fetchall() == [(1,)]


def test_odd_texts_get_proper_probabilities(publish, sitting, predictions):
    texts = ["?", "—", "🙂 🙂", "a", "שלום עולם", "We agree. " * 3000, "x" * 5000, "\u00a0.\u2028İ\tß"]
    assert publish(sitting(*(("Ms. Reed", text) for text in texts)))["speeches_scored"] == len(texts)
    assert all(0 <= probability <= 1 for probability in predictions().values())
    assert predictions("value")[turn(6), "narrative"] == 0  # length alone shows nothing


def test_the_quick_reading_agrees_with_the_taggers_own(db, publish, sitting):
    publish(sitting(*EXCHANGE))
    readings = read_turns(db, load_turns(db, [id_ for (id_,) in db.execute("SELECT speech_id FROM speeches")]))
    tagged = read_sentences(db, [reading.turn.text_id for reading in readings])
    assert len(readings) == 8
    for reading in readings:
        quick = [[TAGS[tag] for tag in sentence.tags] for sentence in reading.sentences]
        assert quick == [sentence.tags for sentence in tagged[reading.turn.text_id]]
