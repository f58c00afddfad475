"""Choose a verb's agent and patient among its roles, so that "agent verb patient" reads as the sentence does."""

from typing import NamedTuple

from analytics.narratives.negation import is_left_undone, modal_of
from analytics.narratives.phrases import AMOUNT, Phrase, is_money, phrases_in
from analytics.narratives.syntax import SUBJECTS, Tree, words
from analytics.tagger.sentence import Frame, Span

_CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4")
_PLACES = ("ARGM-GOL", "ARGM-DIR", "ARGM-LOC", "ARGM-COM")
_RELATIVES = words("who whom which that")
# These verbs mean the same with their preposition as without, so it stays out of `verb`. Any other joins the verb,
# since to vote for a bill is not to vote against it, nor is to fight for a cause to fight it.
_BOUND_PREPOSITIONS = words(
    """rely_on rely_upon depend_on depend_upon consist_of belong_to listen_to suffer_from benefit_from lead_to result_in
    believe_in comply_with invest_in contribute_to participate_in engage_in cooperate_with focus_on concentrate_on
    insist_on insist_upon adhere_to abide_by cope_with interfere_with interfere_in respond_to refer_to relate_to
    qualify_for apologize_for apologise_for prey_on prey_upon impact_on infringe_on infringe_upon consult_with
    wait_for hope_for succeed_in agree_with disagree_with object_to profit_from"""
)
_UNPLACED = words("go get continue range start begin end happen occur appear exist go_on go_out come come_up")
_OBJECT_PREPOSITIONS = words("for against from without in on under")
_CAUSING = words("allow enable permit require force urge encourage authorize direct compel")
_JUDGING = words(
    """blame accuse thank praise commend congratulate criticize criticise attack condemn punish reward applaud credit
    salute suspect convict fine prevent prohibit ban bar stop keep discourage deter chide mock berate lambast denounce
    slam rebuke reprimand fault scold castigate ridicule forgive penalize penalise sue arrest jail prosecute"""
)
_SUPPLYING = words("provide supply furnish")
_SAYING = words("say state note write tell report mention ask point_out put speak indicate announce explain declare")
# With a second complement, these make no sense of the first alone: to put jobs at risk is not to put jobs.
_TWO_OBJECTS = words(
    """put lift send place keep leave bring turn take get set hold throw liken compare regard view see treat describe
    call name designate define refer link tie subject expose accuse thrust drive push pull lead plunge"""
)
_WISHING = words("want need deserve demand expect like prefer")
_PAYING = {
    "invest": ("in", "into"),
    "spend": ("on",),
    "waste": ("on",),
    "put": ("into",),
    **dict.fromkeys(("give", "contribute", "allocate", "add"), ("to",)),
    **dict.fromkeys(("cut", "take", "borrow"), ("from", "out of")),
}


class Participants(NamedTuple):
    agents: list[Phrase]
    patients: list[Phrase]
    verb: str
    preposition: str | None
    is_partial: bool
    """The verb says more of its patient than a triple can hold: "makes America safer" is not "makes America"."""
    is_doubtful: bool
    """The roles and the dependency tree disagree on who does it or to whom."""


class _Role(NamedTuple):
    span: Span
    head: int
    preposition: str | None
    is_clause: bool


def _read(tree: Tree, span: Span, verb: int) -> _Role:
    head = tree.head_of(span)
    if tree.lower[head] in _RELATIVES and (noun := _antecedent(tree, verb)) is not None:
        return _Role(Span(span.label, 0, max(head, noun + 1)), noun, None, False)
    has_case = any(span.start <= case < head for case in tree.dependents(head, "case"))
    preposition = (
        tree.preposition(head) if has_case else tree.lower[span.start] if tree.deps[span.start] == "case" else None
    )
    is_gerund_subject = tree.tags[head] == "VBG" and head < verb and tree.deps[head].startswith(("csubj", "nsubj"))
    has_own_subject = any(span.start <= word < span.end for word in tree.dependents(head, "cop", "nsubj", "mark"))
    is_nominal = not tree.tags[head].startswith(("VB", "RB", "MD", "IN", "UH", "WRB", "RP", "TO"))
    is_quality = tree.tags[head].startswith("JJ") and tree.deps[head] in ("xcomp", "advcl", "ccomp", "advmod")
    return _Role(span, head, preposition, not is_gerund_subject and (has_own_subject or is_quality or not is_nominal))


def _antecedent(tree: Tree, verb: int) -> int | None:
    for clause in (verb, *tree.ancestors(verb)):
        if tree.deps[clause] == "acl:relcl":
            return tree.heads[clause]
        if tree.deps[clause] not in ("conj", "xcomp", "ccomp"):
            break
    return None


def _judged(tree: Tree, gerund: int) -> int | None:
    """In "they blame the banks for causing it", the banks do the causing."""
    governor = tree.heads[gerund]
    if tree.deps[gerund] != "advcl" or tree.lemmas[governor] not in _JUDGING:
        return None
    return tree.dependent(governor, "obj") if {"for", "of", "from", "on"} & set(tree.words_of(gerund, "mark")) else None


def _understood_subject(tree: Tree, verb: int) -> _Role | None:
    """For a verb whose roles lack its subject: "Congress voted to cut taxes"."""
    for clause in (verb, *tree.ancestors(verb)):
        controller = tree.subject(clause) if (judged := _judged(tree, clause)) is None else judged
        if controller is None and tree.deps[clause] == "xcomp":
            governor = tree.heads[clause]
            controller = None if tree.lemmas[governor] == "promise" else tree.dependent(governor, "obj", "iobj")
        if controller is not None:
            if tree.lower[controller] in _RELATIVES:
                controller = _antecedent(tree, clause)
            if controller is None or tree.is_clause(controller) or controller > verb:
                return None
            return _Role(Span("ARG0", 0, verb), controller, None, False)
        is_gerund = tree.deps[clause] == "advcl" and tree.tags[clause] == "VBG" and tree.words_of(clause, "mark")
        if tree.deps[clause] not in ("xcomp", "conj") and not (is_gerund and not tree.is_passive(tree.heads[clause])):
            break
    return None


def find_participants(tree: Tree, frame: Frame) -> Participants:
    verb = frame.predicate
    roles = [_read(tree, span, verb) for span in frame.roles if span.label in _CORE]
    for span in frame.roles:
        label = span.label.removeprefix("R-")
        if label != span.label and label in _CORE and all(role.span.label != label for role in roles):
            roles.append(_read(tree, span._replace(label=label), verb))
    by_label = {role.span.label: role for role in sorted(roles, key=lambda role: -abs(role.head - verb))}
    agent, patient = by_label.get("ARG0"), by_label.get("ARG1")
    is_passive = tree.is_passive(verb)
    if is_passive:
        if agent is None:
            agent = next((role for role in roles if tree.deps[role.head] == "obl:agent"), None)
        elif agent.preposition not in ("by", "from", "with", None):
            agent = None
        if patient and patient.preposition and (subject := _subject_role(roles, verb)) and subject is not agent:
            patient = subject  # "seniors were robbed of their savings" as "robbed seniors"
    else:
        agent, patient = _active(tree, frame, roles, agent, patient)

    if frame.verb in _SUPPLYING and (supplied := next((role for role in roles if role.preposition == "with"), None)):
        patient = supplied._replace(preposition=None)  # to provide seniors with care is to provide care
    destination = _destination(tree, frame, roles, patient) if agent else None
    patient = destination or patient
    name, preposition = _verb_name(tree, frame, patient), None
    is_complete = destination is not None or name.startswith("leave ")
    if patient and patient.preposition and not patient.is_clause:
        if f"{name} {patient.preposition}" in _BOUND_PREPOSITIONS:
            preposition = patient.preposition
        else:
            name = f"{name} {patient.preposition}"
    elif patient and patient.head < verb and f"{name} {tree.word(verb + 1)}" in _BOUND_PREPOSITIONS and not is_passive:
        preposition, is_complete = tree.word(verb + 1), True  # "the services that people rely on"
    complements = [role for role in roles if role is not agent and role is not patient and role.is_clause]
    if frame.verb not in _TWO_OBJECTS:  # to move jobs overseas is still to move jobs
        complements = [role for role in complements if tree.tags[role.head] != "RB"]
    is_partial = patient is not None and any(role.span.start >= patient.span.end > verb for role in complements)
    is_partial |= tree.dependent(verb, "xcomp") is not None and (is_passive or tree.dependent(verb, "obj") is not None)
    is_partial |= patient is not None and _needs_more(tree, frame, roles, patient)
    is_partial &= not is_complete
    # "Not all banks lend" says neither that banks lend nor that they do not.
    is_partial |= agent is not None and any(
        tree.lower[word] in ("all", "every") and tree.word(word - 1) == "not"
        for word in range(agent.span.start, agent.head + 1)
    )
    is_doubtful = bool(agent and patient) and not _tree_agrees(tree, verb, agent, patient, is_passive)
    return Participants(_phrases(tree, agent), _phrases(tree, patient), name, preposition, is_partial, is_doubtful)


def _verb_name(tree: Tree, frame: Frame, patient: _Role | None) -> str:
    verb = frame.predicate
    if frame.verb == "like" and modal_of(tree, verb) == "would":
        return "want"
    if frame.verb == "leave" and patient and not patient.preposition:  # "leaves children behind"
        for word in range(verb + 1, min(max(verb + 1, patient.span.end) + 1, len(tree.lower))):
            stands_alone = tree.deps[word] != "case" and tree.heads[word] in (verb, patient.head)
            # "Out of the plan", but not "out of fear".
            is_left_out = tree.lower[word : word + 2] == ["out", "of"] and tree.tags[word + 2 : word + 3] != ["NN"]
            if tree.lower[word] in ("behind", "out") and (stands_alone or is_left_out):
                return f"leave {tree.lower[word]}"
    return frame.verb


def _destination(tree: Tree, frame: Frame, roles: list[_Role], patient: _Role | None) -> _Role | None:
    """A triple has no sums, so "invested £2 billion in schools" is "invest in schools"."""
    if patient is None or patient.preposition or not patient.head > frame.predicate or frame.verb not in _PAYING:
        return None
    if [phrase.kind for phrase in _phrases(tree, patient)] != [AMOUNT] or not is_money(tree, patient.span):
        return None
    later = (role for role in roles if role.span.start == patient.span.end and not role.is_clause)
    return next((role for role in later if role.preposition in _PAYING[frame.verb]), None)


def _needs_more(tree: Tree, frame: Frame, roles: list[_Role], patient: _Role) -> bool:
    verb = frame.predicate
    if patient.preposition:  # only a preposition that belongs to the verb brings its patient: not "said in his address"
        between = range(verb + 1, patient.span.start)
        is_adjacent = patient.span.start > verb and all(tree.tags[word] in ("RB", "RP") for word in between)
        goes_on = any(role.span.start >= patient.span.end and role.preposition in ("to", "into") for role in roles)
        # "Rose by a third", "rose for sure" and "go to bed hungry" say how much or how.
        is_extent = patient.preposition == "by" and frame.verb not in ("stand", "abide", "live", "play")
        is_manner = tree.tags[patient.head].startswith("JJ") or (
            patient.span.end in tree.children[verb] and tree.tags[patient.span.end] == "JJ"
        )
        if (
            goes_on
            or is_extent
            or is_manner
            or patient.preposition in ("between", "among")
            or (patient.span.label in _PLACES and frame.verb in _UNPLACED)
        ):
            return True
        return not is_adjacent or (frame.verb in _SAYING and patient.preposition in ("in", "at", "on", "to", "during"))
    if frame.verb == "declare" and tree.word(patient.span.end) == "over":
        return True
    if tree.word(verb + 1) == "into" and patient.span.start > verb:  # "takes into account their views"
        return True
    if frame.verb in _WISHING and _is_specified_by_clause(tree, patient.head, verb):
        return True
    if frame.verb in ("treat", "handle") and _has_manner(tree, frame):
        return True
    if frame.verb in _CAUSING and any(later > verb and tree.word(later - 1) == "to" for later in tree.frames):
        return True
    if frame.verb in _TWO_OBJECTS:
        return any(role.span.start >= patient.span.end > verb and role.preposition for role in roles) or any(
            span.label in ("ARGM-PRD", "ARGM-LOC", "ARGM-DIR") and span.start >= patient.span.end
            for span in frame.roles
        )
    # A stranded preposition: "the towns that they come from".
    return (
        patient.head < verb
        and tree.tags[min(verb + 1, len(tree.tags) - 1)] == "IN"
        and tree.heads[verb + 1] in (verb, patient.head)
    )


def _is_specified_by_clause(tree: Tree, noun: int, verb: int) -> bool:
    """To want "a government that listens" is not to want a government."""
    clause = tree.dependent(noun, "acl:relcl")
    return (
        noun > verb and clause is not None and "," not in tree.lower[noun:clause] and "a" in tree.words_of(noun, "det")
    )


def _has_manner(tree: Tree, frame: Frame) -> bool:
    """The point of "the way that they treat veterans" is the way."""
    is_way = tree.lemmas[tree.heads[frame.predicate]] in ("way", "manner", "how")
    return is_way or any(span.label.endswith("MNR") for span in frame.roles)


def _tree_agrees(tree: Tree, verb: int, agent: _Role | None, patient: _Role | None, is_passive: bool) -> bool:
    assert agent and patient
    antecedent = _antecedent(tree, verb)
    if antecedent in (agent.head, patient.head) and "whose" in tree.lower[antecedent:verb]:
        return False  # "the workers whose jobs they exported"
    subjects = _possible_subjects(tree, verb)
    partners = [verb, *tree.dependents(verb, "conj"), *([tree.heads[verb]] if tree.deps[verb] == "conj" else [])]
    if is_passive:
        return tree.heads[agent.head] in partners and patient.head in subjects
    is_object = tree.heads[patient.head] in partners and not tree.deps[patient.head].startswith("nsubj")
    is_relative = patient.head == antecedent and tree.dependent(verb, "obj") in (None, *_relatives(tree, verb))
    # The tree loses some subjects altogether, such as "the Attorney General", and then has no opinion.
    is_subject = agent.head in subjects or (tree.deps[verb] == "root" and not subjects and agent.span.end <= verb)
    return is_subject and agent.head != patient.head and (is_object or is_relative)


def _relatives(tree: Tree, verb: int) -> list[int]:
    return [child for child in tree.children[verb] if tree.lower[child] in _RELATIVES]


def _possible_subjects(tree: Tree, verb: int) -> set[int]:
    """The verb's own subject or, where it has none, those of the clauses that it could take one from."""
    found: set[int] = set()
    for clause in (verb, *tree.ancestors(verb)):
        relation, governor = tree.deps[clause], tree.heads[clause]
        subjects = [word for word in tree.dependents(clause, *SUBJECTS) if tree.lower[word] not in _RELATIVES]
        if subjects:
            return found.union(subjects)
        if (judged := _judged(tree, clause)) is not None:
            return found | {judged}
        if is_left_undone(tree, clause):
            continue
        if tree.is_relative(clause):
            return found | {governor}
        if relation == "xcomp":
            found.update(tree.dependents(governor, "obj", "iobj"))
        elif relation == "acl":  # "Iraq's attempts to buy uranium"
            found.update(tree.dependents(governor, "nmod:poss", "nmod"))
        elif relation == "advcl" and tree.dependent(clause, "mark") is None and tree.is_passive(governor):
            break  # a dangling participle: "the floor was changed, using two contractors"
        elif relation not in ("conj", "advcl", "obj"):
            break
    return found


def _subject_role(roles: list[_Role], verb: int) -> _Role | None:
    before = [role for role in roles if role.head < verb and not role.preposition and not role.is_clause]
    return max(before, key=lambda role: role.head, default=None)


def _active(
    tree: Tree, frame: Frame, roles: list[_Role], agent: _Role | None, patient: _Role | None
) -> tuple[_Role | None, _Role | None]:
    """PropBank numbers some subjects ARG1 or ARG2 ("the cuts cost jobs"), so word order has the last say."""
    verb = frame.predicate
    subject = agent if agent and not agent.preposition else None
    if subject is None:
        subject = _subject_role(roles, verb)
        is_object = subject is not None and tree.deps[verb] in ("acl", "acl:relcl") and subject.head == tree.heads[verb]
        if is_object and (tree.tags[verb] == "VB" or tree.dependent(verb, "obj") is None) and tree.tags[verb] != "VBG":
            subject = None if tree.lower[verb - 1] not in _RELATIVES else subject  # "bills to pay"
        if subject is None:
            subject = _understood_subject(tree, verb)
    others = [role for role in roles if role is not subject and (subject is None or role.head != subject.head)]
    direct = [role for role in others if not role.preposition and tree.deps[role.head] == "obj" and not role.is_clause]
    if patient in others and patient and not (patient.preposition and direct):
        return subject, patient
    candidates = direct or [role for role in others if role.head > verb]
    if not candidates and tree.dependent(verb, "obj", "ccomp", "xcomp") is None:
        places = [_read(tree, span, verb) for span in frame.roles if span.label in _PLACES and span.start > verb]
        obliques = [
            _read(tree, span, verb)
            for span in frame.roles
            if span.start == verb + 1 and span.label in ("ARGM-PRP", "ARGM-ADV", "ARGM-CAU", "ARGM-MNR")
        ]
        candidates = [role for role in places if role.preposition and not role.is_clause]
        candidates += [role for role in obliques if role.preposition in _OBJECT_PREPOSITIONS]
    if candidates:
        return subject, min(candidates, key=lambda role: role.span.start)
    # In "prices rose", the subject undergoes the verb.
    return (None, subject) if subject is patient else (subject, None)


def _phrases(tree: Tree, role: _Role | None) -> list[Phrase]:
    return [] if role is None or role.is_clause else phrases_in(tree, role.head, role.span)
