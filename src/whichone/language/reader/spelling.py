"""What a mistyped or misheard word was meant to be. Its tag says what kind of word to look for."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from whichone.language.english import dictionary
from whichone.language.english.inflection import plural, singular
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, SHADE_OF, SIZE_OF

SOUNDALIKES = Path(__file__).with_name("soundalikes.json")

_NUMBERS = frozenset((*GRAMMAR["numerals"], *GRAMMAR["ordinals"], *GRAMMAR["counts"], *GRAMMAR["fractions"]))
_STAND_INS = frozenset((*GRAMMAR["pronouns"], *GRAMMAR["proforms"], *GRAMMAR["demonstratives"]))
_EXPECTED: dict[str, Collection[str]] = {
    "quality": {*BASIC_COLOUR, *SHADE_OF},
    **dict.fromkeys(("count", "nth", "amount", "gap"), _NUMBERS),
    **dict.fromkeys(("big", "small"), SIZE_OF),
    **dict.fromkeys(("thing", "things", "receiver"), _STAND_INS),
    "name": _NUMBERS,
}
_OF_THE_SCENE = ("quality", "thing", "things", "receiver", "name")


@dataclass(frozen=True)
class Names:
    """What the things of one scene are called."""

    nouns: Collection[str] = ()  # labels, aliases, and taught or given names
    values: Collection[str] = ()  # the words of their attributes

    @cached_property
    def words(self) -> frozenset[str]:
        own = {word for name in (*self.nouns, *self.values) for word in name.split()}
        return frozenset((*own, *(plural(name.split()[-1]) for name in self.nouns if name.strip())))


def meant_by(typed: str, tag: str, names: Names) -> str:
    """A word that makes sense as it stands is left so, and so is an abbreviation in capitals."""
    word = typed.lower()
    expected, in_scene = _EXPECTED.get(tag, ()), names.words if tag in _OF_THE_SCENE else frozenset()
    if not (expected and word.isalpha()) or word in expected or word in in_scene or singular(word) in in_scene:
        return word
    if heard := next((one for one in soundalikes().get(word, ()) if one in expected or one in in_scene), None):
        return word if singular(word) in KNOWN_NOUNS and heard not in in_scene else heard
    if dictionary.is_word(word) or singular(word) in KNOWN_NOUNS or (typed.isupper() and len(typed) <= 4):
        return word
    preferred = in_scene.union(expected)
    mended = dictionary.respelt(word, preferred)
    is_trusted = mended and (set(mended.split()) <= preferred or (tag != "name" and singular(mended) in KNOWN_NOUNS))
    return mended if mended and is_trusted else word


@cache
def soundalikes() -> dict[str, list[str]]:
    """For a word, the common ones that are pronounced as it is. `training/reader/soundalikes.py` derives them."""
    groups: list[str] = json.loads(SOUNDALIKES.read_text("utf-8"))
    alike: dict[str, list[str]] = {}
    for group in map(str.split, groups):
        for word in group:
            alike.setdefault(word, []).extend(other for other in group if other != word)
    return alike
