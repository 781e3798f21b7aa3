"""Which attribute a word compares: "heaviest" a mass, and "longer" a length rather than a diameter."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any

from whichone.core.description import Measure
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.language.dates import Span, looks_like_a_date, stated_date
from whichone.language.quantities import CUBIC_METRE, METRE, Quantity, Unit, quantities_within, quantity_of
from whichone.listener.attributes.entries import (
    CLAIMED,
    QUALITIES,
    WORDS,
    Entry,
    Words,
    entries_of,
    is_among,
    names_of,
    words_of,
)

Value = Quantity | Span
Column = dict[int, list[Value | None]]  # by the row of each thing that has the key. None is a value that is only text

SCALES: dict[str, dict[str, Any]] = WORDS["scales"]

_GRADE_OF = {word: grade for grade, words in enumerate(WORDS["grades"]) for word in words}
_NEAR, _CLEAR_LEAD = 0.4, 0.1  # cosines: between a word and the key that it means, and over the next key


@dataclass(frozen=True)
class Topic:
    """What a measure is about."""

    key: Words  # as it was named
    cues: Words  # the base forms of all the words that say so
    scale: str  # of `SCALES`, or empty

    @classmethod
    def of(cls, measure: Measure) -> "Topic":
        key = words_of(measure.key)
        bases = tuple(map(QUALITIES.base, (*key, *words_of(measure.scale))))
        by_word = (name for name, scale in SCALES.items() if is_among((*key, *bases), scale["words"]))
        by_key = (name for name, scale in SCALES.items() if scale["keys"] and is_among(bases, scale["keys"][0]))
        scales = sorted([*by_word, *by_key], key=lambda name: name == "time")  # "the latest expiry" is an expiry
        is_only_a_degree = key and scales and not is_among((*key, *bases[: len(key)]), _words_for(scales[0]))
        cues = tuple(word for word in (bases[: len(key)] or bases) if word not in WORDS["comparing"])
        return cls(key, cues, "" if is_only_a_degree or not scales else scales[0])


class Table:
    """The things' attributes by key. A value is read only when its column is asked for."""

    def __init__(self, things: Sequence[Entity]) -> None:
        self._things = things
        self._entries = defaultdict[Words, list[tuple[int, Entry]]](list)
        for row, thing in enumerate(things):
            for entry in entries_of(thing):
                if entry.flag is None and entry.key != ("colour",):
                    self._entries[entry.key].append((row, entry))
        self._value_of = cache(_value_of)

    def about(self, topic: Topic, dimensions: Collection[str] = ()) -> dict[Words, Column]:
        """The columns that are meant. Where no word says which, they are all those with one of the `dimensions`."""
        for keys in self._choices(topic):
            columns = {key: self._column(key) for key in keys}
            if any(map(_dimensions_in, columns.values())):
                return columns
            if columns and topic.key:
                return {}
        if topic.scale:
            dimensions = SCALES[topic.scale].get("dimensions", ())
        elif topic.cues and "date" in dimensions:
            dimensions = dimensions if topic.cues == ("date",) else ()  # "arrived" is not any date
        is_open = topic.scale == "time" or not (topic.scale or topic.cues)
        keys = [key for key in self._entries if is_open or topic.cues == ("date",) or not is_among(key, CLAIMED)]
        columns = {**{key: self._column(key) for key in keys}, (): self._in_names()} if dimensions else {}
        return {key: column for key, column in columns.items() if _dimensions_in(column) & set(dimensions)}

    def named_for(self, unit: str) -> dict[Words, Column]:
        return {key: self._column(key) for key in self._entries if is_named_for(key, unit)}

    def extents(self, scale: str) -> Column:
        """From each thing's size in metres."""
        extent = SCALES.get(scale, {}).get("extent")
        sized = ((row, thing.size) for row, thing in enumerate(self._things) if extent and thing.size)
        return {row: list(_extents(extent or "", size)) for row, size in sized if any(size)}

    def _choices(self, topic: Topic) -> Iterator[list[Words]]:
        """Sets of keys, the best first."""
        keys = list(self._entries)
        if topic.key:
            named = {key: set(map(QUALITIES.base, key)) for key in keys}
            yield [key for key in keys if named[key] == set(topic.cues)]
            yield [key for key in keys if topic.cues and named[key] >= set(topic.cues)]
        for names in SCALES[topic.scale]["keys"] if topic.scale else ():
            yield [key for key in keys if " ".join(key) in names]
            yield [key for key in keys if is_among(key, names) and not _is_about_another(key, topic.scale)]
        if topic.cues and keys and not topic.scale:
            closeness = ENGLISH.nouns.closeness(" ".join(topic.cues), [" ".join(key) for key in keys])
            least = max(_NEAR, closeness.max() - _CLEAR_LEAD)
            yield [key for key, own in zip(keys, closeness, strict=True) if own >= least]

    def _column(self, key: Words) -> Column:
        column: Column = {}
        for row, entry in self._entries[key]:
            column.setdefault(row, []).append(self._value_of(entry))
        return column

    def _in_names(self) -> Column:
        within = cache(lambda name: list(quantities_within(name)))
        found = ([one for name in names_of(thing) for one in within(name.text)] for thing in self._things)
        return {row: list(own) for row, own in enumerate(found) if own}


def is_named_for(key: Words, unit: str) -> bool:
    """True of `calories` for "calorie", and of `voltage` for "volts"."""
    word = unit.lower().removesuffix("s")
    return len(word) > 2 and any(part in (word, f"{word}s", f"{word}age") for part in key)


def dimensions_of(value: Value | None) -> list[str]:
    """A bare number has the empty one."""
    if isinstance(value, Quantity):
        return [unit.dimension for unit in value.units] or [""]
    return ["date"] if value else []


def _dimensions_in(column: Column) -> set[str]:
    return {dimension for values in column.values() for value in values for dimension in dimensions_of(value)}


def _words_for(scale: str) -> list[str]:
    return [*SCALES[scale]["words"], *(key for keys in SCALES[scale]["keys"][:1] for key in keys)]


def _is_about_another(key: Words, scale: str) -> bool:
    """True of "weight capacity" for a weight, and of "battery level" for how full a thing is."""
    own = {name for names in SCALES[scale]["keys"] for name in names}
    is_of_a_part = scale == "fullness" and key[-1] == "level" and not is_among(key[:-1], own)
    return is_of_a_part or (key[-1] in CLAIMED - own - {"date"})


def _value_of(entry: Entry) -> Value | None:
    if looks_like_a_date(entry.text) and not entry.unit:
        return stated_date(entry.text)
    if "size" in entry.key and entry.text.lower() in _GRADE_OF:
        return Quantity(_GRADE_OF[entry.text.lower()], (Unit("grade"),))
    return quantity_of(entry.text, entry.whole_unit)


def _extents(extent: str, size: tuple[float, float, float]) -> Iterator[Quantity]:
    """Two where the word could mean either."""
    if extent == "volume":
        yield Quantity(prod(size), (CUBIC_METRE,))
        return
    lengths = {
        "longest": [max(size)],
        "shortest": [min(size)],
        "upright": [size[2]],
        "across": [size[1], max(size[:2])],
        "short": [size[2], max(size)],
    }
    yield from (Quantity(length, (METRE,)) for length in lengths[extent])
