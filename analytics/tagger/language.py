"""Whether a sentence is English, by a vote of its words. Names abstain, and English wins a tie."""

from collections.abc import Sequence
from functools import lru_cache

from analytics.tagger.lemmas import Lemmatizer
from analytics.tagger.pieces import straighten_quotes

_ENGLISH = frozenset(
    """the of and to that this these those it its be are were been being has have had does did not n't would shall
    should can could may might must we you he she they him them his our your their my us who whom whose which what when
    where why how with from by at into about against between through during without upon than then there because if
    but or nor while whereas although though since unless until whether itself myself ourselves themselves himself
    herself anyone everyone anything everything something everybody anybody others yes 's 're 've 'll 'm""".split()
)
# Common both in English and in a language below.
_SHARED = frozenset(
    """a i in is on an as no me so do for was her will am also per pro non via ad ex
    die hat den war bin pour son ton plus par con van met door""".split()
)
# The commonest words of languages heard beside English in parliaments, except those that are English words too.
_FOREIGN = frozenset(
    " ".join(
        {
            "French": """le la les un une des du de et est sont que qui ne pas je il elle nous vous ils ce cette ces
                au aux en dans sur avec mais ou où à été être avons avez ont fait très leur notre votre nos vos mon mes
                ses sa se y tous tout merci beaucoup monsieur bonjour bienvenue oui ça suis aussi comme voilà""",
            "Spanish and Portuguese": """el los las una del al por para es su sus lo pero como más muy gracias señor
                señora esta este uma um não da dos das os em obrigado""",
            "German and Dutch": """der das und ist nicht ich wir sie ein eine zu mit von auf für dem dass sich sind
                auch danke het een ik niet dat zijn voor wij""",
            "Italian": "di che della è sono gli questo grazie",
            "Welsh and Irish": "yn yr mae ac ar ei bod wedi hyn diolch fawr iawn rwy agus ag tá sé sí ní bhí raibh",
        }.values()
    ).split()
)
_LAST_LATIN = "\u024f"


class LanguageCheck:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer
        self._vote = lru_cache(maxsize=100_000)(self._weigh)

    def is_english(self, words: Sequence[str]) -> bool:
        if not words:
            return True
        # The first word's capital does not make it a name.
        first = words[0].lower() if words[0].lower() in _FOREIGN and words[0].istitle() else words[0]
        if len(words) > 1 and words[1].istitle() and words[1].lower() not in _FOREIGN:  # "Los Angeles"
            first = words[0]
        return self._vote(first) + sum(map(self._vote, words[1:])) > -2

    def _weigh(self, word: str) -> int:
        """Above 0 for English, below 0 for another language."""
        lower = straighten_quotes(word).lower()
        letters = lower.replace("'", "")
        if lower in _ENGLISH:
            return 3
        if lower in _SHARED or not letters[:1].isalpha():
            return 0
        if letters[0] > _LAST_LATIN:
            return -2
        is_name = word[0].isupper()
        if lower in _FOREIGN or lower.startswith(("l'", "j'", "qu'", "c'", "n'", "d'", "s'")):
            return 0 if is_name else -2
        if len(letters) < 3 or not letters.isalpha():
            return 0
        if self._lemmatizer.knows(lower):
            return 1
        return 0 if is_name else -1 if letters.isascii() else -2
