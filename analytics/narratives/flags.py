"""Tell a claim about the world from procedure and courtesy.

No word is banned by itself: a member yields time and bonds yield returns. A statement is flagged for its combination.
"""

import re

from analytics.narratives.emptiness import is_empty
from analytics.narratives.participants import Participants
from analytics.narratives.phrases import PRONOUN, Phrase
from analytics.narratives.syntax import words

# People who are named only by their place in the chamber, so that the phrase means someone else each time.
_ADDRESSED = words(
    """gentleman gentlewoman gentlelady gentlemen colleague friend lady speaker chairman chairwoman chairperson chair
    clerk proponent opponent sponsor cosponsor manager designee"""
)
_ADDRESS_WORDS = words(
    """good my right rt hon honourable honorable learned gallant noble ranking minority majority opposite regular
    deputy madam mr mrs ms acting committee subcommittee full house senate fellow former shadow new back bench"""
)
_MEMBERS = words("member senator representative congressman congresswoman mp mla mpp")
_CHAMBERS = words(
    """house senate committee subcommittee chamber assembly legislature body conferee conference lords commons
    congress parliament"""
)
_PAPERS = words(
    """bill legislation amendment resolution motion rule measure substitute provision section clause title report act
    language petition order paragraph subsection version proposal package instrument regulation statute text"""
)
_PAPER = re.compile(
    rf"(?:(?:joint|concurrent|conference|new|lords|senate|house|committee|manager|draft|government) )*"
    rf"(?:{'|'.join(sorted(_PAPERS))})"
    r"(?: (?:c )?[\d(].*)?|(?:hr|h res|h con res|hj res|h j res|s) \d+"
)
_BUSINESS = _PAPERS | words(
    """time minute second hour balance floor point consent objection request vote quorum question debate consideration
    reading hearing remark statement record day recess adjournment business agenda item table document testimony
    session sitting meeting markup yea nay aye division reservation jurisdiction supplementary answer inquiry matter
    rules way chair witness speech comment proceeding gallery law"""
)
_PROCEDURAL_VERBS = words(
    """yield yield_back yield_to reserve recognize recognise move second table adjourn rise suspend withdraw waive
    revise extend insert submit offer introduce reintroduce cosponsor co-sponsor sponsor report report_out read
    call_up take_up consider debate discuss pass enact propose adopt approve amend strike strike_out postpone order
    request demand ask put raise control claim consume use present refer file mark_up agree agree_to concur concur_in
    recommit reconsider hold conduct schedule convene resume proceed proceed_to entertain sustain overrule object
    bring bring_up bring_forward give_way give make answer support oppose vote vote_for vote_on vote_against accept
    reject defeat sign receive send draft craft write review enter print complete continue close open have provide
    allow debate_on work_on speak_on speak_to speak_in contain include add study examine
    scrutinize scrutinise"""
)
# What a text does as a text.
_DRAFTING = words(
    """contain include amend strike add insert waive make_in_order incorporate clarify reflect represent pass read say
    express stand_in recognize recognise honor commend congratulate designate name"""
)
_COURTESIES = words(
    """thank congratulate commend applaud welcome salute compliment appreciate acknowledge praise join join_with honor
    honour recognize recognise greet"""
)
_TRIBUTES = words(
    "prayer thought heart tribute condolence sympathy gratitude appreciation thanks congratulation wish applause"
)
# Terms that mean nothing outside the chamber's own business.
_TERM_OF_PROCEDURE = re.compile(
    r"\b(?:point of order|committee of (?:the )?whole|committee on rules?|rules? committee|rules? of (?:the )?house"
    r"|standing order|order paper|(?:open|closed|structured) rule|unanimous consent|previous question|pro forma"
    r"|(?:first|second|third) reading|chair(?:man)? of (?:sub)?committee|legislative (?:day|business)|special order"
    r"|motion to recommit|oral question|capitol grounds?|budget authority|budgetary aggregate|suballocation"
    r"|budget act)\b"
)
# Procedure, whoever does it.
_MOVES = words(
    """ask_question answer_question put_question table_question raise_question pose_question offer_amendment
    table_amendment move_amendment withdraw_amendment score_amendment offer_motion table_motion move_motion table_report
    table_document table_plan pass_reading receive_reading receive_assent resume_seat take_seat
    yield_time reserve_time control_time waive_point raise_point meet_for_business make_appropriation cast_vote
    come_to_floor reach_floor take_floor go_on_record work_will provide_for_consideration accompany_resolution
    accompany_bill support_ideal support_goal authorize_appropriation
    authorize_printing recommend_amendment receive_vote"""
)
_DONE_TO_CHAMBERS = words("advise enlighten assure update brief address notify report_to pass come_to come_before")
_SUPPLY = words("budget expenditure estimate appropriation fund funding money")
_BENCHES = words("government administration opposition majority minority")
_PARTS_OF_TEXTS = words("clause subsection paragraph passage schedule")
_COPULAS = words("become remain seem appear look sound feel stay")


def _is_addressed(phrase: Phrase) -> bool:
    """ "The gentleman from Ohio", "my right hon. Friend", "the Member", but not "the chairman of Enron"."""
    first, _, _ = phrase.key.lower().partition(" of ")
    *modifiers, last = first.split()
    if last in _ADDRESSED or phrase.key in ("member", "ranking member", "member opposite"):
        is_office = " of " in phrase.key and phrase.key.split()[-1] not in _CHAMBERS and last.startswith("chair")
        return not is_office and all(word in _ADDRESS_WORDS for word in modifiers)
    return last in _MEMBERS and bool(modifiers) and all(word in _ADDRESS_WORDS for word in modifiers)


def _is_chamber(phrase: Phrase) -> bool:
    key = phrase.key.lower()
    return (phrase.noun in _CHAMBERS and key != "white house" and (phrase.noun != "house" or phrase.form != key)) or (
        phrase.noun.removesuffix("s") in _MEMBERS and (" " not in key or key.endswith(("congress", "house")))
    )


def _is_paper(phrase: Phrase) -> bool:
    return _PAPER.fullmatch(phrase.key) is not None


def _procedure_or_courtesy(agent: Phrase | None, verb: str, patient: Phrase | None) -> str | None:
    is_speaker = agent is None or agent.key in ("i", "we", "you")
    in_chamber = agent is not None and (_is_addressed(agent) or _is_chamber(agent))
    if (
        patient
        and (is_speaker or in_chamber or (agent and _is_paper(agent) and patient.noun in _TRIBUTES))
        and (verb in _COURTESIES or patient.noun in _TRIBUTES)
    ):
        return "courtesy"
    if any(phrase and (_is_addressed(phrase) or _TERM_OF_PROCEDURE.search(phrase.key)) for phrase in (agent, patient)):
        return "procedure"
    if agent and agent.noun in _PARTS_OF_TEXTS:
        return "procedure"
    if patient is None:
        return (
            "procedure" if (is_speaker or in_chamber) and verb in ("yield", "yield back", "rise", "adjourn") else None
        )
    if agent and agent.key in _TRIBUTES and verb.startswith(("go", "remain")):  # "our prayers go to the families"
        return "courtesy"
    if f"{verb} {patient.noun}" in _MOVES or (verb in _DONE_TO_CHAMBERS and _is_chamber(patient)):
        return "procedure"
    if in_chamber and verb in ("approve", "pass", "appropriate") and patient.key in _SUPPLY:
        return "procedure"
    is_business = patient.noun in _BUSINESS and (patient.kind != "LAW" or _is_paper(patient))
    is_business = is_business and patient.form != "businesses"
    # From outside the legislature, to support a bill is a claim about the world.
    takes_a_side = verb in ("support", "oppose") and agent is not None and agent.key not in _BENCHES
    if (
        is_business
        and verb in _PROCEDURAL_VERBS
        and (is_speaker or in_chamber or (_is_paper(patient) and not takes_a_side))
    ):
        return "procedure"
    if agent and _is_paper(agent):
        acts_on_business = _is_paper(patient) or _is_chamber(patient) or (is_business and verb in _PROCEDURAL_VERBS)
        if (
            verb in _DRAFTING
            or acts_on_business
            or (agent.form == "rule" and verb.startswith(("provide", "make", "allow")))
        ):
            return "procedure"
    return None


def flag_of(agent: Phrase | None, patient: Phrase | None, found: Participants, negated: bool) -> str | None:
    """Why the statement makes no narrative, or None if it can."""
    verb = found.verb
    if flag := _procedure_or_courtesy(agent, verb, patient):
        return flag
    if agent is None or patient is None or found.is_partial or verb in _COPULAS:
        return "incomplete"
    if PRONOUN in (agent.kind, patient.kind):
        return "pronoun"
    if is_empty(agent, verb, patient, negated):
        return "empty"
    return "doubtful" if found.is_doubtful else None
