"""Questions about one sentence's dependency tree, which may hold a cycle or a second root."""

from collections.abc import Iterator

from analytics.tagger.sentence import Frame, Span, TaggedSentence

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")


def words(listing: str) -> frozenset[str]:
    """A word list, in which `_` stands for the space in an entry of several words."""
    return frozenset(entry.replace("_", " ") for entry in listing.split())


class Tree:
    def __init__(self, sentence: TaggedSentence) -> None:
        self.sentence = sentence
        self.tags = sentence.tags
        self.deps = sentence.deps
        self.heads = sentence.heads
        self.lower = [word.lower().replace("’", "'") for word in sentence.words]
        self.lemmas = [lemma.lower() for lemma in sentence.lemmas]
        self.frames: dict[int, Frame] = {frame.predicate: frame for frame in sentence.frames}
        self.children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if word != head:
                self.children[head].append(word)
        self.name_at: dict[int, Span] = {word: name for name in sentence.names for word in range(name.start, name.end)}

    def dependents(self, word: int, *relations: str) -> list[int]:
        return [child for child in self.children[word] if self.deps[child] in relations]

    def dependent(self, word: int, *relations: str) -> int | None:
        for child in self.children[word]:
            if self.deps[child] in relations:
                return child
        return None

    def words_of(self, word: int, *relations: str) -> list[str]:
        return [self.lower[child] for child in self.children[word] if self.deps[child] in relations]

    def word(self, index: int) -> str:
        """The word in lower case, or nothing beyond the sentence's ends."""
        return self.lower[index] if 0 <= index < len(self.lower) else ""

    def is_verb(self, word: int) -> bool:
        return self.tags[word].startswith("VB")

    def is_noun(self, word: int) -> bool:
        return self.tags[word].startswith("NN")

    def is_clause(self, word: int) -> bool:
        return self.is_verb(word) or self.dependent(word, "cop") is not None

    def is_relative(self, clause: int) -> bool:
        """As in "towns that lack nurses" and "towns lacking nurses", but not "plans to hire nurses"."""
        relation = self.deps[clause]
        return relation == "acl:relcl" or (relation == "acl" and self.dependent(clause, "mark") is None)

    def ancestors(self, word: int) -> Iterator[int]:
        seen = {word}
        while (word := self.heads[word]) not in seen:
            seen.add(word)
            yield word

    def head_of(self, span: Span) -> int:
        """The word on which the rest of the span hangs."""
        inside = range(span.start, span.end)
        tops = [word for word in inside if self.heads[word] not in inside or self.heads[word] == word]
        if len(tops) == 1:
            return tops[0]
        # The roles and the tree disagree. The first noun that modifies no other is the best guess.
        nouns = [word for word in tops or inside if self.is_noun(word) or self.tags[word] == "PRP"]
        content = [word for word in tops if self.deps[word] not in ("punct", "case", "mark", "det", "cc")]
        return next((word for word in nouns if self.deps[word] != "compound"), (nouns or content or inside)[-1])

    def first_conjunct(self, word: int) -> int:
        """For a verb that shares its subject and auxiliaries with an earlier one, that earlier verb."""
        for ancestor in self.ancestors(word):
            if self.deps[word] != "conj" or self.dependent(word, *SUBJECTS) is not None:
                break
            word = ancestor
        return word

    def subject(self, verb: int) -> int | None:
        return self.dependent(self.first_conjunct(verb), *SUBJECTS)

    def is_passive(self, verb: int) -> bool:
        if self.dependent(verb, "aux:pass", "nsubj:pass", "obl:agent") is not None:
            return True
        if self.tags[verb] != "VBN" or self.dependent(verb, "obj", "aux", "nsubj") is not None:
            return False
        first = self.first_conjunct(verb)
        return (
            first == verb or self.dependent(first, "aux:pass") is not None or not self.words_of(first, "aux", "nsubj")
        )

    def preposition(self, noun: int) -> str | None:
        """Such as `on` or `out of`."""
        cases = [case for case in self.dependents(noun, "case") if case < noun]
        parts = [word for case in cases for word in (case, *self.dependents(case, "fixed"))]
        return " ".join(self.lower[word] for word in parts) or None
