"""The word lists, and what follows from them."""

import tomllib
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any


def load_words(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "words" / f"{name}.toml").read_text("utf-8"))


GRAMMAR, NOUNS, REQUESTS = load_words("grammar"), load_words("nouns"), load_words("requests")
TALK = load_words("conversation")


class Phrases:
    """A set of phrases of one word or more, each with a meaning, to be matched against a run of words."""

    def __init__(self, meanings: dict[str, Any] | Iterable[str]) -> None:
        pairs = meanings.items() if isinstance(meanings, dict) else ((phrase, phrase) for phrase in meanings)
        self._meanings = {tuple(phrase.split()): meaning for phrase, meaning in pairs}
        self._longest = max(map(len, self._meanings))

    def match(self, words: Sequence[str], start: int = 0) -> tuple[Any, int] | None:
        """The meaning of the longest phrase that begins at `start`, and where it ends."""
        for end in range(min(start + self._longest, len(words)), start, -1):
            if (phrase := tuple(words[start:end])) in self._meanings:
                return self._meanings[phrase], end
        return None

    def skip(self, words: Sequence[str], start: int) -> int:
        """The first position from `start` on at which none of these phrases begins."""
        while found := self.match(words, start):
            start = found[1]
        return start


def _inverted(table: dict[str, list[str]]) -> dict[str, set[str]]:
    keys = defaultdict(set)
    for key, words in table.items():
        for word in words:
            keys[word].add(key)
    return dict(keys)


_SENSES, _PARENTS = _inverted(NOUNS["same"]), _inverted(NOUNS["kinds"])
BASIC_COLOUR = {word: basic for basic, words in GRAMMAR["colours"].items() for word in (basic, *words)}
WORN, SETTINGS = frozenset(NOUNS["worn"]), frozenset(NOUNS["settings"])
KNOWN_NOUNS = frozenset(
    (*_SENSES, *_PARENTS, *NOUNS["same"], *NOUNS["kinds"], *NOUNS["things"], *NOUNS["pairs"], *WORN, *SETTINGS)
)


def senses(noun: str) -> set[str]:
    """The noun and the listed words that it is another word for: "bike" gives bicycle and motorcycle too."""
    return {noun, *_SENSES.get(noun, ())}


@lru_cache(maxsize=1 << 12)
def _ancestors(noun: str) -> frozenset[str]:
    return frozenset(word for parent in _PARENTS.get(noun, ()) for word in (parent, *_ancestors(parent)))


def ancestors(nouns: Iterable[str]) -> set[str]:
    """Every listed word that one of the nouns is a kind of."""
    return {word for noun in nouns for word in _ancestors(noun)}


def is_person(noun: str | None) -> bool:
    return noun is not None and "person" in senses(noun) | ancestors(senses(noun))


def is_worn(noun: str | None) -> bool:
    return noun is not None and noun.split()[-1] in WORN


def opposites(noun: str) -> list[str]:
    """The words that this one rules out, as "woman" does "man"."""
    return [word for sense in sorted(senses(noun)) for word in NOUNS["opposites"].get(sense, ())]


def singular(word: str, known: Container[str] = KNOWN_NOUNS) -> str:
    """The singular of a plural noun; any other word as it is."""
    if word in NOUNS["plurals"]:
        return str(NOUNS["plurals"][word])
    if not word.endswith("s"):
        return word
    if word.endswith("ss"):
        return word
    guesses = [word[:-1], word[:-2], word[:-3] + "y", word[:-3] + "f", word[:-3] + "fe"]
    for guess in guesses if word.endswith("es") else guesses[:1]:
        if guess in known or guess in KNOWN_NOUNS:
            return guess
    if word.endswith(("us", "is", "as", "lens")) or len(word) < 4:
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def plural(noun: str) -> str:
    *modifiers, last = noun.split()
    irregular = {one: many for many, one in NOUNS["plurals"].items() if many != "cattle"} | {"sheep": "sheep"}
    if last in irregular:
        last = irregular[last]
    elif last in NOUNS["pairs"]:
        pass
    elif last.endswith(("s", "x", "ch", "sh")):
        last += "es"
    elif last.endswith("y") and last[-2:-1] not in "aeiou":
        last = last[:-1] + "ies"
    elif last.endswith(("ife", "lf", "af")):
        last = last.removesuffix("e")[:-1] + "ves"
    else:
        last += "s"
    return " ".join([*modifiers, last])
