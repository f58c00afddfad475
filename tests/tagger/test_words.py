import pytest

from analytics.tagger.language import LanguageCheck
from analytics.tagger.lemmas import Lemmatizer
from analytics.tagger.pieces import shape_of
from analytics.tagger.words import WordSplitter


@pytest.fixture(scope="module")
def splitter():
    return WordSplitter()


@pytest.fixture(scope="module")
def lemmatizer(splitter):
    return Lemmatizer()


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("My hon. Friend won’t back No. 3.", "My hon. Friend wo n’t back No. 3 ."),
        ("He said “No.”", "He said “ No . ”"),
        ("cuts—$5 billion—“we're done”", "cuts — $ 5 billion — “ we 're done ”"),
        ("They wed\u200bin\0May", "They wed in May"),
    ],
)
def test_words(splitter, sentence, words):
    found = splitter.split(sentence)
    assert found.words == words.split()
    assert all(sentence.startswith(word, start) for word, start in zip(*found, strict=True))


def test_words_stay_the_same_when_the_vocabulary_is_renewed(splitter, monkeypatch):
    wanted = splitter.split("hon. Friend’s")
    monkeypatch.setattr("analytics.tagger.words._MAX_VOCABULARY", 0)
    assert WordSplitter().split("hon. Friend’s") == wanted


def test_shapes():
    assert [shape_of(word) for word in ("tax", "42", "I", "Iraq", "U.S.", "iPhone")] == [1, 1, 2, 2, 3, 4]


@pytest.mark.parametrize(
    "case",
    """taxes/NNS/tax Taxes/NNS/tax taxis/NNS/taxi lives/NNS/life lives/VBZ/live crises/NNS/crisis bases/NNS/base
    children/NNS/child data/NNS/data uses/NNS/use masses/NNS/mass MPs/NNS/mp servicewomen/NNS/servicewoman
    1990s/NNS/1990s Democrats/NNPS/Democrats found/VBD/find found/VB/found founded/VBD/found saw/VBD/see saw/NN/saw
    lay/VBD/lie lay/VB/lay laid/VBN/lay fell/VBD/fall left/VBD/leave hoped/VBD/hope hopped/VBD/hop singing/VBG/sing
    dying/VBG/die needed/VBD/need agreed/VBD/agree enrolled/VBN/enroll enrol/VB/enroll incentivized/VBN/incentivize
    underfunded/VBN/underfund prioritising/VBG/prioritise n't/RB/not n’t/RB/not wo/MD/will ca/MD/can ’s/VBZ/be
    ’s/PRP/us ’ve/VBP/have are/VBP/be were/VBD/be higher/JJR/high""".split(),
)
def test_lemmas(lemmatizer, case):
    word, tag, lemma = case.split("/")
    assert lemmatizer.lemma(word, tag) == lemma


@pytest.mark.parametrize(
    "sentence",
    [
        *(
            "Order, order.",
            "Hear, hear!",
            "No.",
            "Agreed.",
            "Mr. Menicoche.",
            "Los Angeles.",
            "De Gaulle won.",
            "1997.",
        ),
        *("Vive la France, as they say.", "It is a de facto quid pro quo.", "Taxes kill jobs.", "👍", "NATO, UN, EU."),
    ],
)
def test_english_is_never_flagged(splitter, lemmatizer, sentence):
    assert LanguageCheck(lemmatizer).is_english(splitter.split(sentence).words)


@pytest.mark.parametrize(
    "sentence",
    [
        "Merci, monsieur le Président.",
        "Le gouvernement a un plan pour la province.",
        "C’est une question importante.",
        "Los impuestos destruyen el empleo.",
        "Die Regierung hat die Steuern nicht gesenkt.",
        "Mae'r llywodraeth wedi torri trethi.",
        "Serikali imepunguza kodi kwa wakulima.",
        "الحكومة خفضت الضرائب",
        "政府は税金を下げた。",
    ],
)
def test_other_languages_are_flagged(splitter, lemmatizer, sentence):
    assert not LanguageCheck(lemmatizer).is_english(splitter.split(sentence).words)
