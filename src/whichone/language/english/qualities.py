"""The words for what a scene lists of a thing: its colours, its size and its other attributes."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from whichone.core.colours import names_of, rgb_of
from whichone.core.description import Colour, Shade
from whichone.core.scene import Entity
from whichone.language.english.amounts import with_article
from whichone.language.english.determiners import numeral
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, SHADE_OF
from whichone.language.english.loose.words import is_quality, is_thing
from whichone.language.english.nouns import name_of
from whichone.language.english.tokens import plain, words_of_label

_GLUE = frozenset((*GRAMMAR["glue"], *GRAMMAR["orientations"]))
_LONGEST_SAYABLE = 40  # characters of an attribute's value


class Qualities:
    basic_colours = tuple(GRAMMAR["colours"])

    def basic(self, colour_word: str) -> str:
        """Blue, for "navy"."""
        return str(BASIC_COLOUR[colour_word])

    def colour_words(self, entity: Entity) -> set[str]:
        """The words of its listed colour, or else the colours in its label."""
        listed = entity.attributes.get("colour")
        if rgb := rgb_of(listed):
            return set(names_of(rgb))
        words = set(words_of_label(listed) if isinstance(listed, str) else _words(listed))
        return words or set(name_of(entity.label).split()[:-1]) & BASIC_COLOUR.keys()

    def listed_colours(self, entity: Entity) -> tuple[Colour, ...]:
        listed = entity.attributes.get("colour")
        if rgb := rgb_of(listed):
            return (Colour((names_of(rgb)[0],)),)
        words = words_of_label(listed) if isinstance(listed, str) else _sayable(listed).split()
        pairs = zip(["", *words], words, strict=False)
        return tuple(Colour((word,), SHADE_OF.get(before)) for before, word in pairs if word in BASIC_COLOUR)

    def words_for(self, colour: Colour, in_use: Collection[str]) -> set[str]:
        """What a thing of this colour may be listed as. "Navy" means navy where that is `in_use`, and else any blue."""
        return {word for name in colour.names for word in self._words_for(name, colour.shade, in_use)}

    def _words_for(self, name: str, shade: Shade | None, in_use: Collection[str]) -> set[str]:
        family = {word for word, basic in BASIC_COLOUR.items() if basic == BASIC_COLOUR[name]}
        is_particular = name not in self.basic_colours and name != "gray"
        if is_particular and name in in_use:
            return {name}
        if name in in_use and not shade:
            return family
        return _of_like_hue(f"{shade} {name}" if shade else name, in_use) or family

    def words_against(self, colour: Colour) -> set[str]:
        """The words for the other shade."""
        return {word for word, shade in SHADE_OF.items() if colour.shade not in (None, shade)}

    def size_words(self, key: str) -> list[str]:
        return list(GRAMMAR["sizes"][key][0])

    def is_listed(self, text: str, entity: Entity) -> bool:
        """Whether every word that matters in the text is in the entity's label or among its attributes."""
        wanted = set(plain(text).split()) - _GLUE
        listed = set(name_of(entity.label).split())
        for key, value in entity.attributes.items():
            words = set(_words(key if _is_yes(value) else value))
            listed |= words
            if words & wanted:  # "facing left", for {"facing": "left"}
                listed |= set(plain(key).split())
        return bool(wanted) and all(word in listed or word.removesuffix("en") in listed for word in wanted)  # "wooden"

    def is_denied(self, text: str, entity: Entity, keys: Collection[str]) -> bool:
        """Whether its attributes say otherwise: {"open": false}, or another value under one of the `keys`."""
        wanted = set(plain(text).split()) - _GLUE
        for key, value in entity.attributes.items():
            if value is False and wanted & set(plain(key).split()):
                return True
            said = set(_words(value)) if isinstance(value, str) else set()
            is_opposed = any({one, other} <= wanted | said for one, other in GRAMMAR["antonyms"])
            if said and not wanted & said and (key in keys or is_opposed):
                return True
        return False

    def keys_of(self, text: str, entities: Iterable[Entity]) -> set[str]:
        """Those under which some entity lists the words: "material", for "wooden"."""
        wanted = {form for word in plain(text).split() for form in (word, word.removesuffix("en"))} - _GLUE
        return {key for one in entities for key, value in one.attributes.items() if wanted & set(_words(value))}

    def is_quality(self, text: str) -> bool:
        """Whether it is understood as something that a thing can be, so that a closed scene would have listed it."""
        return is_quality(text) or is_thing(text)

    def numbers_in(self, text: str) -> list[int]:
        words = words_of_label(text)
        return [int(word) if word.isdecimal() else numeral(word) or 0 for word in words if _is_number(word)]

    def sayable(self, entity: Entity) -> dict[str, tuple[str, Any]]:
        """The words for each attribute that can be said, with its key and value."""
        return {words: pair for pair in entity.attributes.items() if (words := _as_attribute(*pair))}


def _of_like_hue(name: str, words: Collection[str]) -> set[str]:
    return {word for group in GRAMMAR["like_hues"] if name in group for word in group if word in words}


def _is_number(word: str) -> bool:
    return (word.isascii() and word.isdecimal() and len(word) < 10) or word in GRAMMAR["numerals"]


def _is_yes(value: Any) -> bool:
    """Then the key is the attribute, as in {"open": true}."""
    return value is True or (isinstance(value, str) and value.lower() in ("yes", "true"))


def _words(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list | tuple) else [value]:
        if item is not None and not isinstance(item, bool):
            yield from plain(str(item)).split()


def _sayable(value: Any) -> str:
    """Numbers are measurements, which nobody says."""
    items = value if isinstance(value, list | tuple) else [value]
    return " ".join(plain(item) for item in items if isinstance(item, str) and len(item) <= _LONGEST_SAYABLE)


def _as_attribute(key: str, value: Any) -> str | None:
    words = plain(key) if _is_yes(value) else _sayable(value)
    if words in ("", "no", "false") or (
        key == "colour" and (rgb_of(value) or set(words.split()) & BASIC_COLOUR.keys())
    ):
        return None
    if key in ("orientation", "facing"):
        return f"facing {words}"
    if key == "owner":
        return None if " " in words else f"of {words}"
    return f"{key} {with_article(words)}" if key in ("wearing", "holding") else words
