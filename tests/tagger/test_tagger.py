import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from analytics.tagger.labels import SIGNALS
from analytics.tagger.options import TaggerOptions
from analytics.tagger.sentence import Span
from analytics.tagger.splitting import SPACE
from analytics.tagger.tagger import Tagger
from analytics.tagger.torch_backend import TorchBackend


def frames(sentence):
    return {
        frame.verb: {label: " ".join(sentence.words[start:end]) for label, start, end in frame.roles}
        for frame in sentence.frames
    }


def test_roles_names_and_signals(tagger):
    first, second, third = tagger.tag(
        "Taxes were raised by Congress. We won’t phase out coal. Will the Minister tell us why?"
    ).sentences
    assert frames(first) == {"raise": {"ARG1": "Taxes", "ARG0": "by Congress"}}
    assert first.lemmas == ["tax", "be", "raise", "by", "Congress", "."]
    assert first.names == [Span("ORG", 4, 5)]
    assert frames(second) == {"phase out": {"ARG0": "We", "ARGM-MOD": "wo", "ARGM-NEG": "n’t", "ARG1": "coal"}}
    question = SIGNALS.index("question")
    assert first.signals[question] < 0.5 < third.signals[question]


def test_sentiment_is_vaders_with_either_apostrophe(tagger):
    wanted = SentimentIntensityAnalyzer().polarity_scores("I don't support this bill!")["compound"]
    sentences = tagger.tag("I don't support this bill! I don’t support this bill!").sentences
    assert [sentence.sentiment for sentence in sentences] == [wanted, wanted]
    assert wanted < 0


def test_a_foreign_sentence_is_kept_without_roles_or_sentiment(tagger):
    french, english = tagger.tag("Le gouvernement a augmenté les impôts. We cut them.").sentences
    assert (french.is_english, french.frames, french.sentiment) == (False, [], None)
    assert english.is_english


def test_the_vector_is_the_mean_and_then_the_maximum(tagger):
    parts = np.array([tagger.tag(text).vector[:384] for text in ("We agree.", "Farmers need rain.")])
    vector = tagger.tag("We agree. Farmers need rain.").vector
    assert vector.dtype == np.float16
    assert np.allclose(vector, np.concatenate([parts.mean(axis=0), parts.max(axis=0)]), atol=0.01)
    assert tagger.tag(" \n") == ([], None)


def test_a_long_sentence_is_cut_between_clauses(tagger):
    text = "; ".join(f"the council built {number} homes for families, nurses and teachers" for number in range(70))
    parts = tagger.tag(text).sentences
    assert len(parts) > 2
    assert all(part.text.endswith(";") for part in parts[:-1])
    assert sum(frame.verb == "build" for part in parts for frame in part.frames) == 70


@given(
    st.lists(st.sampled_from(["We ", "cut ", "No.", ". ", "—", "-", "’s", "\n", "\xad", "("]) | st.text()).map("".join)
)
@example("We\0cut \x07 taxes\x1b[31m. 👩‍👩‍👧 Farmers 🌾 cheer. \u202bהממשלה העלתה מסים\u202c e\u0301 İ")
@example(" ".join(f"zqx{number}vbk" for number in range(300)))
@example("We cut" + " " * 70_000 + "taxes")
@example("x" * 70_000)
@example("!?" * 2000 + "😀" * 1000)
def test_every_visible_character_is_in_one_word_at_its_offset(tagger, text):
    sentences = tagger.tag(text).sentences
    assert "".join(word for s in sentences for word in s.words) == re.sub(f"[{SPACE}]", "", text)
    for s in sentences:
        assert text.startswith(s.text, s.start_char)
        assert [text[start:end] for start, end in zip(s.starts, s.ends, strict=True)] == s.words
        assert len(s.words) == len(s.lemmas) == len(s.tags) == len(s.heads) == len(s.deps)
        spans = [*s.names, *(role for frame in s.frames for role in frame.roles)]
        assert all(0 <= start < end <= len(s.words) for _, start, end in spans)


def test_a_result_does_not_depend_on_its_neighbours(tagger, cache):
    texts = ["Oil firms made huge profits.", "NO, 9,999,999!!!", "We doubt that the levy, which nobody wanted, helps."]
    together = Tagger(TaggerOptions(device="cpu"), cache).tag_packed(texts[::-1])[::-1]
    for text, [(_, found)] in zip(texts, together, strict=True):
        [[(_, alone)]] = tagger.tag_packed([text])
        assert found[:-1] == alone[:-1]
        assert found.vector.tobytes() == alone.vector.tobytes()


def test_the_gpu_code_gives_the_same_sentences(tagger, cache):
    text = "Order! Congress raised taxes last year. We will phase out coal."
    batched = Tagger(TaggerOptions(), cache, TorchBackend(None, "cpu", half=True)).tag(text)
    assert list(map(frames, batched.sentences)) == list(map(frames, tagger.tag(text).sentences))


@pytest.mark.parametrize(
    ("program", "absent"),
    [
        ("import analytics.tagger.store", {"torch", "spacy", "onnxruntime"}),
        ("import analytics.tagger.stage", {"torch", "spacy"}),
        ("from analytics.tagger.tagger import *; Tagger(TaggerOptions(device='cpu'), Path(sys.argv[1]))", {"torch"}),
    ],
)
def test_heavy_libraries_stay_out(cache, program, absent):
    line = [sys.executable, "-c", f"import sys; {program}; print(*sys.modules)", cache]
    assert not absent & set(subprocess.run(line, capture_output=True, text=True, check=True).stdout.split())
