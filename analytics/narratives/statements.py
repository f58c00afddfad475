"""Draw the statements of one speech from what the tagger stored."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from analytics.narratives.flags import flag_of
from analytics.narratives.participants import find_participants
from analytics.narratives.phrases import Phrase
from analytics.narratives.quotations import quoted_ranges
from analytics.narratives.references import Pronouns, ShortNames
from analytics.narratives.restriction import is_restrictive
from analytics.narratives.stance import Stances
from analytics.narratives.syntax import Tree
from analytics.tagger.sentence import Frame, TaggedSentence

_LONGEST_PHRASE = 200
_PREPOSITIONS = ("respecting", "regarding", "concerning", "including")  # "An Act respecting pay"
_NO_NEGATION = ("never", "no longer", "no more")


class Statement(NamedTuple):
    sentence: TaggedSentence
    frame_id: int
    predicate: int
    agent: Phrase | None
    verb: str
    preposition: str | None
    patient: Phrase | None
    negated: bool
    modal: str | None
    stance: str
    time_phrase: str | None
    resolved_pronoun: str | None
    flag: str | None
    restrictive: bool


def _time_phrase(sentence: TaggedSentence, frame: Frame) -> str | None:
    spans = (
        sentence.text[sentence.starts[start] - sentence.start_char : sentence.ends[end - 1] - sentence.start_char]
        for label, start, end in frame.roles
        if label == "ARGM-TMP"
    )
    return "; ".join(text for text in spans if text.lower() not in _NO_NEGATION) or None


def _or_missing(phrases: list[Phrase]) -> Sequence[Phrase | None]:
    distinct = {(phrase.key, phrase.negative): phrase for phrase in phrases if 0 < len(phrase.form) <= _LONGEST_PHRASE}
    return list(distinct.values()) or [None]


def extract_statements(sentences: Sequence[TaggedSentence]) -> Iterator[Statement]:
    trees = [Tree(sentence) for sentence in sentences if sentence.is_english]
    quotations = quoted_ranges(sentences)
    pronouns, short_names = Pronouns(), ShortNames(trees)
    for tree in trees:
        sentence = tree.sentence
        pronouns.advance(tree)
        stances = Stances(tree)
        for number, frame in enumerate(sentence.frames):
            if frame.verb == "be" or tree.deps[frame.predicate] in ("aux", "cop", "amod", "case", "compound"):
                continue
            if tree.lower[frame.predicate] in _PREPOSITIONS and tree.deps[frame.predicate] == "acl":
                continue
            found = find_participants(tree, frame)
            if not found.agents and not found.patients:
                continue
            holding = stances.of(frame.predicate)
            if any(sentence.starts[frame.predicate] in quotation for quotation in quotations):
                holding = holding.within("attributed")
            time_phrase, restrictive = _time_phrase(sentence, frame), is_restrictive(tree, frame.predicate)
            for pair in product(_or_missing(found.agents), _or_missing(found.patients)):
                agent, patient = (phrase and short_names.resolve(pronouns.resolve(phrase)) for phrase in pair)
                resolved = (
                    old.noun
                    for old, new in zip(pair, (agent, patient), strict=True)
                    if old and new and old.kind != new.kind
                )
                negated = (holding.negated + sum(phrase.negative for phrase in pair if phrase)) % 2 == 1
                yield Statement(
                    sentence=sentence,
                    frame_id=sentence.first_frame_id + number,
                    predicate=frame.predicate,
                    agent=agent,
                    verb=f"not-{found.verb}" if negated else found.verb,
                    preposition=found.preposition,
                    patient=patient,
                    negated=negated,
                    modal=holding.modal,
                    stance=holding.stance,
                    time_phrase=time_phrase,
                    resolved_pronoun=next(resolved, None),
                    flag=flag_of(agent, patient, found, negated),
                    restrictive=restrictive,
                )
