"""Which phrases join, with the real embedder."""

import random

import pytest

from analytics.entities.clustering import try_cluster_counts
from analytics.entities.embedding import Embedder
from analytics.entities.usage import Usage
from analytics.entities.vocabulary import fit_vocabulary, label_of
from analytics.hub import MINILM_TOKENIZER, MINILM_WEIGHTS, fetch
from analytics.narratives.options import NarrativeOptions
from analytics.narratives.phrases import name_key


@pytest.fixture
def embedder(db, cache):
    return Embedder(db, cache)


def usages(*listed):
    made = [Usage(name_key(form), mentions, form, kind) for form, mentions, kind in listed]
    return sorted(made, key=lambda usage: (-usage.mentions, usage.phrase))


def groups(embedder, *listed, **options):
    fitted = fit_vocabulary(usages(*listed), NarrativeOptions(**options), embedder)
    return {label_of(group): {usage.form for usage in group} for group in fitted}


def people(embedder, *names):
    return groups(embedder, *((name, 20 - place, "PERSON") for place, name in enumerate(names)))


def test_one_person_across_spellings_and_titles(embedder):
    names = ("Saddam", "Saddam Hussein", "President Saddam Hussein", "Hussein", "Mr. Hussein")
    assert people(embedder, *names) == {"Saddam Hussein": set(names)}


@pytest.mark.parametrize(
    "names",
    [
        ("Bill Clinton", "Hillary Clinton", "Clinton"),
        ("President Clinton", "Hillary Clinton"),
        ("President Clinton", "Senator Clinton", "Clinton"),
        ("George W. Bush", "George H. W. Bush", "George Bush"),
        ("Saddam Hussein", "King Hussein"),
        ("Mr. Finch", "Mrs. Finch"),
        ("Senator Finch", "Mrs. Finch"),
        ("John Finch", "John"),
    ],
)
def test_namesakes_stay_apart(embedder, names):
    assert len(people(embedder, *names)) == len(names)


@pytest.mark.parametrize(
    ("members", "entities"),
    [
        (["Robert C. Finch"], 1),
        (["Bob Finch", "Robert C. Finch"], 2),
        (["Bob Finch", "Robert Finch, Jr."], 2),
        (["Dr. Bob Finch", "Sir Robert Finch"], 2),
    ],
)
def test_a_short_form_joins_its_name_unless_two_members_go_by_them(embedder, members, entities):
    named = usages(("Bob Finch", 9, "PERSON"), ("Robert C. Finch", 8, "PERSON"), ("Robert Finch", 2, "PERSON"))
    assert len(fit_vocabulary(named, NarrativeOptions(), embedder, members)) == entities


def test_a_title_tells_namesakes_apart(embedder):
    found = people(embedder, "President Bush", "President George Bush", "Laura Bush", "Mrs. Bush")
    assert found == {
        "President Bush": {"President Bush", "President George Bush"},
        "Laura Bush": {"Laura Bush", "Mrs. Bush"},
    }


def test_acronyms_join_only_a_clear_expansion(embedder):
    found = groups(
        embedder,
        *[("EPA", 30, "ORG"), ("Environmental Protection Agency", 9, "ORG")],
        *[("Justice Department", 9, "ORG"), ("Department of Justice", 8, "ORG"), ("DOJ", 2, "ORG")],
        *[("ADA", 9, "ORG"), ("American Dental Association", 4, "ORG"), ("Americans Disabilities Act", 4, "LAW")],
    )
    assert found["EPA"] == {"EPA", "Environmental Protection Agency"}
    assert found["Justice Department"] == {"Justice Department", "Department of Justice", "DOJ"}
    assert found["ADA"] == {"ADA"}


@pytest.mark.parametrize(
    "names",
    [
        [
            ("GNWT", "ORG"),
            ("Government of the Northwest Territories", "ORG"),
            ("Northwest Territories government", None),
        ],
        [("MACA", "ORG"), ("Department of Municipal and Community Affairs", "ORG")],
        [("U.S. Congress", "ORG"), ("United States Congress", "ORG"), ("Congress of the United States", "ORG")],
        [("Enron", "ORG"), ("Enron Corp.", "ORG"), ("Enron Corporation", "ORG")],
        [("HHS", "ORG"), ("Department of Health and Human Services", "ORG"), ("Health and Human Services", "ORG")],
        [("Minister of Finance", None), ("Finance Minister", None)],
        [("Government of Sudan", "ORG"), ("Sudanese government", None)],
        [("Iraqi people", None), ("people of Iraq", None), ("Iraqi", "NORP")],
        [("U.N. resolution", None), ("United Nations resolution", None)],
        [("chemical and biological weapon", None), ("biological and chemical weapon", None)],
        [("people", None), ("individual", None), ("folk", None)],
    ],
)
def test_other_wordings_of_one_thing_join(embedder, names):
    assert len(groups(embedder, *((name, 5, kind) for name, kind in names))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("University of Miami", "Miami University"),
        ("Government of Iraq", "Iranian government", "Iraq", "government"),
        ("Minister of Health", "Department of Health"),
    ],
)
def test_bodies_with_like_names_stay_apart(embedder, names):
    assert len(groups(embedder, *((name, 5, "ORG") for name in names))) == len(names)


def test_a_deputy_is_not_the_minister_nor_a_bridge_its_owner(embedder):
    offices = [("minister of health", 5, None), ("deputy minister of health", 5, None)]
    assert len(groups(embedder, *offices, ("Egret Bridge", 5, "FAC"), ("Egret Bridge Corporation", 5, "ORG"))) == 4


def test_a_surname_is_not_the_common_noun(embedder):
    listed = [Usage("bond", 9, "bonds", None), Usage("bonds", 2, "Bonds", "PERSON")]
    assert len(fit_vocabulary(listed, NarrativeOptions(), embedder)) == 2


def test_a_name_printed_in_capitals_is_labelled_as_others_are(embedder):
    assert set(people(embedder, "ADA FINCH", "Bo EGRET III", "JFK")) == {"Ada Finch", "Bo Egret III", "JFK"}


def test_an_acronym_in_a_title_keeps_its_capitals(embedder):
    found = people(embedder, "FBI Director Finch", "EPA Administrator EGRET", "CEO Bo Heron", "SENATOR ADA IBIS")
    assert set(found) == {"FBI Director Finch", "EPA Administrator Egret", "CEO Bo Heron", "Senator Ada Ibis"}


def test_paraphrases_join_under_the_most_frequent(embedder):
    phrases = ["health care cost", "cost of health care", "healthcare cost", "tax increase", "tax hike", "bassoon"]
    found = groups(embedder, *((phrase, 20 - place, None) for place, phrase in enumerate(phrases)))
    assert found == {"health care cost": set(phrases[:3]), "tax increase": set(phrases[3:5]), "bassoon": {"bassoon"}}


def test_opposites_and_rivals_never_join(embedder):
    phrases = """tax cut, tax hike, employer, employee, import, export, landlord, tenant, immigrant worker,
        legal immigrant worker, illegal immigrant worker, school teacher, public school teacher, private school teacher,
        insured family, uninsured family, buyer, seller"""
    listed = [(phrase.strip(), 5, None) for phrase in phrases.split(",")]
    listed += [(name, 5, "NORP") for name in ("Democrat", "Republican", "Sunni", "Shia")]
    listed += [(name, 5, "GPE") for name in ("Iran", "Iraq", "North Korea", "South Korea")]
    assert len(groups(embedder, *listed)) == len(listed)


TOPICS = [["tax", "income tax", "sales tax", "tax rate"], ["school", "high school", "school teacher", "school pupil"]]


@pytest.mark.parametrize("options", [{"preset": "paper", "clusters": 2}, {"clustering": "kmeans", "clusters": 2}])
def test_kmeans_finds_broad_topics_and_keeps_names(embedder, options):
    listed = [(phrase, 9 - place, None) for topic in TOPICS for place, phrase in enumerate(topic)]
    found = groups(embedder, *listed, ("Iraq", 3, "GPE"), **options)
    assert found == {"tax": set(TOPICS[0]), "school": set(TOPICS[1]), "Iraq": {"Iraq"}}


def test_hdbscan_never_mixes_topics(embedder):
    found = groups(embedder, *((phrase, 3, None) for topic in TOPICS for phrase in topic), clustering="hdbscan")
    assert 2 <= len(found) < 8
    assert all(any(members <= set(topic) for topic in TOPICS) for members in found.values())


def test_silhouette_prefers_the_true_number_of_topics(embedder):
    listed = usages(*((phrase, 3, None) for topic in TOPICS for phrase in topic))
    two, six = try_cluster_counts(listed, [2, 6], NarrativeOptions(), embedder)
    assert two.silhouette > six.silhouette
    assert sorted(map(sorted, two.samples)) == sorted(map(sorted, TOPICS))


def test_embeddings_equal_those_of_transformers(embedder, cache):
    import torch
    from safetensors.torch import load_file
    from tokenizers import Tokenizer
    from transformers import BertConfig, BertModel

    config = BertConfig(hidden_size=384, num_hidden_layers=6, num_attention_heads=12, intermediate_size=1536)
    model = BertModel(config).eval()
    assert not model.load_state_dict(load_file(fetch(MINILM_WEIGHTS, cache)), strict=False).missing_keys
    tokenizer = Tokenizer.from_file(str(fetch(MINILM_TOKENIZER, cache)))
    tokenizer.no_padding()
    texts = ["tax cut", "oil firm", "weapons of mass destruction"]
    for text, vector in zip(texts, embedder.embed(texts), strict=True):
        mean = model(torch.tensor([tokenizer.encode(text).ids])).last_hidden_state[0].mean(dim=0).detach()
        assert vector == pytest.approx((mean / mean.norm()).numpy(), abs=1e-3)


def test_the_paper_preset_yields_to_explicit_settings():
    options = NarrativeOptions(preset="paper", min_tellings=5)
    assert (options.clusters, options.named_entities, options.embedding, options.min_tellings) == (1000, 1000, "sif", 5)


def test_every_name_is_in_one_group_and_labels_are_unique(embedder):
    rng = random.Random(3)
    parts = ["Mr.", "President", "Ada", "Bo", "W.", "Finch", "Egret", "Jr.", "King", "bin"]
    for _ in range(40):
        names = {" ".join(rng.sample(parts, rng.randint(1, 3))) for _ in range(12)}
        listed = usages(
            *((name, rng.randint(1, 50), rng.choice(["PERSON", "PERSON", "ORG"])) for name in sorted(names))
        )
        fitted = fit_vocabulary(listed, NarrativeOptions(), embedder)
        assert sorted(usage.phrase for group in fitted for usage in group) == sorted(usage.phrase for usage in listed)
        assert len({label_of(group) for group in fitted}) == len(fitted)
