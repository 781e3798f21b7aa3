"""The words by which things are sorted and put in order."""

from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import GRAMMAR

_KEYS = GRAMMAR["sorting"]


class Arranging:
    colour, kind = "colour", "kind"

    def is_colour(self, key: str) -> bool:
        return singular(key) in _KEYS["colour"]

    def is_kind(self, key: str) -> bool:
        return singular(key) in _KEYS["kind"]

    def size_for(self, key: str) -> str | None:
        """The rank that goes with it: "tall", for "height"."""
        return next((size for size in GRAMMAR["sizes"] if singular(key) in _KEYS.get(size, ())), None)
