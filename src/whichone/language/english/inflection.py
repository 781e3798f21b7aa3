"""The singular and plural of nouns."""

from collections.abc import Container
from functools import lru_cache

from pluralizer import Pluralizer

from whichone.language.english import dictionary
from whichone.language.english.lexicon import KNOWN_NOUNS, NOUNS

_RULES = Pluralizer()  # type: ignore[no-untyped-call]
_SHORTEST_PLURAL = 4  # letters, unless the singular is known: "was" and "his" are no plurals


def singular(word: str, known: Container[str] = KNOWN_NOUNS) -> str:
    """The singular of a plural noun; any other word as it is. A name that is `known` outranks the rules."""
    ruled = by_rule(word)
    guesses = [word[:-1], ruled] if word.endswith("s") and not word.endswith("ss") else [ruled]
    if listed := next((guess for guess in guesses if guess in known or guess in KNOWN_NOUNS), None):
        return listed
    if ruled == word:
        return word[:-1] if word in NOUNS["pairs"] else word
    if dictionary.is_word(word):  # the rules take "lens" and "ramen" for plurals
        return word if dictionary.lemma(word, "noun") == word and not dictionary.thingness(ruled) else ruled
    return ruled if word.endswith("s") and len(word) >= _SHORTEST_PLURAL else word


def plural(noun: str) -> str:
    *modifiers, last = noun.split()
    return " ".join([*modifiers, last if last in NOUNS["pairs"] else _RULES.plural(last)])


@lru_cache(maxsize=1 << 14)
def by_rule(word: str) -> str:
    """Only the end of a word inflects, and the rules take time for every letter."""
    return word[:-30] + str(_RULES.singular(word[-30:]))
