"""Whether a clause is negated, and its modal."""

from analytics.narratives.syntax import SUBJECTS, Tree, words

_NEGATORS = words("not n't nt never neither nor cannot hardly barely scarcely rarely seldom")
_ADDING = words("only just merely simply solely alone")
_MODALS = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would", "cannot": "can"}


def _negates(tree: Tree, word: int) -> bool:
    text, following = tree.lower[word], tree.word(word + 1)
    if text in _NEGATORS:
        is_choice = tree.word(word - 1) == "or" and not (word + 1 < len(tree.tags) and tree.is_verb(word + 1))
        if text in ("not", "n't") and (following in _ADDING or is_choice or tree.word(word - 1) == "why"):
            return False  # "not only", "whether or not", "why not"
        return not (following == "help" and tree.word(word + 2) == "but")
    if text in ("longer", "more"):
        return tree.word(word - 1) == "no" and following != "than"
    if text in ("way", "means", "time", "point", "circumstances", "case", "account"):
        return tree.word(word - 1) == "no" and tree.word(word - 2) in ("in", "by", "at", "under", "on")
    return text == "nowhere"


def _has_own_negation(tree: Tree, clause: int) -> bool:
    for child in tree.children[clause]:
        relation = tree.deps[child]
        if relation in ("advmod", "aux", "cc", "cc:preconj", "obl", "dep") and _negates(tree, child):
            return True
        if relation in ("advmod", "aux", "cop") and any(
            tree.deps[word] == "advmod" and child < clause and _negates(tree, word) for word in tree.children[child]
        ):
            return tree.lower[child] not in ("surprisingly", "long", "infrequently", "least")
        if relation == "mark" and tree.lower[child] == "without":
            return True
    # The tree and the roles sometimes differ on where a negator belongs. Just before the verb, it is the verb's.
    return (
        tree.is_verb(clause)
        and clause > 0
        and tree.lower[clause - 1] in ("not", "n't", "never")
        and _negates(tree, clause - 1)
    )


def _shares_auxiliaries(tree: Tree, clause: int) -> bool:
    """As "create" does in "will not cut taxes or create jobs"."""
    if tree.deps[clause] != "conj" or tree.dependent(clause, "aux", *SUBJECTS) is not None:
        return False
    first = tree.heads[clause]
    return first < clause and (tree.tags[clause] == tree.tags[first] or tree.tags[clause] in ("VB", "VBN"))


def is_negated(tree: Tree, clause: int) -> bool:
    if _has_own_negation(tree, clause):
        return True
    if not _shares_auxiliaries(tree, clause):
        return False
    first = tree.heads[clause]
    joiners = {
        word for other in tree.dependents(first, "conj") if other >= clause for word in tree.words_of(other, "cc")
    }
    is_contrast = "but" in joiners or {"instead", "rather"} & {*joiners, *tree.words_of(clause, "advmod")}
    # "Never votes and always complains": a finite verb after "and" stands by itself.
    stands_alone = tree.tags[clause] in ("VBZ", "VBD", "VBP") and "or" not in joiners
    return not is_contrast and not stands_alone and is_negated(tree, first)


def is_left_undone(tree: Tree, clause: int) -> bool:
    """As helping is in "the bill does nothing to help seniors"."""
    return clause > 2 and tree.lemmas[clause - 3 : clause] in (["do", "nothing", "to"], ["do", "little", "to"])


def modal_of(tree: Tree, clause: int) -> str | None:
    for child in tree.children[clause]:
        if tree.tags[child] == "MD" and tree.deps[child] == "aux":
            return _MODALS.get(tree.lower[child], tree.lower[child])
    return modal_of(tree, tree.heads[clause]) if _shares_auxiliaries(tree, clause) else None
