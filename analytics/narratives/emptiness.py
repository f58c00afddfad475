"""Statements that fit almost any subject, and so say nothing: "people do things", "minister makes statement"."""

import re

from analytics.narratives.phrases import AMOUNT, Phrase
from analytics.narratives.syntax import words

# Empty with any verb, unless a modifier gives them content: "issue", but not "housing issue".
_EMPTY_NOUNS = words(
    """thing something anything everything nothing someone somebody anyone anybody everyone everybody nobody none one
    other lot bit kind sort type way point fact issue matter question part place sense stuff much many more most less
    least some all few several both each either same rest example case reason idea number amount side end course look
    step difference role effort attempt opportunity chance time moment year day week month hour situation thought word
    name answer detail aspect area approach process result purpose goal objective need ability good best better enough
    little following view position comment note attention experience history story list level factor basis effect
    impact action decision choice change progress work problem concern challenge responsibility information advantage
    use form direction message signal line mind hand eye head heart today tomorrow difficulty trouble potential
    pound importance table chart average category circumstance activity item element feature figure percent half million
    billion thousand hundred majority variety range portion total extent say regard access willingness intention
    desire term period event"""
)
_EMPTY_ADJECTIVES = words(
    """good bad big long right wrong new different best better own hard strong little small large full next last
    positive difficult tough easy special unique similar common public general clear appropriate proper reasonable
    relevant long term active leading central profound lasting personal close ample annual updated top"""
)
# Talk and paperwork. To cut a programme is news; to have one, or to make an announcement, is not.
_PROCESS_NOUNS = words(
    """statement reference commitment announcement discussion conversation meeting letter recommendation request
    assessment analysis review research study initiative plan program programme policy system option contribution
    assurance response promise presentation application consultation update report proposal strategy suggestion
    argument observation remark speech inquiry enquiry representation communication correspondence briefing call visit
    arrangement provision measure framework project stride improvement adjustment appointment determination finding
    distinction assumption offer clarity clarification certainty guidance advice evidence data indication input feedback
    mechanism procedure tool authority flexibility discretion mandate capacity relationship interest record deal job
    trip tour agreement scheme basis concession estimate credit testimony hearing investment appropriation language
    survey evaluation methodology partnership vision priority stat statistic frame timeline description campaign
    success protocol contact lead overview consideration"""
)
_LIGHT_VERBS = words(
    """have do make take give undertake provide receive announce bring bring_forward put put_forward put_out put_in
    set_out work_on hold send issue present offer conduct complete get write publish release support deserve show
    reach sign set_up introduce listen carry_out come_up_with contain include go_through develop prepare use see
    come_with come_forward_with explore express set determine put_together launch lay_out"""
)
_VAGUE_AGENTS = words(
    """people person folk individual man woman guy professional government department minister premier bill legislation
    program programme measure provision amendment act resolution project initiative group organization organisation
    country"""
)
_OFFICES = words("government department minister premier bill legislation amendment")
_OFFICIALS = _OFFICES | words("ministry staff official officer consultant board corporation agency secretary")
_ROUTINE_VERBS = words("have work_on seek undertake hold receive")
_VAGUE_GOODS = words(
    """service support help assistance funding fund money dollar resource benefit grant care payment community country
    region department government people individual person staff constituent national unit protection relief increase
    incentive table rule program programme project"""
)
_VAGUE_VERBS = _LIGHT_VERBS | words(
    """deliver access utilize utilise need live_in work_with work_in come_to go_to go_into come_from come_into follow
    serve fund affect"""
)
_ANY_PLACE = words("home house area office province territory state city town riding district constituency")
_HAD_BY_ANYONE = words("people member constituent friend child son daughter grandchild brother sister law")
# Every body provides or gets some of these.
_SERVICES = words("service program programme programming support assistance help benefit")
_SUPPLYING = words("provide deliver offer give run have get receive access use")
# They report that something was talked of, or what it consists of, and claim nothing about it.
_SILENT_VERBS = words(
    """say mention talk_about talk_to talk_with speak_of speak_about speak_to speak_with refer refer_to outline
    describe discuss allude_to touch_on indicate state ask ask_about look_at think_about hear hear_from meet_with
    surround reference inform estimate consider identify assess examine review evaluate note realize realise
    understand know concern relate pertain_to involve include regard entitle happen_in occur_in exist_in deal_with
    tell"""
)
_IDIOMS = words(
    """do_job do_business take_care take_office take_board take_lead take_toll take_initiative take_advantage pay_price
    give_rise go_way pave_way live_life lead_life play_role play_part make_difference make_contribution step_up_to_plate
    come_to_table come_into_force remain_in_force thumb_nose turn_back turn_eye open_door close_door set_stage
    send_message send_signal bear_fruit take_step take_action take_approach make_decision make_effort make_progress
    make_point make_case make_statement have_opportunity have_impact have_effect make_way find_way strike_balance
    have_family near_completion touch_life lay_foundation take_account take_notice clear_air count_cost
    cry_wolf beat_path perform_function perform_duty perform_task carry_out_duty carry_out_function fulfil_role
    fulfill_role go_about_life go_about_business want_assurance seek_assurance see_light hit_road hit_nail hit_ground
    miss_mark miss_boat move_goalpost drop_ball pass_buck kick_can draw_line raise_bar get_grip get_ball bite_bullet
    come_home come_to_roost come_to_mind speak_volume break_ground turn_corner lose_sight shed_light
    roll_up_sleeve take_cake take_biscuit wear_hat do_homework do_duty do_diligence make_choice go_to_length"""
)
# Nobody disputes these, though their negations are claims.
_TRUISMS = words(
    """student_go_to_school child_go_to_school kid_go_to_school student_attend_school child_attend_school
    people_go_to_work farmer_sell_product student_attend_college student_attend_university employer_have_employee"""
)
_DOER = re.compile(r"(\w{4,})[eo]r")


def _is_bare(phrase: Phrase, nouns: frozenset[str]) -> bool:
    *modifiers, last = phrase.key.split()
    if phrase.kind is not None or last not in nouns:
        return False
    return all(word in _EMPTY_ADJECTIVES or word in nouns or word in ("action", "time") for word in modifiers)


def _is_official(phrase: Phrase) -> bool:
    return phrase.key.partition(" of ")[0].rpartition(" ")[2] in _OFFICIALS


def _is_by_definition(agent: Phrase, verb: str, patient: Phrase) -> bool:
    """ "Contractors get contracts" and "teachers teach kindergarten", but not "farmers lose their farms"."""
    doer = _DOER.fullmatch(agent.key)
    if not doer or agent.kind or patient.kind:
        return False
    return (doer[1] == patient.key and verb in _LIGHT_VERBS) or (doer[1] == verb and " " not in patient.key)


def is_empty(agent: Phrase, verb: str, patient: Phrase, negated: bool) -> bool:
    if AMOUNT in (agent.kind, patient.kind) or _is_bare(agent, _EMPTY_NOUNS) or verb in _SILENT_VERBS:
        return True
    if agent.key == patient.key and (" " in verb or verb in _LIGHT_VERBS):  # "rates are dropping at a great rate"
        return True
    # "The bill creates jobs" and "workers have jobs" are claims; "the minister does a good job" is the idiom.
    if f"{verb} {patient.key.split()[-1]}" in _IDIOMS or _is_bare(patient, _EMPTY_NOUNS):
        return True
    if negated:  # "the government has no plan"
        return False
    if f"{agent.key} {verb} {patient.key}" in _TRUISMS:
        return True
    # Officials always work with somebody; it is news when "Iraq works with terrorists".
    if verb in ("work with", "consult", "partner with", "collaborate with") and (
        agent.kind == "ORG" or _is_official(agent)
    ):
        return True
    if verb in ("live in", "live at", "reside in", "come to", "come into") and patient.key in _ANY_PLACE:
        return True
    if verb in _LIGHT_VERBS and _is_bare(patient, _PROCESS_NOUNS) and patient.noun != "job":
        return True
    if agent.key in _OFFICES and verb in _ROUTINE_VERBS and patient.noun in _PROCESS_NOUNS and patient.kind is None:
        return True  # however the plan is described, to have one is not to do anything
    is_vague_agent = agent.key in _VAGUE_AGENTS or agent.key in _PROCESS_NOUNS
    if verb in ("live in", "come from", "work in", "practice in", "practise in", "operate in") and (
        patient.kind in ("GPE", "LOC") or patient.key in _VAGUE_GOODS
    ):
        return is_vague_agent or patient.kind is None
    if verb in _SUPPLYING and _is_bare(patient, _SERVICES):
        return True
    if _is_by_definition(agent, verb, patient):
        return True
    if verb == "have" and patient.key in _HAD_BY_ANYONE:
        return True
    return is_vague_agent and verb in _VAGUE_VERBS and _is_bare(patient, _VAGUE_GOODS)
