"""What a pronoun or a short name stands for, where the speech leaves no doubt."""

from collections import defaultdict
from collections.abc import Sequence

from analytics.narratives.phrases import PRONOUN, PRONOUNS, Phrase, name_key, phrases_in
from analytics.narratives.stance_words import REPORTING
from analytics.narratives.syntax import Tree, words
from analytics.tagger.sentence import Span

_PEOPLE = words(
    """president minister premier secretary chancellor governor senator congressman congresswoman representative member
    gentleman gentlewoman gentlelady lady friend colleague chairman chairwoman chair speaker leader man woman boy girl
    father mother son daughter husband wife brother sister child person constituent doctor teacher soldier officer
    judge dictator general director commissioner mayor ambassador king queen patient worker farmer student veteran"""
)
_MALE = words("mr mr. sir lord king gentleman congressman chairman man boy father son husband brother")
_FEMALE = words(
    "mrs mrs. ms ms. miss lady dame queen gentlewoman gentlelady congresswoman woman girl mother daughter wife sister"
)
# Singular things that act. "It" after any other subject too often means the whole situation.
_ACTORS = words(
    """bill legislation amendment resolution act law measure plan proposal budget program programme policy agreement
    treaty government administration regime company corporation agency department industry party country nation"""
)
_COLLECTIVES = words("government administration regime company department party majority committee industry leadership")
_BODIES = ("ORG", "GPE", "LAW")


def _has_nearer_noun(tree: Tree, word: int, pronoun: str) -> bool:
    """One that agrees too loosely to be chosen, but casts doubt on those of the sentence before."""
    nouns = [index for index in range(word) if tree.tags[index] in ("NN", "NNP")]
    if pronoun == "it":
        return any(tree.deps[noun] in ("obj", "obl") and tree.heads[noun] < noun for noun in nouns)
    return pronoun == "they" and any(tree.deps[noun] == "nsubj" for noun in nouns)


class Pronouns:
    """Resolves the subject pronouns of a speech, sentence by sentence.

    A pronoun takes the subject of the clause or sentence before it, if that agrees with it and nothing else in between
    could be meant. An object pronoun is resolved only when just one thing agrees with it.
    """

    def __init__(self) -> None:
        self._trees: list[Tree] = []
        self._resolved: dict[tuple[int, int], Phrase | None] = {}

    def advance(self, tree: Tree) -> None:
        self._trees.append(tree)

    def resolve(self, phrase: Phrase) -> Phrase:
        if phrase.kind != PRONOUN or phrase.key not in ("he", "she", "it", "they") or "sel" in phrase.noun:
            return phrase
        meant = self._meaning(len(self._trees) - 1, phrase.head)
        if meant is None:
            return phrase
        return phrase._replace(key=meant.key, form=meant.form, kind=meant.kind, noun=meant.noun)

    def _meaning(self, sentence: int, word: int, depth: int = 0) -> Phrase | None:
        if (sentence, word) not in self._resolved:
            self._resolved[sentence, word] = self._search(sentence, word, depth) if depth < 8 else None
        return self._resolved[sentence, word]

    def _search(self, sentence: int, word: int, depth: int) -> Phrase | None:
        tree = self._trees[sentence]
        pronoun = PRONOUNS[tree.lower[word]]
        is_subject = tree.deps[word].startswith("nsubj")
        if tree.deps[word] == "expl" or (not is_subject and pronoun in ("it", "they")):
            return None
        if pronoun == "it" and tree.dependent(tree.heads[word], "csubj", "expl") is not None:
            return None
        if pronoun == "it" and f"{tree.word(word + 1)} {tree.word(word + 2)}" in ("comes to", "came to"):
            return None
        own_subject = None if is_subject else tree.subject(tree.heads[word])
        here = [(sentence, index) for index in range(word) if index != own_subject]
        before = [(sentence - 1, index) for index in range(len(self._trees[sentence - 1].lower))] if sentence else []
        candidates = [place for place in here if self._agrees(pronoun, *place)]
        if not candidates and _has_nearer_noun(tree, word, pronoun):
            return None
        if not candidates or pronoun in ("he", "she") or not self._settles(pronoun, *candidates[0]):
            candidates = [place for place in before if self._agrees(pronoun, *place)] + candidates
        if not any(self._is_subject(*place) for place in candidates):
            return None
        meanings = [self._candidate(*place, depth) for place in candidates]
        distinct = {meaning.key.split()[-1] if meaning else None for meaning in meanings}
        return max(meanings, key=lambda meaning: len(meaning.key) if meaning else 0) if len(distinct) == 1 else None

    def _is_subject(self, sentence: int, word: int) -> bool:
        return self._trees[sentence].deps[word].startswith("nsubj")

    def _settles(self, pronoun: str, sentence: int, word: int) -> bool:
        """A subject earlier in the sentence outranks the sentence before, except in "the CBO says it will"."""
        tree = self._trees[sentence]
        reports = tree.deps[word].endswith("outer") or tree.lemmas[tree.heads[word]] in REPORTING
        return self._is_subject(sentence, word) and not (pronoun == "it" and reports)

    def _candidate(self, sentence: int, word: int, depth: int) -> Phrase | None:
        tree = self._trees[sentence]
        if tree.tags[word] == "PRP":
            return self._meaning(sentence, word, depth + 1)
        found = phrases_in(tree, word, Span("", 0, len(tree.lower)))
        is_one_thing = len(found) == 1 and found[0].kind != PRONOUN and not found[0].negative
        return found[0] if is_one_thing else None

    def _agrees(self, pronoun: str, sentence: int, word: int) -> bool:
        tree = self._trees[sentence]
        tag, lemma = tree.tags[word], tree.lemmas[word]
        if tag == "PRP":
            return PRONOUNS.get(tree.lower[word]) == pronoun and tree.deps[word] != "expl"
        if tree.deps[word] in ("compound", "flat", "vocative", "nmod:desc", "appos", "nmod:unmarked", "obl:unmarked"):
            return False
        if tree.dependent(word, "cop") is not None:  # "he is a dictator" brings in nobody new
            return False
        name = tree.name_at.get(word)
        label = name.label if name else None
        if pronoun == "they":
            is_plural = tag in ("NNS", "NNPS") or tree.lower[word] in ("those", "these", "many", "some")
            is_list = tag.startswith("NN") and tree.dependent(word, "conj") is not None
            is_group = tag.startswith("NN") and (lemma in _COLLECTIVES or label in ("ORG", "GPE"))
            is_group = is_group and tree.deps[word].startswith("nsubj")
            return (is_plural or is_list or is_group) and label not in ("DATE", "TIME", "MONEY")
        if tag not in ("NN", "NNP"):
            return False
        if pronoun == "it":
            is_thing = label != "PERSON" and lemma not in _PEOPLE
            return lemma in _ACTORS or label in _BODIES or (is_thing and tree.deps[word].startswith("nsubj"))
        titles = {lemma, *tree.words_of(word, "compound", "nmod:desc", "flat")}
        return (label == "PERSON" or lemma in _PEOPLE) and titles.isdisjoint(_FEMALE if pronoun == "he" else _MALE)


class ShortNames:
    """Gives "Hussein" or "EPA" the full name that the same speech uses, when it uses only one."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._full: dict[str, dict[str, str]] = defaultdict(dict)
        for tree in trees:
            for name in tree.sentence.names:
                if name.label not in ("PERSON", "ORG", "LAW") or name.end - name.start < 2:
                    continue
                last = name.end - (tree.tags[name.end - 1] == "POS")
                parts = tree.sentence.words[name.start + (tree.lower[name.start] == "the") : last]
                if len(parts) < 2:
                    continue
                sentence = tree.sentence
                start = sentence.starts[last - len(parts)] - sentence.start_char
                form = " ".join(sentence.text[start : sentence.ends[last - 1] - sentence.start_char].split())
                if name.label == "PERSON":
                    shorts = [parts[0], parts[-1]]
                else:
                    initials = "".join(part[0] for part in parts if part[0].isupper())
                    shorts = [initials] if len(initials) > 2 else []
                for short in shorts:
                    self._full[short].setdefault(name_key(" ".join(parts)), form.replace("’", "'"))

    def resolve(self, phrase: Phrase) -> Phrase:
        names = self._full.get(phrase.form.replace(".", ""), {})
        if len(names) != 1 or not (phrase.kind == "PERSON" or phrase.form.isupper()) or phrase.kind == PRONOUN:
            return phrase
        [(key, form)] = names.items()
        return phrase._replace(key=key, form=form)
