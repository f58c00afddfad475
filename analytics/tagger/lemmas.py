"""Lemmas from spaCy's English tables (WordNet's), chosen by the tagger's part of speech.

spaCy's own rule takes the first listed exception, which makes "taxis" of "taxes", and guesses badly at unlisted words.
"""

import re
from functools import cache, lru_cache
from typing import Any

from analytics.tagger.pieces import straighten_quotes

_CLASSES = {
    "NNS": "noun",
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), "verb"),
    **dict.fromkeys(("JJR", "JJS"), "adj"),
    **dict.fromkeys(("RBR", "RBS"), "adv"),
}
_CONTRACTIONS = {"n't": "not", "'m": "be", "'re": "be", "'ve": "have", "'ll": "will", "'em": "them", "i": "I"}
_CLIPPED_MODALS = {"ca": "can", "wo": "will", "sha": "shall", "'d": "would"}
_VERB_FORMS = {"'s": "be", "'d": "have", "am": "be", "are": "be", "ai": "be", "gon": "go"}
# Where the tables' answer is a rare word, or changes the meaning.
_PREFERRED = {
    "noun": {
        **{word: word for word in """data media news series species politics economics ethics physics means thanks
           headquarters proceeds odds goods arms customs earnings savings premises clothes remains whereabouts
           congratulations people police agenda bacteria graffiti stamina diabetes""".split()},
        "leaves": "leaf", "axes": "axe", "men": "man", "women": "woman", "lives": "life", "analyses": "analysis",
        "lenses": "lens", "monies": "money",
    },
    "verb": {
        "bit": "bite", "fell": "fall", "lay": "lie", "rent": "rent", "bore": "bear", "born": "bear", "routed": "route",
        "routing": "route", "bathed": "bathe", "bathing": "bathe", "taxis": "taxi", "putting": "put", "feed": "feed",
        "stricken": "strike", "hogtied": "hogtie", "eking": "eke",
    },
    "adj": {"better": "good", "best": "good", "worse": "bad", "worst": "bad", "further": "further"},
    "adv": {"better": "well", "best": "well", "further": "further"},
}  # fmt: skip
# "Enrolled" belongs to "enrol" and "enroll" alike, so the two must be one verb.
_DOUBLE_L = {verb: f"{verb}l" for verb in "appal distil enrol enthral fulfil instal instil".split()}
# Tagged as a present, these are far likelier to be a mistagged past than "to saw" or "to fell".
_PAST_IN_DISGUISE = {"VB": ("saw", "fell", "felt"), "VBP": ("saw", "fell", "felt", "found")}
_PREFIX = re.compile(r"(?:.*-|re|un|de|pre|mis|dis|over|under|out|co|up|down|off)")
# A stem that needs its "e" back: "incentiviz", "means-tabl". A short stem without it would have doubled: "hop".
_LOST_E = re.compile(r"(?:[iy][sz]|[^aeiou]at|[^aeiou][aiou][dk]|[^aeiou]ur|[bcdgkptz]l|[cuv]|[dr]g|ang|[^s]s)$")
_SHORT_VOWEL = re.compile(r"(?:^|[^aeiou]|qu)[aeiouy][^aeiouwxy]$")


@cache
def english_tables() -> dict[str, Any]:
    """Call after `blank_english`, which imports spaCy cheaply."""
    from spacy.util import load_language_data, registry

    files = registry.lookups.get("en")
    return {name: load_language_data(files[f"lemma_{name}"]) for name in ("index", "exc", "rules")}


class Lemmatizer:
    def __init__(self) -> None:
        tables = english_tables()
        self._known = {word_class: frozenset(words) for word_class, words in tables["index"].items()}
        self._irregular = tables["exc"]
        self._rules = tables["rules"]
        self.lemma = lru_cache(maxsize=100_000)(self._lemma)

    def knows(self, word: str) -> bool:
        """Whether a word in lower case is a form of an English noun, verb, adjective or adverb."""
        return any(self._listed(word, word_class) for word_class in _PREFERRED)

    def verb_lemma(self, word: str, tag: str) -> str:
        """For a word that has roles, which is a verb even where its tag says otherwise."""
        if not tag.startswith("VB"):
            tag = "VB"
        return self.lemma(word, tag)

    def _lemma(self, word: str, tag: str) -> str:
        """In lower case, except for names and "I". Pronouns keep their case form: "us" stays "us"."""
        lemma = self._choose(straighten_quotes(word).replace("\xad", "") or word, tag)
        return _DOUBLE_L.get(lemma, lemma)

    def _choose(self, word: str, tag: str) -> str:
        if tag in ("NNP", "NNPS"):
            return word
        if tag == "NNS" and re.fullmatch(r"[A-Z]{2,}'?s", word):
            return word[:-1].rstrip("'").lower()
        lower = word.lower()
        if lower in _CONTRACTIONS:
            return _CONTRACTIONS[lower]
        if lower == "nt" and tag == "RB":
            return "not"
        if lower == "'s" and tag == "PRP":
            return "us"
        if tag == "MD":
            return _CLIPPED_MODALS.get(lower, lower)
        if tag.startswith("VB") and lower in _VERB_FORMS:
            return _VERB_FORMS[lower]
        if tag in _PAST_IN_DISGUISE and (lower in _PAST_IN_DISGUISE[tag] or lower not in self._known["verb"]):
            return self._listed(lower, "verb") or lower
        if tag not in _CLASSES or lower[0].isdigit():
            return lower
        return self._listed(lower, _CLASSES[tag]) or self._unlisted(lower, _CLASSES[tag])

    def _listed(self, word: str, word_class: str) -> str | None:
        if word in _PREFERRED[word_class]:
            return _PREFERRED[word_class][word]
        known = self._known[word_class]
        rules = self._rules.get(word_class, ())
        regular = [stem for old, new in rules if word.endswith(old) and (stem := word[: -len(old)] + new) in known]
        regular = [stem for stem in regular if len(stem) > 1 and not word.endswith("ss")]
        irregular = self._irregular[word_class].get(word, ())
        if irregular and not (word_class == "noun" and regular and irregular[0] not in regular):
            return next((stem for stem in irregular if stem in known), irregular[0])
        if not regular:
            return word if word in known else None
        if word_class == "verb" and word in known and not word.endswith("s") and word.endswith("eed"):
            return word
        return self._likeliest(word, regular, word_class)

    @staticmethod
    def _likeliest(word: str, stems: list[str], word_class: str) -> str:
        """Between such stems as "hop" and "hope", or "sing" and "singe"."""
        bare = min(stems, key=len)
        if f"{bare}e" not in stems:
            return stems[0]
        if word.endswith("s"):
            return bare if bare.endswith(("ss", "x", "ch", "sh", "zz")) else f"{bare}e"
        return f"{bare}e" if len(bare) < 3 or _SHORT_VOWEL.search(bare) or _LOST_E.search(bare) else bare

    def _unlisted(self, word: str, word_class: str) -> str:
        if word_class == "noun":
            if word.endswith("men"):
                return f"{word[:-3]}man"
            return _without_s(word)
        if word_class != "verb":
            return word
        prefix = _PREFIX.match(word)
        if prefix and len(rest := word[prefix.end() :]) > 3 and (stem := self._listed(rest, "verb")):
            return prefix[0] + stem
        if word.endswith("ied"):
            return f"{word[:-3]}y"
        stem = re.sub(r"(?<=...)(?:ed|ing)$", "", word)
        if stem == word:
            return _without_s(word)
        if re.search(r"([bdgmnprt])\1$", stem):
            return stem[:-1]
        nouns = self._known["noun"]
        return f"{stem}e" if stem not in nouns and (f"{stem}e" in nouns or _LOST_E.search(stem)) else stem


def _without_s(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "'s")):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
