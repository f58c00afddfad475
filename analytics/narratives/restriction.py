"""Tell a clause that picks something out ("people who have diabetes") from one that says something of it."""

from analytics.narratives.syntax import SUBJECTS, Tree, words

_PRESENTING = words("have get see")


def is_restrictive(tree: Tree, verb: int) -> bool:
    for clause in (verb, *tree.ancestors(verb)):
        if tree.is_relative(clause):
            return _picks_out(tree, clause)
        if tree.deps[clause] not in ("conj", "xcomp") or tree.dependent(clause, *SUBJECTS) is not None:
            break
    return False


def _picks_out(tree: Tree, clause: int) -> bool:
    noun = tree.heads[clause]
    if "," in tree.lower[noun:clause] or tree.tags[noun].startswith("NNP"):
        return False
    # "There are (or we have) ten towns that lack a nurse" and "it is a tax that" make their claim in the clause.
    governor = tree.heads[noun]
    is_presented = tree.dependent(governor, "expl") is not None or tree.dependent(noun, "cop") is not None
    return not is_presented and not (tree.deps[noun] == "obj" and tree.lemmas[governor] in _PRESENTING)
