"""The word lists, and what follows from them."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from typing import Any


def load_words(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "words" / f"{name}.toml").read_text("utf-8"))


GRAMMAR, NOUNS = load_words("grammar"), load_words("nouns")


def _inverted(table: dict[str, list[str]]) -> dict[str, set[str]]:
    keys = defaultdict(set)
    for key, words in table.items():
        for word in words:
            keys[word].add(key)
    return dict(keys)


_SENSES, _PARENTS = _inverted(NOUNS["same"]), _inverted(NOUNS["kinds"])
BASIC_COLOUR = {word: basic for basic, words in GRAMMAR["colours"].items() for word in (basic, *words)}
SHADE_OF = {word: shade for shade, words in GRAMMAR["shades"].items() for word in words}
SHAPE_OF = {word: shape for shape, words in GRAMMAR["shapes"].items() for word in words}
# The key of each word's rank, and whether it is a comparative or a superlative.
SIZE_OF = {
    word: (key, bool(is_graded))
    for key, lists in GRAMMAR["sizes"].items()
    for is_graded, words in enumerate(lists)
    for word in words
}
OWNER_OF = {word: owner for owner, words in GRAMMAR["possessives"].items() for word in words}
WORN, SETTINGS = frozenset(NOUNS["worn"]), frozenset(NOUNS["settings"])
KNOWN_NOUNS = frozenset(
    (*_SENSES, *_PARENTS, *NOUNS["same"], *NOUNS["kinds"], *NOUNS["things"], *NOUNS["pairs"], *WORN, *SETTINGS)
)


def senses(noun: str) -> set[str]:
    """The noun and the listed words that it is another word for: "bike" gives bicycle and motorcycle too."""
    return {noun, *_SENSES.get(noun, ())}


@lru_cache(maxsize=1 << 12)
def ancestors_of(noun: str) -> frozenset[str]:
    return frozenset(word for parent in _PARENTS.get(noun, ()) for word in (parent, *ancestors_of(parent)))


def ancestors(nouns: Iterable[str]) -> set[str]:
    """Every listed word that one of the nouns is a kind of."""
    return {word for noun in nouns for word in ancestors_of(noun)}


def is_person(noun: str | None) -> bool:
    return noun is not None and "person" in senses(noun) | ancestors(senses(noun))


def is_worn(noun: str | None) -> bool:
    return noun is not None and noun.split()[-1] in WORN


def opposites(noun: str) -> list[str]:
    """The words that this one rules out, as "woman" does "man"."""
    return [word for sense in sorted(senses(noun)) for word in NOUNS["opposites"].get(sense, ())]
