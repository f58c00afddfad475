"""Statements from the real tagger's reading of sentences written for these tests."""

import random

import pytest

from analytics.narratives.statements import extract_statements
from analytics.tagger.options import TaggerOptions
from analytics.tagger.tagger import Tagger


@pytest.fixture(scope="module")
def tagger(cache):
    return Tagger(TaggerOptions(device="cpu"), cache)


@pytest.fixture(scope="module")
def read(tagger):
    return lambda text: list(extract_statements(tagger.tag(text).sentences))


def triple(statement):
    return " | ".join(
        (
            statement.agent.form if statement.agent else "-",
            statement.verb,
            statement.patient.form if statement.patient else "-",
        )
    )


def find(statements, wanted):
    found = {triple(statement): statement for statement in statements}
    assert wanted in found, list(found)
    return found[wanted]


def counted(statements):
    return {triple(found) for found in statements if not found.flag and found.stance in ("stated", "modal")}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Tariffs do not protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs don't protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs don’t protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs cannot protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs won’t protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs never protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs no longer protect workers.", "tariffs | not-protect | workers"),
        ("No tariff protects workers.", "tariff | not-protect | workers"),
        ("None of the tariffs protect workers.", "tariffs | not-protect | workers"),
        ("Not a single tariff protects workers.", "tariff | not-protect | workers"),
        ("Tariffs create no jobs.", "tariffs | not-create | jobs"),
        ("It causes firms to close or not hire workers.", "firms | not-hire | workers"),
        ("Employment reached an all-time high.", "employment | reach | all-time high"),
        ("No senator voted.", "senator | not-vote | -"),
        ("Neither tariffs nor quotas protect workers.", "quotas | not-protect | workers"),
        ("Neither tariffs nor quotas protect workers.", "tariffs | not-protect | workers"),
        ("Tariffs protect neither workers nor farmers.", "tariffs | not-protect | farmers"),
        ("Tariffs neither create jobs nor raise wages.", "tariffs | not-create | jobs"),
        ("Tariffs neither create jobs nor raise wages.", "tariffs | not-raise | wages"),
        ("Tariffs will not create jobs or raise wages.", "tariffs | not-raise | wages"),
        ("Tariffs do not create jobs but raise prices.", "tariffs | raise | prices"),
        ("Tariffs help corporations, not workers.", "tariffs | not-help | workers"),
        ("Tariffs not only raise prices but also destroy jobs.", "tariffs | raise | prices"),
        ("Tariffs not only raise prices but also destroy jobs.", "tariffs | destroy | jobs"),
        ("Not only do tariffs raise prices, they destroy jobs.", "tariffs | raise | prices"),
        ("Seniors are not able to buy medicine.", "seniors | not-buy | medicine"),
        ("Workers are protected by unions.", "unions | protect | workers"),
        ("Workers are not protected by tariffs.", "tariffs | not-protect | workers"),
        ("The government will phase out subsidies.", "government | phase out | subsidies"),
        ("Farmers rely on subsidies.", "farmers | rely | subsidies"),
        ("Republicans voted against the minimum wage.", "Republicans | vote against | minimum wage"),
        ("Republicans voted for the minimum wage.", "Republicans | vote for | minimum wage"),
        ("The budget hurts millions of seniors.", "budget | hurt | seniors"),
        ("Thousands of workers lost their pensions.", "workers | lose | pensions"),
        ("Iraq has weapons of mass destruction.", "Iraq | have | weapons of mass destruction"),
        ("We must punish the companies that pollute our rivers.", "companies | pollute | rivers"),
        ("We met the nurses, who treat veterans.", "nurses | treat | veterans"),
        ("Banks and insurers cheat farmers and pensioners.", "insurers | cheat | pensioners"),
        ("Congress voted to cut taxes.", "Congress | cut | taxes"),
        ("Iran continues to fund terrorists.", "Iran | fund | terrorists"),
        ("The plan provides seniors with drug coverage.", "plan | provide | drug coverage"),
        ("Not-for-profits run shelters.", "not-for-profits | run | shelters"),
        ("Children live in poverty.", "children | live in | poverty"),
        ("The government cut taxes without reducing spending.", "government | not-reduce | spending"),
        ("The plan creates zero jobs.", "plan | not-create | jobs"),
        ("A zero rate of VAT will apply to books.", "zero rate of VAT | apply to | books"),
        ("Hardly any banks lend to small firms.", "banks | not-lend to | small firms"),
        ("This bill does nothing to help seniors.", "bill | not-help | seniors"),
        ("Republicans cut $700 billion from Medicare.", "Republicans | cut from | Medicare"),
        ("The plan leaves children out of the programme.", "plan | leave out | children"),
        ("This budget leaves millions of children behind.", "budget | leave behind | children"),
        ("Workers leave the country out of fear.", "workers | leave | country"),
        ("Farmers would like lower taxes.", "farmers | want | lower taxes"),
        ("The government has no plans to raise taxes.", "government | not-have | plans to raise taxes"),
        ("Cutting taxes creates jobs.", "cutting taxes | create | jobs"),
    ],
)
def test_the_triple_says_what_the_sentence_says(read, text, wanted):
    found = find(read(text), wanted)
    assert found.stance in ("stated", "modal")
    assert found.negated == (" | not-" in wanted)


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Taxes kill jobs.", "stated"),
        ("I believe that taxes kill jobs.", "stated"),
        ("Everyone knows that taxes kill jobs.", "stated"),
        ("The fact is that taxes kill jobs.", "stated"),
        ("Nobody doubts that taxes kill jobs.", "stated"),
        ("No one can deny that taxes kill jobs.", "stated"),
        ("Taxes may kill jobs.", "modal"),
        ("Taxes may have killed jobs.", "modal"),
        ("Taxes would have killed jobs.", "conditional"),
        ("Taxes are going to kill jobs.", "modal"),
        ("They claim that taxes kill jobs.", "attributed"),
        ("My opponents say taxes kill jobs, but they are wrong.", "attributed"),
        ("Republicans would have us believe that taxes kill jobs.", "attributed"),
        ("We are told that taxes kill jobs.", "attributed"),
        ("Their argument is that taxes kill jobs.", "attributed"),
        ("According to the minister, taxes kill jobs.", "attributed"),
        ("Taxes kill jobs, they say.", "attributed"),
        ("His slogan was simple. “Vote for me. Taxes kill jobs.”", "attributed"),
        ("Do taxes kill jobs?", "questioned"),
        ("Does the minister agree that taxes kill jobs?", "questioned"),
        ("I wonder whether taxes kill jobs.", "questioned"),
        ("If taxes kill jobs, we should cut them.", "conditional"),
        ("Unless we act, taxes will kill jobs.", "conditional"),
        ("Provided that taxes kill jobs, we should cut them.", "conditional"),
        ("Suppose that taxes kill jobs.", "conditional"),
        ("Let us say that taxes kill jobs.", "conditional"),
        ("Let’s just say taxes kill jobs.", "conditional"),
        ("Let us say, for the sake of argument, that taxes kill jobs.", "conditional"),
        ("Let us assume that taxes kill jobs.", "conditional"),
        ("Let me say that taxes kill jobs.", "stated"),
        ("Let us say to the world that taxes kill jobs.", "stated"),
        ("Let’s say to the world that taxes kill jobs.", "stated"),
        ("Let’s tell the world that taxes kill jobs.", "stated"),
        ("I deny that taxes kill jobs.", "denied"),
        ("I do not believe that taxes kill jobs.", "denied"),
        ("It is not true that taxes kill jobs.", "denied"),
        ("It is a myth that taxes kill jobs.", "denied"),
        ("There is no evidence that taxes kill jobs.", "denied"),
        ("Not that taxes kill jobs.", "denied"),
        ("We don't know that taxes kill jobs.", "questioned"),
        ("They don't know that taxes kill jobs.", "stated"),
        ("Taxes failed to kill jobs.", "denied"),
        ("Taxes almost killed jobs.", "denied"),
        ("Perhaps taxes kill jobs.", "modal"),
        ("In theory, taxes kill jobs.", "attributed"),
        ("What we know is that taxes kill jobs.", "stated"),
        ("What they claim is that taxes kill jobs.", "attributed"),
        ("Either taxes kill jobs or the study misleads us.", "conditional"),
        ("How many jobs taxes have killed since May.", "questioned"),
    ],
)
def test_stance(read, text, stance):
    assert find(read(text), "taxes | kill | jobs").stance == stance


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("The government wants to cut taxes.", "desired"),
        ("The government should have cut taxes.", "desired"),
        ("We ask that the government cut taxes.", "desired"),
        ("The government went on to cut taxes.", "stated"),
        ("The government either raises wages or cuts taxes.", "conditional"),
        ("I urge the government to cut taxes.", "desired"),
        ("It is time for the government to cut taxes.", "desired"),
        ("Instead of cutting taxes, the government helps banks.", "denied"),
        ("The government has yet to cut taxes.", "denied"),
        ("The government refuses to cut taxes.", "denied"),
        ("The government has failed to raise wages and cut taxes.", "denied"),
        ("The government voted against cutting taxes.", "denied"),
        ("The government tried and failed to cut taxes.", "denied"),
        ("The government ruled out cutting taxes.", "denied"),
        ("The government keeps talking about cutting taxes.", "conditional"),
        ("The government is looking at cutting taxes.", "desired"),
        ("The government was supposed to cut taxes.", "desired"),
        ("The government is accused of cutting taxes.", "attributed"),
        ("The government succeeded in cutting taxes.", "stated"),
        ("The unions blame the government for cutting taxes.", "stated"),
        ("What progress the Government have made on cutting taxes.", "questioned"),
        ("Whether the Government plan to cut taxes.", "questioned"),
        ("The banks prevented the government from cutting taxes.", "denied"),
    ],
)
def test_stance_of_a_controlled_verb(read, text, stance):
    assert find(read(text), "government | cut | taxes").stance == stance


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("The President used force.", "The President used his forces.", False),
        ("The bill gives authority.", "The bill helps the authorities.", False),
        ("The storm caused damage.", "The court awarded damages.", False),
        ("The bill cuts a tax.", "The bill cuts taxes.", True),
    ],
)
def test_a_plural_is_its_singular_unless_it_means_something_else(read, first, second, same):
    [one], [other] = read(first), read(second)
    assert (one.patient.key == other.patient.key) == same


def test_a_rebuttal_is_the_speakers_own(read):
    found = read("My colleague claims that tax cuts create jobs, but tax cuts destroy jobs.")
    assert counted(found) == {"tax cuts | destroy | jobs"}


def test_an_owner_is_not_taken_for_what_they_own(read):
    assert "company | export | workers" not in counted(read("The workers whose jobs the company exported are angry."))


def test_what_is_passed_over_is_no_patient(read):
    assert counted(read("The bill protects polluters instead of children.")) == {"bill | protect | polluters"}


def test_what_must_not_be_allowed_is_a_wish(read):
    assert find(read("We cannot allow Iran to buy missiles."), "Iran | not-buy | missiles").stance == "desired"


@pytest.mark.parametrize(
    ("text", "restrictive"),
    [
        ("We must help the towns that lack nurses.", True),
        ("Towns lacking nurses need our help.", True),
        ("Towns lack nurses.", False),
        ("We must help these towns, which lack nurses.", False),
        ("There are eight towns that lack nurses.", False),
    ],
)
def test_a_clause_that_only_picks_something_out_is_marked(read, text, restrictive):
    assert find(read(text), "towns | lack | nurses").restrictive == restrictive


def test_the_title_of_a_bill_claims_nothing(read):
    assert not counted(read("We debate Bill 3, An Act respecting transparency of pay in employment."))


def test_a_stranded_preposition_stays_in_the_line(read):
    assert find(read("They cut the services that people rely on."), "people | rely | services").preposition == "on"


def test_no_negates_even_where_the_tree_hangs_it_on_a_modifier(tagger):
    [sentence] = tagger.tag("Families get no child tax credit.").sentences
    sentence.heads[2:5], sentence.deps[2:5] = [3, 5, 5], ["det", "compound", "compound"]
    assert counted(extract_statements([sentence])) == {"families | not-get | child tax credit"}


def test_an_acronym_is_not_the_word_that_it_spells(read):
    assert find(read("IDEA protects children."), "IDEA | protect | children").agent.key != "idea"


def test_modal_and_time(read):
    found = find(read("The province should build schools next year."), "province | build | schools")
    assert (found.modal, found.time_phrase) == ("should", "next year")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Saddam Hussein is a tyrant. He invaded Kuwait.", {"Saddam Hussein | invade | Kuwait"}),
        ("The farmers are angry. They need subsidies.", {"farmers | need | subsidies"}),
        ("This budget is cruel. It cuts pensions.", {"budget | cut | pensions"}),
        ("He invaded Kuwait.", set()),
        ("This amendment is bad. We worry about pollution if it kills children.", set()),
        ("This bill is good. The Treasury says it creates jobs.", set()),
        ("Tony Blair met Saddam Hussein. He invaded Kuwait.", {"Tony Blair | meet | Saddam Hussein"}),
        ("The bankers and the farmers are angry. They need subsidies.", set()),
        ("We cut taxes. You raised taxes. I oppose tariffs.", set()),
    ],
)
def test_pronouns_make_narratives_only_when_there_is_no_doubt(read, text, wanted):
    assert counted(read(text)) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Speaker, I yield back the balance of my time.",
        "The gentleman from Ohio has 5 minutes remaining.",
        "The gentlewoman offered an amendment.",
        "The committee reported the bill.",
        "The House suspended the rules and passed the bill.",
        "My right hon. Friend makes an important point.",
        "The hon. Lady raised the question.",
        "I beg to move, That the Bill be now read a Second time.",
        "The member opposite tabled a petition.",
        "The minister made a statement.",
        "The amendment strikes section 4.",
        "I thank the ranking member for his leadership.",
        "People do things.",
        "The department is developing an action plan.",
        "The department works with school boards.",
        "The Minister advised the committee.",
        "The Assembly approved the budget.",
        "Students go to school.",
        "Not all banks cheat customers.",
        "The budget passed the House.",
        "The committee studied the bill.",
        "Charities provide services.",
        "Teachers teach kindergarten.",
        "Contractors get contracts.",
        "The regulations take into account the views of farmers.",
        "Canadians want a government that listens.",
        "People are angry about the way the government is treating veterans.",
    ],
)
def test_procedure_courtesy_and_emptiness_are_kept_but_flagged(read, text):
    found = read(text)
    assert found
    assert all(statement.flag for statement in found)


@pytest.mark.parametrize(
    "text",
    [
        "Bonds yield returns.",
        "Iraq works with terrorists.",
        "Children do not go to school.",
        "Trucks move freight.",
        "Israel recognized Palestine.",
        "The bill cuts taxes.",
        "Congress passed tax cuts.",
        "The regime suspended elections.",
        "Workers have jobs.",
        "Regulation destroys businesses.",
        "The rule hurts farmers.",
        "Veterans oppose the bill.",
        "Families buy houses.",
        "The government has no plan.",
        "The Attorney General appointed a judge.",
        "Charities do not provide services.",
        "Farmers are losing their farms.",
        "Pensioners will lose their pensions.",
        "Employers employ illegal immigrants.",
    ],
)
def test_claims_in_the_words_of_procedure_are_not_flagged(read, text):
    assert len(counted(read(text))) == 1


@pytest.mark.parametrize(
    "text", ["Order, order.", "", "Le gouvernement a réduit les impôts des familles de la province."]
)
def test_nothing_to_find(read, text):
    assert read(text) == []


def test_any_tree_gives_statements_inside_their_sentence(tagger):
    """The tagger's trees can have cycles and several roots, so the rules must end, and hold, on any tree at all."""
    text = "If they claim that no banks and insurers want to cut the pensions of workers who vote, he will not deny it."
    rng = random.Random(7)
    seen = 0
    for _ in range(400):
        [sentence] = tagger.tag(text).sentences
        for word in rng.sample(range(len(sentence.words)), rng.randint(1, len(sentence.words))):
            sentence.heads[word] = rng.randrange(len(sentence.words))
            sentence.deps[word] = rng.choice([*sentence.deps, "conj", "xcomp", "acl:relcl"])
        for found in extract_statements([sentence]):
            for phrase in filter(None, (found.agent, found.patient)):
                assert 0 <= phrase.start_char < phrase.end_char <= len(text)
                seen += 1
    assert seen > 1000
