"""One wording for phrases that differ only in spelling, order or a word that carries no politics of its own."""

import re
from functools import lru_cache

from analytics.narratives.phrases import ABBREVIATIONS
from analytics.narratives.syntax import words


def _listed(listing: str) -> dict[str, str]:
    """From lines of `usual other other`, in which `_` stands for a space."""
    lines = [[entry.replace("_", " ") for entry in line.split()] for line in listing.split(";")]
    return {other: usual for usual, *others in lines for other in others}


# Not "death tax" and "estate tax", nor "illegal alien" and "illegal immigrant": there the choice is the finding.
_SAME_WORDS = _listed(
    """child kid youngster; doctor physician; increase hike; country nation; car automobile; gas gasoline;
    drug pharmaceutical; cut reduction; labor labour; program programme; defense defence; license licence;
    offense offence; center centre; check cheque; father dad; mother mom mum; company firm; plane airplane aeroplane;
    gun firearm; earthquake quake; small smaller; large larger; education educational; pupil schoolchild"""
)
_SAME_PHRASES = _listed(
    """people person individual folk; senior senior_citizen; youth young_people young_person; help assistance;
    police_officer policeman law_enforcement_officer; insurance_company insurer insurance_carrier;
    armed_force armed_service; public general_public; staff staff_member; health_care medical_care;
    health_insurance health_coverage health_insurance_coverage health_care_coverage; trade_agreement trade_deal;
    terrorist_group terrorist_organization; war_on_terrorism war_against_terrorism war_on_terror war_against_terror;
    coronavirus covid covid_19; local_authority local_council; deficit budget_deficit; surplus budget_surplus;
    drug_company drug_manufacturer drug_maker; mental_illness mental_health_illness"""
)
_NATIONALITIES = _listed(
    """america american; canada canadian; britain british; scotland scottish; wales welsh; australia australian;
    ireland irish; france french; germany german; italy italian; spain spanish; greece greek; poland polish;
    turkey turkish; ukraine ukrainian; russia russian; armenia armenian; israel israeli; palestine palestinian;
    iraq iraqi; iran iranian; syria syrian; lebanon lebanese; egypt egyptian; libya libyan; sudan sudanese;
    afghanistan afghan; pakistan pakistani; china chinese; taiwan taiwanese; tibet tibetan; japan japanese;
    korea korean; vietnam vietnamese; burma burmese; mexico mexican; cuba cuban; haiti haitian; colombia colombian;
    venezuela venezuelan; ontario ontarian; alberta albertan"""
)
_OF_A_NATION = words("people government regime citizen economy")
_OUR = re.compile(r"(?<=\w\w\w)our(?=hood|\b)")
_PAIR = re.compile(r"(\w+) and (\w+)(?= \w+$)")


def spell_out(phrase: str) -> list[str]:
    """Its words, with "U.N." as "United Nations"."""
    return " ".join([ABBREVIATIONS.get(part, part) for part in phrase.split() if part != "the"]).split()


@lru_cache(maxsize=100_000)
def _usual_word(word: str) -> str:
    american = _OUR.sub("or", word).replace("isation", "ization")
    return _SAME_WORDS.get(american, american)


def usual_wording(phrase: str) -> tuple[str, ...]:
    """As "health care cost" is for "cost of health care"."""
    phrase = " ".join(map(_usual_word, spell_out(phrase)))
    phrase = _SAME_PHRASES.get(phrase, phrase)
    if " and " in phrase:  # "chemical and biological weapons", in either order
        phrase = _PAIR.sub(lambda pair: " and ".join(sorted(pair.groups())), phrase)
    head, _, complement = (f"{phrase} people" if phrase in _NATIONALITIES else phrase).partition(" of ")
    *modifiers, last = f"{complement} {head}".split() or [phrase]
    if last in _OF_A_NATION:
        modifiers = [_NATIONALITIES.get(word, word) for word in modifiers]
    return (*modifiers, last)


def is_listed(phrase: str, other: str) -> bool:
    """Whether they are known to be the same, and so need no second opinion from their embeddings."""
    return spell_out(_SAME_PHRASES.get(phrase, phrase)) == spell_out(_SAME_PHRASES.get(other, other))
