"""Cut a role down to what it is about: "millions of our poorest seniors" is "poorest seniors"."""

import re
from typing import NamedTuple

from analytics.narratives.syntax import Tree, words
from analytics.tagger.sentence import Span

PRONOUNS = {
    form: pronoun
    for pronoun, forms in {
        "I": "i me myself",
        "we": "we us ourselves 's",
        "you": "you yourself yourselves",
        "he": "he him himself",
        "she": "she her herself",
        "it": "it itself",
        "they": "they them themselves",
    }.items()
    for form in forms.split()
}
PRONOUN = "PRONOUN"
AMOUNT = "AMOUNT"

_NAME_TYPES = words("PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE")
_QUANTITIES = words(
    """all any both each either neither none some many much most more several few half third quarter percent % cent
    one two three dozen score ten hundred thousand million billion trillion lot plenty couple handful bunch host
    majority multitude variety series kind sort type form piece worth dollar $ £ ton tonne barrel pound bit deal array
    generation portion"""
)
_QUANTITIES_IF_INDEFINITE = words("number amount range group total part set percentage proportion level share body")
_MONEY = words("$ £ € dollar pound cent million billion trillion percent %")
_BARE_UNITS = _MONEY - {"dollar", "pound"}  # "the value of the pound" names something; "a rate of %" does not
_NEGATIVE_HEADS = words("none nobody nothing neither")
# Adjectives of quantity, order, degree and praise: without them a phrase still names the same thing.
_UNTELLING = words(
    """many several numerous countless various multiple few more most much other such same whole entire total single
    certain particular specific very only additional further extra first second third last next latest recent current
    present existing previous said aforementioned so-called great greater greatest huge enormous tremendous massive
    vast immense significant substantial considerable serious grave real actual true genuine important major main key
    vital critical crucial essential necessary needed much-needed basic fundamental clear obvious simple wonderful
    outstanding excellent extraordinary incredible remarkable terrific fantastic brave fine dear distinguished
    honourable honorable hon. hon esteemed respective overall entire average typical individual underlying
    continuing continued ongoing true valued comprehensive meaningful precious valuable mere sheer devastating tragic
    terrible horrible horrific awful dreadful"""
)
# Nouns that say little without what follows them: access to what, cuts in what?
_RELATIONAL = words(
    """access right cut increase decrease reduction rise decline drop growth change investment dependence reliance war
    attack tax ban limit restriction cap support funding money fund impact effect damage harm pressure burden barrier
    obstacle commitment need demand shortage control power authority tie link connection relationship responsibility
    role interest confidence faith trust respect progress improvement solution answer response approach alternative
    end stake say voice concern opposition violence discrimination action"""
)
_TAKES_INFINITIVE = words("right ability power authority freedom duty obligation capacity capability plan")
# A name that is also a common word keeps its capital, and so stays apart from it.
_HOMOGRAPHS = words("house labour turkey china bush bill gore rice green brown may crown cabinet frank reform who")
# The plural is another thing: to use force is not to use forces.
_OTHER_IN_PLURAL = words("force military_force authority damage security work ground people")
_ACRONYMS = words("IDEA CHIP SNAP ICE CARE START")
ABBREVIATIONS = {"us": "united states", "uk": "united kingdom", "un": "united nations", "eu": "european union"}
_ALIASES = {
    **ABBREVIATIONS,
    **dict.fromkeys(("usa", "united states of america", "us of a"), "united states"),
    "ussr": "soviet union",
}
_TITLE_ENDINGS = {"commander": "chief"} | dict.fromkeys(
    words("attorney auditor surgeon secretary inspector solicitor comptroller governor director paymaster"), "general"
)
_SPACED_HYPHEN = re.compile(r" ?[-‐‑–] ?")


class Phrase(NamedTuple):
    key: str
    """Lower case, with singular nouns: the same for every spelling."""
    form: str
    kind: str | None
    """A type of name, PRONOUN, AMOUNT, or None for a common noun phrase."""
    noun: str
    """The lemma of its head."""
    head: int
    start_char: int
    end_char: int
    negative: bool = False
    """As in "no senator", which negates the verb."""


def phrases_in(tree: Tree, head: int, span: Span) -> list[Phrase]:
    """One phrase for each of the things that the role lists. `head` is the role's head."""
    return _listed(tree, head, range(span.start, span.end), negative=False, depth=0)


def _listed(tree: Tree, head: int, inside: range, negative: bool, depth: int) -> list[Phrase]:
    name = tree.name_at.get(head)
    members = [head] + [
        other
        for other in tree.dependents(head, "conj")
        if other in inside
        and not (name and tree.name_at.get(other) == name)
        and not tree.is_clause(other)
        and not {"rather", "instead"} & set(tree.words_of(other, "cc", "case"))
    ]
    first_is_negative = is_negative(tree, head)
    found = []
    for member in members:
        shares_negation = first_is_negative and not _is_contrasted(tree, head, members, member)
        denied = negative != (shares_negation or is_negative(tree, member))
        counted = _what_is_counted(tree, member, inside) if depth < 3 else None
        if counted is None:
            found.append(_phrase(tree, member, inside)._replace(negative=denied))
        else:
            found += _listed(tree, counted, inside, denied, depth + 1)
    return found


def _is_named(tree: Tree, word: int) -> bool:
    """Whether it is in a proper name. The tagger also marks dates and amounts."""
    return word in tree.name_at and tree.name_at[word].label in _NAME_TYPES


def is_money(tree: Tree, span: Span) -> bool:
    return not _MONEY.isdisjoint(tree.lemmas[span.start : span.end])


def _is_contrasted(tree: Tree, head: int, members: list[int], member: int) -> bool:
    """In "no jobs but more debt" or "no plan and a deficit", the second item is not denied."""
    if member == head:
        return False
    joiners = {word for other in members for word in tree.words_of(other, "cc")}
    return not joiners & {"or", "nor"}


def is_negative(tree: Tree, noun: int) -> bool:
    if tree.lower[noun] in _NEGATIVE_HEADS or _is_scant(tree, noun):
        return True
    for child in tree.children[noun]:
        word = tree.lower[child]
        if child > noun or tree.deps[child] in ("cop", "aux", "punct") or tree.word(child + 1) == "-":
            continue  # a no-fly zone is a zone
        if word in ("no", "neither", "zero") and tree.word(child + 1) not in ("less", "fewer", "longer", "."):
            if word == "zero" and _has_article(tree, noun):
                continue
            is_limit = tree.word(child + 1) == "more" and tree.word(child + 2) == "than"
            return not is_limit and not _is_named(tree, child)
        if word == "any" and tree.word(child - 1) in ("hardly", "scarcely", "barely"):
            return tree.heads[child - 1] in (child, noun)  # on the verb, it is the verb's own negation
        if word == "not" and tree.word(child + 1) not in ("only", "just", "merely", "simply", "least"):
            return True
        if tree.deps[child] == "compound" and tree.words_of(child, "det") == ["no"] and tree.word(child - 1) == "no":
            return child not in tree.name_at  # "no child tax credit", but not the No Child Left Behind Act
        if _is_scant(tree, child) or (word in ("one", "all", "every", "many") and tree.word(child - 1) == "not"):
            return True
    return False


def _is_scant(tree: Tree, word: int) -> bool:
    """ "Few seniors have cover" is nearer to a denial than to the claim; "a few" and "little children" are not."""
    if tree.lower[word] not in ("few", "little"):
        return False
    determiners = tree.words_of(tree.heads[word], "det", "nmod:poss") + tree.words_of(word, "det")
    is_size = tree.lower[word] == "little" and tree.tags[tree.heads[word]] in ("NNS", "NNP")
    return not determiners and not is_size and tree.word(word - 1) not in ("a", "the", "last", "past", "next")


def _complement(tree: Tree, noun: int, inside: range, prepositions: tuple[str, ...] | None) -> int | None:
    for child in tree.dependents(noun, "nmod", "obl"):
        if child > noun and child in inside:
            name = tree.name_at.get(child)
            is_time = name is not None and name.label in ("DATE", "TIME")
            preposition = tree.preposition(child)
            is_aside = preposition in ("such", "such as", "like", "including") or tree.lower[child] == "terms"
            if preposition and not is_time and not is_aside and (prepositions is None or preposition in prepositions):
                return child
    return None


def _what_is_counted(tree: Tree, head: int, inside: range) -> int | None:
    lemma = tree.lemmas[head]
    if tree.tags[head] == "NNP" and _is_named(tree, head):
        return None
    is_indefinite = "the" not in tree.words_of(head, "det") and tree.dependent(head, "nmod:poss") is None
    if tree.tags[head] == "CD" and head + 1 in inside and tree.tags[head + 1] == "NNS":
        return head + 1  # "one in five children"
    if lemma in _QUANTITIES or tree.tags[head] == "CD" or (lemma in _QUANTITIES_IF_INDEFINITE and is_indefinite):
        if tree.is_noun(head) and lemma not in _MONEY and any(map(tree.is_noun, tree.dependents(head, "compound"))):
            return None  # "a trade deal of", "power generation of"
        is_number = tree.tags[head] in ("CD", "$") or lemma in _MONEY
        return _complement(tree, head, inside, ("of", "in", "out of") if is_number else ("of",))
    return None


def _modifiers(tree: Tree, noun: int, inside: range) -> list[int]:
    """The noun with the words that narrow what it names."""
    name = tree.name_at.get(noun)
    kept = {noun}
    if name and name.label in _NAME_TYPES:
        last = name.end - 1 if tree.tags[name.end - 1] == "POS" else name.end
        kept.update(range(name.start + (tree.tags[name.start] == "DT" and name.start != noun), last))
    for child in tree.children[noun]:
        if child in kept or child not in inside:
            continue
        relation = tree.deps[child]
        if relation in ("compound", "flat", "nmod:desc", "goeswith"):
            is_amount = tree.tags[child] in ("$", "CD") or tree.lemmas[child] in ("percent", "%")
            if not is_amount or relation == "flat":
                kept.update(_with_parts(tree, child))
        elif relation == "amod" and child < noun:
            parts = _with_parts(tree, child)
            is_age = tree.lower[child] == "old" and len(parts) > 1
            if not (len(parts) == 1 and tree.lower[child] in _UNTELLING) and not _is_scant(tree, child) and not is_age:
                kept.update(parts)
        elif relation == "nummod" and (child == noun + 1 or (tree.lower[child] == "zero" and _has_article(tree, noun))):
            kept.add(child)  # "section 8", "a zero rate"
        elif (
            relation == "nmod:poss" and tree.is_noun(child) and tree.lemmas[child] not in ("nation", "country", "today")
        ):
            kept.update(_with_parts(tree, child), tree.dependents(child, "case"))
    kept.update(_rest_of_title(tree, noun))
    # Whatever the tree says, "non-profits" are not "profits".
    for word in sorted(kept):
        while (
            word > 1 and tree.lower[word - 1] == "-" and tree.sentence.ends[word - 2] + 1 == tree.sentence.starts[word]
        ):
            word -= 2
            kept.add(word)
    hyphens = [
        word + 1 for word in kept if word + 2 in kept and (tree.tags[word + 1] == "HYPH" or tree.lower[word + 1] == "-")
    ]
    return sorted(kept.union(hyphens))


def _has_article(tree: Tree, noun: int) -> bool:
    return not {"a", "the"}.isdisjoint(tree.words_of(noun, "det"))


def _rest_of_title(tree: Tree, noun: int) -> range:
    """The Attorney General is not an attorney, nor the Commander in Chief a commander."""
    ending = _TITLE_ENDINGS.get(tree.lemmas[noun])
    for word in range(noun + 1, min(noun + 5, len(tree.lower))) if ending else ():
        if tree.lower[word] == ending:
            return range(noun + 1, word + 1)
        if tree.lower[word] not in ("-", "in"):
            break
    return range(0)


def _with_parts(tree: Tree, modifier: int, depth: int = 0) -> list[int]:
    """A modifier that is itself several words: "middle class", "oil and gas", "less safe"."""
    parts = [modifier]
    for child in tree.children[modifier] if depth < 3 else ():
        is_hyphenated = "HYPH" in tree.tags[min(child, modifier) : max(child, modifier)]
        narrows = tree.deps[child] in ("compound", "flat", "conj", "cc", "amod") and tree.lower[child] not in _UNTELLING
        if tree.tags[child] != "HYPH" and (narrows or is_hyphenated or tree.lower[child] in ("less", "least", "not")):
            parts += _with_parts(tree, child, depth + 1)
    return parts


def _completion(tree: Tree, head: int, inside: range) -> list[int]:
    """What must follow the noun for it to name something: "weapons of mass destruction", "right to vote"."""
    lemma = tree.lemmas[head]
    if tree.tags[head] == "VBG":  # "cutting taxes creates jobs"
        target = tree.dependent(head, "obj")
        return [] if target is None else _modifiers(tree, target, inside)
    target = _complement(tree, head, inside, None if lemma in _RELATIONAL else ("of", "without"))
    if target is not None:
        if is_negative(tree, target):
            return []
        cases = [case for case in tree.dependents(target, "case") if case < target]
        counted = _what_is_counted(tree, target, inside)
        target = target if counted is None else counted
        is_thing = tree.is_noun(target) and tree.lemmas[target] not in _BARE_UNITS
        return cases + _modifiers(tree, target, inside) if is_thing else []
    action = tree.dependent(head, "acl") if lemma in _TAKES_INFINITIVE else None
    if action is not None and action in inside and tree.word(action - 1) == "to":
        target = tree.dependent(action, "obj")
        return [action - 1, action, *([] if target is None else _modifiers(tree, target, inside))]
    return []


def _phrase(tree: Tree, head: int, inside: range) -> Phrase:
    sentence = tree.sentence
    word = tree.lower[head]
    name = tree.name_at.get(head)
    start, end = sentence.starts[head], sentence.ends[head]
    if word in PRONOUNS and (tree.tags[head].startswith("PRP") or not sentence.words[head].isupper() or word == "i"):
        return Phrase(PRONOUNS[word].lower(), PRONOUNS[word], PRONOUN, word, head, start, end)
    if tree.tags[head] in ("DT", "WDT", "WP", "WP$", "PRP", "PRP$", "EX"):
        return Phrase(word, word, PRONOUN, word, head, start, end)
    is_named = _is_named(tree, head)
    is_measure = name is not None and name.label in ("MONEY", "PERCENT", "QUANTITY", "DATE", "TIME")
    if not is_named and (tree.tags[head] in ("CD", "$") or is_measure):
        first, last = (name.start, name.end - 1) if name else (head, head)
        text = " ".join(
            sentence.text[
                sentence.starts[first] - sentence.start_char : sentence.ends[last] - sentence.start_char
            ].split()
        )
        return Phrase(text.lower(), text, AMOUNT, tree.lemmas[head], head, sentence.starts[first], sentence.ends[last])

    kept = _modifiers(tree, head, inside)
    if not is_named or (name and name.label == "NORP"):
        kept = sorted({*kept, *_completion(tree, head, inside)})
    if tree.tags[kept[0]] == "DT" and len(kept) > 1 and tree.lower[kept[1]] != "-":  # but "all-time high"
        del kept[0]
    kind = name.label if name and is_named else None
    if kind != "PERSON" and name and any(index not in range(name.start, name.end) for index in kept):
        kind = None  # "House Republicans" is a phrase with a name in it
    key, form = _spell(tree, kept)
    if key in _ALIASES and sentence.words[head][:1].isupper():
        key, kind = _ALIASES[key], kind or "GPE"
    elif form in _ACRONYMS or (key in _HOMOGRAPHS and form.istitle() and (key != "bill" or kind == "PERSON")):
        key = form
    elif key in _OTHER_IN_PLURAL:
        key = name_key(form)
    return Phrase(key, form, kind, tree.lemmas[head], head, sentence.starts[kept[0]], sentence.ends[kept[-1]])


def _spell(tree: Tree, kept: list[int]) -> tuple[str, str]:
    sentence = tree.sentence
    keys, form = [], ""
    for place, index in enumerate(kept):
        word, tag = sentence.words[index], tree.tags[index]
        name = tree.name_at.get(index)
        is_named = _is_named(tree, index)
        is_title = index + 1 in kept and tree.tags[index + 1] == "NNP" and (index > 0 or tree.lower[index] == "prime")
        if not is_named and not is_title and not tag.startswith("NNP") and word[1:].islower():
            word = word.lower()
        is_glued = place == 0 or (kept[place - 1] == index - 1 and sentence.ends[index - 1] == sentence.starts[index])
        form += word if is_glued else f" {word}"
        if tag == "NNS" and not is_named:
            keys.append(tree.lemmas[index])
        elif tag in ("NNS", "NNPS") and (name is None or name.label == "NORP"):
            keys.append(tree.lower[index].removesuffix("s"))
        elif tag != "POS":
            keys.append(tree.lower[index])
    return name_key(" ".join(keys)) or form.lower(), form.replace("’", "'")


def name_key(text: str) -> str:
    """The same for "U.S." and "US", and for "health-care" and "health care"."""
    return " ".join(_SPACED_HYPHEN.sub(" ", text.lower()).replace(".", "").replace(",", "").split())
