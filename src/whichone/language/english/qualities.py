"""The words for what a scene lists of a thing: its colours, its size and its other attributes."""

from collections.abc import Collection, Iterator
from typing import Any

from whichone.core.colours import names_of, rgb_of
from whichone.core.description import Colour, Shade
from whichone.core.scene import Entity
from whichone.language.english import associations, dictionary
from whichone.language.english.amounts import with_article
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, SHADE_OF, load_words
from whichone.language.english.nouns import name_of
from whichone.language.english.tokens import plain, words_of_label

_LONGEST_SAYABLE = 40  # characters of an attribute's value


class Qualities:
    basic_colours = tuple(GRAMMAR["colours"])
    glue = frozenset(GRAMMAR["glue"])
    attribute_words = load_words("attributes")

    def is_colour(self, word: str) -> bool:
        return word in BASIC_COLOUR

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

    def denies(self, words: str) -> bool:
        return not set(words.lower().split()).isdisjoint(GRAMMAR["denials"])

    def is_word(self, word: str) -> bool:
        return dictionary.is_word(word)

    def words_for(self, colour: Colour, in_use: Collection[str]) -> set[str]:
        """What a thing of this colour may be listed as. "Navy" means navy where that is `in_use`, and else any blue."""
        return {word for name in colour.names for word in self._words_for(name, colour.shade, in_use)}

    def _words_for(self, name: str, shade: Shade | None, in_use: Collection[str]) -> set[str]:
        family = {word for word, basic in BASIC_COLOUR.items() if basic == BASIC_COLOUR[name]}
        is_particular = name not in self.basic_colours and name != "gray"
        if is_particular and name in in_use:
            return {name}
        if name in in_use and not shade:
            return family - {word for hues in GRAMMAR["like_hues"] if name not in hues for word in hues}
        return _of_like_hue(f"{shade} {name}" if shade else name, in_use) or family

    def words_against(self, colour: Colour) -> set[str]:
        """The words for the other shade."""
        return {word for word, shade in SHADE_OF.items() if colour.shade not in (None, shade)}

    def words_of(self, text: str) -> list[str]:
        """Of a label, a key or a value."""
        return words_of_label(text)

    def base(self, word: str) -> str:
        """Heavy, for "heaviest", and wood, for "wooden"."""
        for stem in (word[:-2], word[:-3]) if word.endswith(("en", "ic")) else ():  # "woollen" and "metallic" double
            if self.material_of(stem):
                return stem
        adjective = dictionary.lemma(word, "adjective")
        return adjective if adjective != word else associations.base_form(word)

    def as_verb(self, word: str) -> str:
        """Mark, for "marked", which is an adjective too."""
        return dictionary.lemma(word, "verb")

    def material_of(self, word: str) -> str | None:
        """Metal, for "steel"."""
        sorts = {sort: name for name, own in self.attribute_words["materials"].items() for sort in (name, *own)}
        return sorts.get(word) or next((name for sort, name in sorts.items() if self.is_kind_of(word, sort)), None)

    def is_kind_of(self, noun: str, broader: str) -> bool:
        return dictionary.is_kind_of(noun, broader)

    def numbers_in(self, text: str) -> list[int]:
        words = filter(_is_number, words_of_label(text))
        return [int(word) if word.isdecimal() else GRAMMAR["numerals"].index(word) + 1 for word in words]

    def sayable(self, entity: Entity) -> dict[str, tuple[str, Any]]:
        """The words for each attribute that is said as a quality, with its key and value."""
        return {words: pair for pair in entity.attributes.items() if (words := self._as_quality(*pair))}

    def _as_quality(self, key: str, value: Any) -> str | None:
        table = self.attribute_words
        name = " ".join(word for word in words_of_label(str(key)) if word not in table["auxiliaries"])
        words = str(value).lower() if isinstance(value, bool) else _sayable(value)
        if words in table["yes"]:
            return name
        if words in table["no"]:
            sides = (pair for one, other in table["complements"] for pair in ((one, other), (other, one)))
            return next((str(other[0]) for one, other in sides if name in one), None)
        is_colour = key == "colour" and (rgb_of(value) or set(words.split()) & BASIC_COLOUR.keys())
        if is_colour or name in table["owners"] or words in table["unstated"] or words[0].isdigit():
            return None
        if key in ("orientation", "facing"):
            return f"facing {words}"
        return f"{key} {with_article(words)}" if key in ("wearing", "holding") else words


def _of_like_hue(name: str, words: Collection[str]) -> set[str]:
    return {word for group in GRAMMAR["like_hues"] if name in group for word in group if word in words}


def _is_number(word: str) -> bool:
    return (word.isascii() and word.isdecimal() and len(word) < 10) or word in GRAMMAR["numerals"]


def _words(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list | tuple) else [value]:
        if item is not None and not isinstance(item, bool):
            yield from plain(str(item)).split()


def _sayable(value: Any) -> str:
    """Numbers are said as measures."""
    items = value if isinstance(value, list | tuple) else [value]
    return " ".join(plain(item) for item in items if isinstance(item, str) and len(item) <= _LONGEST_SAYABLE)
