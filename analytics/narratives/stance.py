"""How the speaker holds a clause, found by following it up to the main clause."""

from typing import NamedTuple

from analytics.narratives import stance_words as lexicon
from analytics.narratives.negation import is_left_undone, is_negated, modal_of
from analytics.narratives.phrases import is_negative
from analytics.narratives.syntax import SUBJECTS, Tree, words

# Where two apply, the later one wins.
_STRENGTH = {
    stance: rank
    for rank, stance in enumerate(("stated", "modal", "desired", "attributed", "conditional", "questioned", "denied"))
}
_SPEAKER = words("i we me us my our")
_THIRD_PERSON = words("he she it")
_QUESTION_WORDS = words("what who whom which why how when where")
_ASKING = words("ask wonder question inquire enquire determine decide examine investigate unclear")
_DEFINITE = words("the this these those that")
_FORGOING = words("instead_of rather_than far_from short_of")
_CONDITIONS = ("provided that", "providing that", "assuming that", "long as", "condition that", "the event that")
# Before a gerund, these make it what the governor is about: to talk about building homes is not to build them.
_OBJECT_MARKS = words("about of on upon to toward towards into over at from in")
_BY_DEGREES = words(
    "double triple treble quadruple halve equal match reach complete finish eliminate eradicate exhaust"
)
_WANTED = words("need want seek deserve demand require propose favor favour")
_DECLARING = words("to loud loudly clearly plainly together again with once no yes")
# With "have", these say that it did not happen.
_UNREAL = {"would": "conditional", "could": "conditional", "should": "desired"}


class Holding(NamedTuple):
    stance: str = "stated"
    negated: bool = False
    modal: str | None = None

    def within(self, stance: str) -> Holding:
        return self._replace(stance=stance) if _STRENGTH[stance] > _STRENGTH[self.stance] else self


class Stances:
    """The holding of each clause in one sentence."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._known: dict[int, Holding] = {}
        self._opens_with_condition = " ".join(tree.lower[:2]) in _CONDITIONS
        self._is_question = "?" in tree.sentence.text[-4:]

    def of(self, clause: int) -> Holding:
        if clause not in self._known:
            self._known[clause] = Holding()  # what a cycle in the tree finds
            self._known[clause] = self._find(clause)
        return self._known[clause]

    def _find(self, clause: int) -> Holding:
        tree = self._tree
        modal = modal_of(tree, clause)
        own = Holding("modal" if modal else "stated", is_negated(tree, clause), modal)
        if self._is_tabled_question(clause) or (self._is_question and self._is_inverted(clause)):
            return own.within("questioned")
        if tree.lower[:2] == ["not", "that"] and tree.heads[1] == clause:
            return Holding("denied", is_negated(tree, clause) and tree.heads[0] != clause, modal)
        if is_left_undone(tree, clause):
            doing = self.of(clause - 3)
            return doing._replace(negated=not doing.negated)
        if modal in _UNREAL and "have" in (tree.lemmas[aux] for aux in tree.dependents(clause, "aux")):
            own = own.within(_UNREAL[modal])
        if self._is_condition(clause) and tree.deps[clause] not in ("ccomp", "csubj"):
            return own.within("conditional")
        for child in tree.children[clause]:
            if tree.deps[child] == "advcl" and self._limits_main_clause(child):
                own = own.within("conditional")
            elif self._is_hearsay(child):
                own = own.within("attributed")
            elif tree.lower[child] == "hopefully":
                own = own.within("desired")
            elif tree.lower[child] in ("perhaps", "maybe", "possibly", "probably"):
                own = own._replace(modal=own.modal or "may").within("modal")
            elif tree.lower[child] in ("almost", "nearly") and tree.lemmas[clause] not in _BY_DEGREES:
                own = own.within("denied") if child == clause - 1 and tree.is_verb(clause) else own
        if self._is_alternative(clause):
            own = own.within("conditional")
        if (outer := tree.dependent(clause, "nsubj:outer", "csubj:outer")) is not None:  # "their claim is that"
            # In "what they say is that", the saying governs.
            cleft = tree.dependent(outer, "acl:relcl") if tree.lower[outer] == "what" else None
            own = self._governed(clause, outer if cleft is None else cleft, own, Holding())
        if tree.tags[clause] == "VBG" and (
            f"{tree.word(clause - 2)} {tree.word(clause - 1)}" in _FORGOING or "against" in self._marks(clause)
        ):
            return own.within("denied")
        relation, governor = tree.deps[clause], tree.heads[clause]
        if governor == clause or relation in ("root", "parataxis"):
            return self._main_clause(clause, own)
        if relation == "conj":
            return self._conjunct(clause, governor, own)
        if relation in ("acl:relcl", "advcl:relcl"):
            return self._relative(clause, governor, own)
        if relation == "advcl":
            return self._adverbial(clause, governor, own)
        if relation in ("ccomp", "xcomp", "acl") or relation.startswith("csubj"):
            return self._complement(clause, governor, own)
        return own.within(self._scope(governor))

    def _scope(self, word: int) -> str:
        """The stance that a clause takes from merely standing inside another."""
        tree = self._tree
        clause = next((above for above in (word, *tree.ancestors(word)) if tree.is_clause(above)), None)
        stance = self.of(clause).stance if clause is not None else "questioned" if self._is_question else "stated"
        return "stated" if stance == "modal" else stance

    def _marks(self, clause: int) -> list[str]:
        tree = self._tree
        marks = tree.dependents(clause, "mark")
        return [tree.lower[word] for mark in marks for word in (mark, *tree.dependents(mark, "fixed"))]

    def _is_inverted(self, clause: int) -> bool:
        if self._tree.dependent(clause, "nsubj:outer", "csubj:outer") is not None:
            return False  # "what matters is that they vote"
        subject = self._tree.dependent(clause, *SUBJECTS)
        auxiliary = self._tree.dependent(clause, "aux", "aux:pass", "cop")
        return subject is not None and auxiliary is not None and auxiliary < subject

    def _is_tabled_question(self, clause: int) -> bool:
        """Westminster prints "What steps the Government are taking.", without a question mark."""
        tree = self._tree
        if tree.deps[clause] != "root" or not tree.is_verb(clause):
            return False
        if tree.lower[0] in ("whether", "if"):
            return tree.heads[0] == clause
        if tree.lower[0] not in ("what", "which", "how") or tree.dependent(0, "acl:relcl") is not None:
            return False
        asked = (0, *tree.ancestors(0))
        return not any(tree.deps[word].endswith("outer") or (word != clause and tree.is_clause(word)) for word in asked)

    def _is_alternative(self, clause: int) -> bool:
        """Either half of "they either cut jobs or raise prices"."""
        tree = self._tree
        halves = (clause, tree.heads[clause]) if tree.deps[clause] == "conj" else (clause,)
        if not any(tree.lower[child] == "either" for half in halves for child in tree.children[half]):
            return False
        return any("or" in tree.words_of(other, "cc") for half in halves for other in tree.dependents(half, "conj"))

    def _is_condition(self, clause: int) -> bool:
        tree = self._tree
        if not lexicon.CONDITIONAL_MARKS.isdisjoint(marks := self._marks(clause)):
            return True
        if self._opens_with_condition:
            return True
        if (subject := tree.dependent(clause, *SUBJECTS)) is not None:
            start = min(subject, *tree.children[subject], clause)
            if " ".join(tree.lower[max(0, start - 3) : start]).endswith(_CONDITIONS):
                return True
        if tree.deps[clause] != "advcl":
            return False
        return "long" in marks or "case" in marks or "though" in marks[1:2] or self._is_inverted(clause)

    def _limits_main_clause(self, clause: int) -> bool:
        """What follows from a condition is no more asserted than the condition. "Even if" and "if I may" set none."""
        tree = self._tree
        if not self._is_condition(clause) or {"whether", "until", "till"} & set(self._marks(clause)):
            return False
        return "even" not in tree.words_of(clause, "advmod") and tree.tags[clause] != "MD"

    def _is_hearsay(self, word: int) -> bool:
        tree = self._tree
        if tree.deps[word] == "obl":
            return (
                tree.preposition(word) == "according to" or f"{tree.word(word - 1)} {tree.lower[word]}" == "in theory"
            )
        if tree.deps[word] == "parataxis":  # "Taxes kill jobs, they say."
            is_aside = tree.dependent(word, "ccomp", "obj", "xcomp") is None and tree.lemmas[word] in lexicon.REPORTING
            return is_aside and tree.subject(word) is not None and not self._is_speakers(word)
        return tree.lower[word] in lexicon.HEARSAY

    def _is_us_in_let_us(self, word: int) -> bool:
        return self._tree.word(word - 1) == "let" and self._tree.word(word) in ("us", "'s")

    def _is_speakers(self, governor: int) -> bool:
        """Whether the one who says or believes it is the speaker."""
        tree = self._tree
        frame = tree.frames.get(governor)
        if frame and tree.lemmas[governor] not in ("hear", "read"):
            for role in frame.roles:
                if role.label == "ARG0":
                    who = tree.head_of(role)
                    if tree.lower[who] in ("member", "senator") and tree.word(who - 1) == "this":
                        return True
                    # Not in "they would have us believe".
                    return self._is_us_in_let_us(who) or tree.lower[who] in _SPEAKER - {"us"}
        if tree.lemmas[governor] in ("hear", "read") or (frame and tree.is_passive(governor)):
            return tree.lemmas[governor] == "convince"
        subject = tree.subject(governor)
        return subject is None or tree.lower[subject] in _SPEAKER

    def _main_clause(self, clause: int, own: Holding) -> Holding:
        tree = self._tree
        governor = tree.heads[clause]
        first = tree.lower[0] if tree.tags[0] != "CC" else tree.word(1)
        is_fronted = first in (
            "not",
            "never",
            "nor",
            "neither",
            "only",
            "no",
            "rarely",
            "seldom",
            "so",
            "may",
            "nowhere",
        )
        asks = self._is_inverted(clause) and not is_fronted and tree.deps[clause] == "root" and tree.is_verb(clause)
        is_followed_by_question = any(map(self._is_inverted, tree.dependents(clause, "conj", "parataxis")))
        if asks and (first in _QUESTION_WORDS or tree.deps[tree.lower.index(first)] == "aux"):
            return own.within("questioned")
        if self._is_question and (self._is_inverted(clause) or not is_followed_by_question):
            return own.within("questioned")
        is_quoted = governor < clause and tree.lemmas[governor] in lexicon.REPORTING
        if is_quoted and tree.dependent(governor, "ccomp") is None and not self._is_speakers(governor):
            return own.within("attributed")
        return own

    def _conjunct(self, clause: int, first: int, own: Holding) -> Holding:
        tree = self._tree
        if tree.deps[first] in ("root", "parataxis") and tree.dependent(clause, *SUBJECTS) is not None:
            own = self._main_clause(clause, own)
            # "They claim that taxes kill jobs and regulation hurts growth" may be parsed as two main clauses.
            follows_claim = "that" in self._marks(clause) and (claim := tree.dependent(first, "ccomp")) is not None
            return own.within(self._scope(claim)) if follows_claim and claim is not None else own
        if tree.deps[first] == "ccomp" and self._is_rebuttal(clause):
            return own.within(self._scope(tree.heads[first]))
        if {"rather", "instead"} & {*tree.words_of(clause, "cc", "mark")} and "but" not in tree.words_of(clause, "cc"):
            return own.within("denied")
        earlier = self.of(first)
        if tree.dependent(clause, "aux", *SUBJECTS) is not None:
            return own.within(self._scope(first))
        from_above = earlier.negated != is_negated(tree, first)
        return Holding(own.stance, own.negated != from_above, own.modal or earlier.modal).within(earlier.stance)

    def _is_rebuttal(self, clause: int) -> bool:
        """In "they say that taxes kill jobs, but taxes fund schools", the saying ends at the comma."""
        tree = self._tree
        turns = any(tree.lower[cc] == "but" and tree.word(cc - 1) == "," for cc in tree.dependents(clause, "cc"))
        return turns and tree.dependent(clause, *SUBJECTS) is not None and not self._marks(clause)

    def _relative(self, clause: int, noun: int, own: Holding) -> Holding:
        """A clause about a known thing is taken for granted; one about "any" or "a" thing shares that thing's fate."""
        tree = self._tree
        if tree.dependent(noun, "cop") is not None and tree.lower[noun] in _QUESTION_WORDS:
            return own.within(self.of(noun).stance)
        determiners = set(tree.words_of(noun, "det"))
        scope = self._scope(noun)
        is_known = determiners & _DEFINITE or tree.tags[noun].startswith("NNP") or tree.words_of(noun, "nmod:poss")
        is_aside = any(tree.lower[word] == "," and word < clause for word in tree.dependents(clause, "punct"))
        if is_known or is_aside:
            return own.within("attributed") if scope == "attributed" else own
        if is_negative(tree, noun):
            return own.within("denied")
        if "any" in determiners or tree.lower[noun] in ("anyone", "anybody", "anything", "whoever"):
            return own.within("conditional")
        governor = noun if tree.is_clause(noun) else tree.heads[noun]
        if governor == noun or tree.deps[noun] == "obj":
            if self.of(governor).negated or tree.lemmas[governor] in lexicon.SUPPOSING:
                return own.within("conditional")
            if tree.lemmas[governor] in _WANTED or self.of(governor).modal in ("should", "must", "need to"):
                return own.within("desired").within(scope)
        return own.within(scope)

    def _adverbial(self, clause: int, governor: int, own: Holding) -> Holding:
        tree = self._tree
        marks = set(self._marks(clause))
        if {*marks, *tree.words_of(clause, "advmod", "case", "cc")} & {"instead", "rather", "than"} and marks:
            return own.within("denied")
        is_governed = not tree.is_verb(governor) or tree.lemmas[governor] in lexicon.DENYING
        if is_governed and marks & {"to", "from", "of", "that", "for", "about"}:
            return self._complement(clause, governor, own)
        if tree.tags[clause] == "VBG" and clause > governor and self._is_object_of(governor, clause, marks):
            return self._complement(clause, governor, own)
        if marks & {"because", "since", "although", "though", "given"}:
            return own.within("attributed") if self._scope(governor) == "attributed" else own
        if "to" in marks or ("so" in marks and (own.modal or "that" in marks)) or "order" in marks:
            return own.within("desired").within(self._scope(governor))
        above = self.of(governor)
        timing = marks | set(tree.words_of(clause, "advmod"))
        if timing & {"when", "whenever", "once", "before"} and tree.tags[clause] != "VBD":
            return own.within("conditional")
        if tree.subject(clause) is None:  # "should cut waste by closing bases"
            if above.negated and "by" in marks:
                return own.within("conditional")
            return own._replace(modal=above.modal).within(above.stance)
        return own.within(self._scope(governor))

    def _is_object_of(self, governor: int, gerund: int, marks: set[str]) -> bool:
        tree = self._tree
        follows_particle = tree.deps[gerund - 1] == "compound:prt"
        calls_for = "for" in marks and tree.lemmas[governor] in lexicon.DESIRING
        return follows_particle or calls_for or (bool(marks & _OBJECT_MARKS) and "," not in tree.lower[governor:gerund])

    def _governing_word(self, clause: int, governor: int) -> int:
        """In "their claim is that", the claim governs."""
        tree = self._tree
        subject = tree.subject(governor)
        return subject if tree.lemmas[governor] == "be" and subject is not None and subject != clause else governor

    def _complement(self, clause: int, governor: int, own: Holding) -> Holding:
        tree = self._tree
        is_noun_phrase = tree.deps[clause] == "acl" and not tree.is_clause(governor)
        if (
            tree.deps[clause] == "acl" and not self._marks(clause) and tree.subject(clause) is None
        ):  # "a bill cutting taxes"
            return self._relative(clause, governor, own)
        word = self._governing_word(clause, governor)
        above = Holding(self._scope(governor)) if is_noun_phrase else self.of(governor)
        subject = tree.subject(governor)
        if is_negative(tree, word) if tree.is_noun(word) else subject is not None and is_negative(tree, subject):
            above = above._replace(negated=not is_negated(tree, governor))
        return self._governed(clause, word, own, above)

    def _listed_lemma(self, word: int) -> str:
        """With its particle where the pair is listed: "rule out", "go on"."""
        tree = self._tree
        lemma, frame = tree.lemmas[word], tree.frames.get(word)
        phrasal = frame.verb if frame and " " in frame.verb else f"{lemma} {tree.word(word + 1)}"
        return phrasal if phrasal in lexicon.DENYING or phrasal in lexicon.IMPLYING else lemma

    def _governed(self, clause: int, word: int, own: Holding, above: Holding) -> Holding:
        tree = self._tree
        marks, lemma = self._marks(clause), self._listed_lemma(word)
        asks = any(
            tree.lower[child] in _QUESTION_WORDS and not tree.deps[child].endswith("outer")
            for child in tree.children[clause]
            if child < clause
        )
        if "whether" in marks or "if" in marks or (asks and (lemma in _ASKING or above.negated)):
            return own.within("questioned")
        is_finite = "to" not in marks and (own.modal or "that" in marks or tree.tags[clause] in ("VBZ", "VBP", "VBD"))
        is_finite = is_finite or ("to" not in marks and tree.dependent(clause, "aux") is not None)
        if lemma in lexicon.DENYING and not (lemma == "stop" and "to" in marks):
            # "Nobody doubts that" and "never fails to" affirm; "does not prevent them from" affirms nothing.
            affirms = above.negated and (is_finite or lemma in ("fail", "cease", "hesitate", "stop"))
            if affirms:
                return own if is_finite and above.stance == "modal" else own.within(above.stance)
            return own.within("conditional" if above.negated else "denied")
        if "that" in marks and self._is_subjunctive(clause):
            return own.within("desired").within("stated" if above.stance == "modal" else above.stance)
        if is_finite:
            return self._finite(word, own, above)
        return self._infinitive(clause, word, own, above)

    def _is_subjunctive(self, clause: int) -> bool:
        """As in "it is vital that Congress act"."""
        tree = self._tree
        auxiliaries = tree.words_of(clause, "aux", "aux:pass")
        subject = tree.dependent(clause, *SUBJECTS)
        is_singular = subject is not None and (
            tree.tags[subject] in ("NN", "NNP") or tree.lower[subject] in _THIRD_PERSON
        )
        return auxiliaries == ["be"] or (tree.tags[clause] == "VB" and not auxiliaries and is_singular)

    def _supposes(self, governor: int) -> bool:
        """As "suppose that" and "let us say that" do, but not "let us say to the world that"."""
        tree = self._tree
        lemma = tree.lemmas[governor]
        invites = self._is_us_in_let_us(governor - 1 - (tree.word(governor - 1) == "just"))
        if lemma in lexicon.SUPPOSING:
            return invites or not tree.is_verb(governor) or tree.subject(governor) is None
        return lemma == "say" and invites and tree.word(governor + 1) not in _DECLARING

    def _finite(self, governor: int, own: Holding, above: Holding) -> Holding:
        tree = self._tree
        lemma = tree.lemmas[governor]
        # "I want to say that" and "let me add that" say it.
        scope = "stated" if above.stance in ("modal", "desired") else above.stance
        if lemma == "know" and above.negated and tree.tags[governor] == "VB" and self._is_speakers(governor):
            is_past = "did" in tree.words_of(governor, "aux")  # "I did not know that" grants it
            return own if is_past else own.within("questioned")
        if lemma in lexicon.PRESUPPOSING:
            return own.within(scope if scope in ("attributed", "questioned") else "stated")
        if self._supposes(governor):
            return own.within("conditional")
        is_reporting = lemma in (lexicon.REPORTING_NOUNS if tree.is_noun(governor) else lexicon.REPORTING)
        is_ensuring = lemma in ("sure", "certain") and tree.lemmas[tree.heads[governor]] == "make"
        if is_ensuring or lemma == "ask" or (lemma in lexicon.DESIRING and not is_reporting):
            return own._replace(negated=own.negated != above.negated).within("desired").within(scope)
        if above.negated:
            return own.within("denied") if lemma not in ("question", "surprising", "wonder") else own.within(scope)
        if is_reporting:
            if tree.is_noun(governor):
                is_own = not _SPEAKER.isdisjoint(tree.words_of(governor, "nmod:poss"))
            else:
                is_own = self._is_speakers(governor)
            return own.within(scope if is_own else "attributed").within(scope)
        if lemma in lexicon.MODAL and lemma not in ("have", "go", "get"):
            return own._replace(modal=own.modal or lexicon.MODAL[lemma]).within("modal").within(scope)
        return own.within(scope)

    def _infinitive(self, clause: int, governor: int, own: Holding, above: Holding) -> Holding:
        tree = self._tree
        lemma = self._listed_lemma(governor)
        has_to = "to" in self._marks(clause)
        joined = Holding(above.stance, own.negated != above.negated, above.modal)
        has_object = tree.dependent(governor, "obj", "iobj") is not None
        if lemma == "keep" and "from" in self._marks(clause):
            return own.within("denied")
        if lemma == "have" and "yet" in tree.lower[governor:clause]:
            return own.within("denied")
        if lemma == "suppose" and not {"was", "were"}.isdisjoint(tree.words_of(governor, "aux:pass")):
            return joined.within("desired")
        if any(
            tree.lemmas[other] in ("fail", "refuse") for other in tree.dependents(governor, "conj") if other < clause
        ):
            return own.within("denied")  # "tried and failed to"
        if lemma == "forget":
            return own.within(above.stance if above.negated else "denied")
        if lemma in lexicon.MODAL and not has_object and not tree.is_noun(governor) and (has_to or lemma != "go"):
            return joined._replace(modal=lexicon.MODAL[lemma]).within("modal")
        if lemma == "let" and tree.subject(governor) is None:
            return joined.within("desired")
        if lemma in lexicon.PERMITTING:
            subject = tree.subject(governor)
            is_ours = subject is not None and tree.lower[subject] in _SPEAKER
            if above.negated and (above.modal in ("must", "should") or (above.modal and is_ours)):
                return joined.within("desired")  # "we cannot allow Iran to arm"
            return joined._replace(modal="can").within("modal")
        if lemma in lexicon.IMPLYING or (lemma in ("have", "get") and not has_to):
            return own.within("denied") if above.negated and (has_object or lemma == "vote") else joined
        if lemma in lexicon.DESIRING or lemma in ("tell", "get", "persuade"):
            return joined._replace(modal=None).within("desired")
        if lemma in lexicon.REPORTING or lemma in lexicon.REPORTING_NOUNS:
            return self._finite(governor, own, above)
        if tree.deps[clause] == "acl" and has_to and not above.negated:  # "a bill to cut taxes"
            return own.within("desired").within(above.stance)
        # An unknown governor, such as "it is hard to", gives no ground to think that the clause happens.
        return own.within("conditional").within(above.stance)
