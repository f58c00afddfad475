"""The cue phrases of the paper's method, and its two rules.

The paper gives only examples for respect, advocacy and constructive proposal. The rest follow the codebook.
"""

import re

_PHRASES = {
    "interruption": "order, point of order, yield, time has expired, sit down, shame, excuse me, stop the clock",
    "explanation": "for example, for instance, in fact, according to, percent, in other words, that is, report",
    "causal_reasoning": "because, therefore, so that, that is why, as a result, leads to, due to, in order to, if",
    "narrative": "story, i remember, when i was, told me, years ago, my father, my mother, was born, his life",
    "question": "",
    "response": "yes, no, the answer, the question, as i said, as i indicated, the member is, i can confirm",
    "advocacy": "unemployed, youth, homeless, constituents, victims, seniors, elders, families, workers, farmers, "
    "veterans, children, students, my riding",
    "public_interest": "public interest, common good, taxpayers, future generations, our nation, our country, "
    "all residents, everyone, democracy, national security",
    "disrespect": "shame, shameful, ridiculous, nonsense, hypocrisy, incompetent, mislead, disgrace, failed, arrogant",
    "respect": "thank you, welcome, i apologize, i apologise, thanks, i thank, congratulate, congratulations",
    "counterarguments": "however, although, on the other hand, some say, argue, argument, claim, critics, not true",
    "constructive_proposal": "suggest, propose, alternative, can we, have we, my idea, we could, one option",
}
VOCABULARIES = {indicator: phrases.split(", ") if phrases else [] for indicator, phrases in _PHRASES.items()}
_RESPECT = re.compile(rf"\b(?:{'|'.join(VOCABULARIES['respect'])})\b")


def asks_by_rule(text: str) -> bool:
    return "?" in text


def respects_by_rule(text: str) -> bool:
    lowered = text.lower()
    # The pattern alone would be a large part of the cost of scoring.
    found = [start for phrase in VOCABULARIES["respect"] if (start := lowered.find(phrase)) >= 0]
    return bool(found) and _RESPECT.search(lowered, min(found)) is not None


RULES = {"question": asks_by_rule, "respect": respects_by_rule}
