"""An entity's attributes in one flat form, however their keys are spelt and their values nested."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.language.quantities import listed_unit, units_of

QUALITIES = ENGLISH.qualities
WORDS = QUALITIES.attribute_words

Words = tuple[str, ...]
Truth = bool | None  # None is unknown

_LONGEST_TEXT = 200  # characters of a key or a value that are read
_LONGEST_KEY = 30  # letters of one that is taken apart
_DEEPEST = 3  # levels of nested values
_KEY_PART = re.compile(r"[^\W_]+|%")
_KEY_UNITS = frozenset(WORDS["key_units"])

CLAIMED = frozenset(key for scale in WORDS["scales"].values() for keys in scale["keys"] for key in keys)


class Entry(NamedTuple):
    """One value. `{"netWeight_kg": 5}` has the key ("net", "weight"), the text "5" and the unit "kg"."""

    key: Words
    text: str
    unit: str = ""
    flag: Truth = None  # if the value is a yes or a no

    @property
    def words(self) -> Words:
        return words_of(self.text) if self.flag is None else ()

    @property
    def whole_unit(self) -> str:
        """With the word before it, if the two name one unit, as in `area_square_feet`. This may start Pint."""
        both = f"{self.key[-1]} {self.unit}" if self.key and self.unit else ""
        return both if both and units_of(both) else self.unit


def entries_of(entity: Entity) -> list[Entry]:
    return entries_in(entity.attributes)


def entries_in(attributes: Mapping[str, Any]) -> list[Entry]:
    return list(_entries((), attributes, _DEEPEST)) if attributes else []


def names_of(entity: Entity) -> list[Entry]:
    """Its label and its aliases, which have no key."""
    return [Entry((), name[:_LONGEST_TEXT]) for name in (entity.label, *entity.aliases)]


def words_of(text: str) -> Words:
    return tuple(QUALITIES.words_of(text[:_LONGEST_TEXT]))


def has_phrase(words: Sequence[str], phrase: Sequence[str]) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(words)} "


def is_among(key: Words, names: Iterable[str]) -> bool:
    """Whether one of the names is part of the key."""
    return any(has_phrase(key, [name]) for name in names)


def affirmed(words: Words) -> Words:
    """Without the words that are denied, as in "not fragile" and "latex free"."""
    around = zip(("", *words), words, (*words[1:], ""), strict=False)
    return tuple(word for before, word, after in around if before not in WORDS["negations"] and after != "free")


def agreed(truths: Iterable[Truth]) -> Truth:
    """What all the readings say, if they say the same."""
    distinct = set(truths)
    return distinct.pop() if len(distinct) == 1 else None


def as_array(truths: Iterable[Truth]) -> Floats:
    return np.array([math.nan if truth is None else truth for truth in truths], dtype=float)


def _entries(key: Words, value: Any, depth: int) -> Iterator[Entry]:
    if isinstance(value, Mapping):
        for inner, own in _with_units(value).items() if depth else ():
            yield from _entries((*key, *_key_words(inner)), own, depth - 1)
    elif isinstance(value, list | tuple):
        for item in value if depth else ():
            yield from _entries(key, item, depth - 1)
    elif (text := _text_of(value)).lower() not in WORDS["unstated"]:
        flag = True if text.lower() in WORDS["yes"] else False if text.lower() in WORDS["no"] else None
        if flag is None and (length := _unit_length(key)):
            name, unit = key[:-length], " ".join(key[-length:])
            yield Entry(name[:-1] if name[-1] == "in" else name, text, unit)
        else:
            yield Entry(key, text, flag=flag)


def _unit_length(key: Words) -> int:
    """How many of a key's last words are its unit. None are in `price_per_kg`, `total_calories` and `size_a`."""
    if len(key) < 2 or key[-2] == "per":
        return 0
    if len(key) > 2 and listed_unit(" ".join(key[-2:])):
        return 2
    follows_a_quantity = is_among(key[:-1], CLAIMED) and len(key[-1]) > 1
    return int(key[-1] in _KEY_UNITS or (follows_a_quantity and bool(listed_unit(key[-1]))))


def _with_units(attributes: Mapping[Any, Any]) -> dict[str, Any]:
    """With a unit that has a key of its own put behind its number: {"value": 5, "unit": "kg"}, or "weight_unit"."""
    merged = {str(key): value for key, value in attributes.items()}
    if merged.keys() == {"value", "unit"}:
        return {"": f"{merged['value']} {merged['unit']}"}
    for key in [key for key in merged if key.lower().endswith("unit")]:
        if (measured := key[: -len("unit")].rstrip("_ ")) in merged:
            merged[measured] = f"{merged[measured]} {merged.pop(key)}"
    return merged


def _taken_apart(letters: str, most: int = 3) -> Words:
    """A scene file's keys are in lower case, so `isOpen` has lost its joint. Empty if no words make it up."""
    is_a_word = len(letters) > 2 and (QUALITIES.is_word(letters) or letters in WORDS["units"])
    if is_a_word or letters in WORDS["auxiliaries"] or letters in _KEY_UNITS:
        return (letters,)
    for cut in range(len(letters) - 1, 1, -1) if most > 1 else ():
        if (first := _taken_apart(letters[:cut], 1)) and (rest := _taken_apart(letters[cut:], most - 1)):
            return first + rest
    return ()


def _key_words(key: str) -> Words:
    if key.isalpha() and key.islower():
        return tuple(word for word in _taken_apart(key[:_LONGEST_KEY]) or (key,) if word not in WORDS["auxiliaries"])
    parts = _KEY_PART.findall(key[:_LONGEST_TEXT])
    words = (word for part in parts for word in ([part.lower()] if part.lower() in _KEY_UNITS else words_of(part)))
    return tuple(word for word in words if word not in WORDS["auxiliaries"])


def _text_of(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, int | np.integer):
        return np.format_float_positional(float(value), trim="-")
    return str(value).strip()[:_LONGEST_TEXT]
