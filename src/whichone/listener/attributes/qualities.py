"""Qualities and states: "wooden", "closed", "expired", "facing left"."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Measure
from whichone.core.scene import UNNAMED, Entity
from whichone.listener.attributes.entries import (
    QUALITIES,
    WORDS,
    Entry,
    Truth,
    Words,
    affirmed,
    agreed,
    as_array,
    entries_of,
    names_of,
    words_of,
)
from whichone.listener.attributes.measures import has_measure

_LONGEST_CHOICE = 3  # words. A longer value is prose, which denies nothing by leaving it out
_PREFIXES = ("un", "non", "dis")
_SHORTEST_STEM = 4  # letters after a prefix


def _sides(name: str) -> dict[str, tuple[list[str], list[str]]]:
    """For each word, its own side of a state and the other."""
    return {word: (own, other) for pair in WORDS[name] for own, other in (pair, pair[::-1]) for word in own}


_COMPLEMENTS = _sides("complements")
_STATES = _sides("contraries") | _COMPLEMENTS


def has_quality(words: str, things: Sequence[Entity], everything: Iterable[Entity] = ()) -> Floats:
    """From labels, aliases, keys and values. `everything` shows under which keys the scene lists such a quality."""
    quality = _Quality(words)
    own_ids = {thing.id for thing in things}
    stated = [entries_of(thing) for thing in things]
    elsewhere = (entries_of(other) for other in everything if other.attributes and other.id not in own_ids)
    keys = quality.keys_among(entry for entries in (*stated, *elsewhere) for entry in entries)
    judge = cache(lambda entries: quality.truth(entries, keys))
    fits = as_array(judge((*names_of(thing), *own)) for thing, own in zip(things, stated, strict=True))
    if any(stated) and np.isnan(fits).any() and (measured := _measured(quality.wanted, things)) is not None:
        return np.where(np.isnan(fits), measured, fits)
    return fits


def is_held(entity: Entity) -> bool:
    """Whether the scene says that the robot has it in its grip."""
    if "held" not in str(entity.attributes).lower():
        return False
    return any(
        entry.key[-1:] == ("held",) if entry.flag else "held" in affirmed(entry.words) for entry in entries_of(entity)
    )


def with_grip(entity: Entity, is_in_it: bool) -> Entity:
    """The entity as held, or as let go of."""
    if is_held(entity) == is_in_it:
        return entity
    others = {key: value for key, value in entity.attributes.items() if not is_held(_only(entity, key))}
    return replace(entity, attributes={**others, "held": True} if is_in_it else others)


def with_state(entity: Entity, word: str) -> Entity:
    """Now "open", say. Whatever attribute has denied that says so, and no other is added."""
    denying = [key for key in entity.attributes if has_quality(word, [_only(entity, key)])[0] == 0]
    changed = {key: not value if isinstance(value := entity.attributes[key], bool) else word for key in denying}
    return replace(entity, attributes={**entity.attributes, **changed})


def _only(entity: Entity, key: str) -> Entity:
    return Entity(entity.id, UNNAMED, attributes={key: entity.attributes[key]})


def _measured(wanted: Words, things: Sequence[Entity]) -> Floats | None:
    """The states that follow from a date or a level."""
    if wanted in (("expired",), ("unexpired",)):
        is_past = has_measure(Measure("less", "before", "expires", "today"), things)
        return is_past if wanted == ("expired",) else 1 - is_past
    if wanted == ("empty",):
        return has_measure(Measure("less", "at most", "full", "0"), things)
    if wanted == ("full",):
        return has_measure(Measure("more", "at least", "full", "100 percent"), things)
    return None


class _Quality:
    def __init__(self, text: str) -> None:
        self._said = said = words_of(text)
        telling = tuple(word for word in said if word not in QUALITIES.glue and word not in WORDS["fillers"])
        self.wanted = telling or said  # "a", of box A
        self._is_negative = affirmed(said) != said
        self._base = cache(QUALITIES.base)
        self._material_of = cache(QUALITIES.material_of)
        self._says = cache(self._entry_says)
        self._relation = cache(self._word_says)

    def keys_among(self, entries: Iterable[Entry]) -> set[Words]:
        """Those under which it is a value: `material`, for "wooden"."""
        values = {entry for entry in entries if entry.flag is None}
        return {entry.key for entry in values if all(self._says(word, entry) for word in self.wanted)}

    def truth(self, entries: Sequence[Entry], keys: set[Words]) -> Truth:
        truths = [self._truth_of(word, entries) for word in self.wanted]
        if truths and all(truths):
            return True
        lacking = [word for word, truth in zip(self.wanted, truths, strict=True) if not truth]
        has_another = any(self._is_another_choice(word, entry, keys) for word in lacking[-1:] for entry in entries)
        return False if False in truths or has_another else None

    def _truth_of(self, word: str, entries: Sequence[Entry]) -> Truth:
        truths = {self._says(word, entry) for entry in entries} - {None}
        return True if True in truths and word not in _STATES else agreed(truths)  # a thing may be wood and metal

    def _is_another_choice(self, word: str, entry: Entry, keys: set[Words]) -> bool:
        is_named = bool(entry.key) and set(entry.key) < set(self._said)  # "facing left"
        if entry.flag is not None or not (entry.key in keys or is_named) or len(entry.words) > _LONGEST_CHOICE:
            return False
        is_another_state = word in _STATES and any(own in _STATES for own in entry.words)
        is_broader = self._material_of(self._base(word)) in entry.words  # metal may be steel
        return not (is_another_state or is_broader)

    def _entry_says(self, word: str, entry: Entry) -> Truth:
        if entry.flag is not None:
            return self._flag_says(word, entry)
        words = entry.words
        kept = words if self._is_negative else affirmed(words)
        if word in words and word not in kept:
            return False
        if "half" in words and "half" not in self.wanted and word in _STATES:
            return None
        if word in kept or (word in entry.key and len(self.wanted) > 1 and set(self.wanted) & set(kept)):
            return True
        truths = {self._relation(word, own) for own in (kept if entry.key else kept[:-1])}  # not a label's noun
        if len(word) == 1 and not entry.key and any(len(own) == 1 and own.isalpha() for own in kept[1:]):
            return False  # box B
        return True if True in truths else False if False in truths else None

    def _flag_says(self, word: str, entry: Entry) -> Truth:
        """The last word of its key names the state, as in `door_open`."""
        if not entry.key or (word in entry.key[:-1] and entry.key[-1] in self.wanted):
            return entry.flag if entry.key else None
        state, key = entry.key[-1], entry.key if self._is_negative else affirmed(entry.key)
        if state == "free" and word in entry.key[:-1] and entry.flag:
            return False
        relation = self._relation(word, state)
        if relation is None or entry.flag == (state in key):
            return relation
        is_complement = word in _COMPLEMENTS or _negates(word, state) or _negates(state, word)
        return False if relation else (is_complement or None)

    def _word_says(self, word: str, stated: str) -> Truth:
        same, opposite = _STATES.get(word, ((), ()))
        if stated == word or stated in same:
            return True
        if stated in opposite or _negates(word, stated) or _negates(stated, word):
            return False
        if not stated.isalpha():
            return None
        base, stated_base = self._base(word), self._base(stated)
        material, stated_material = self._material_of(base), self._material_of(stated_base)
        if base == stated_base and not (word.endswith("ing") or stated.endswith("ing")):  # charging is not charged
            return True
        if not (material and stated_material):
            return None
        if QUALITIES.is_kind_of(stated_base, base) or base == stated_material:
            return True
        return None if QUALITIES.is_kind_of(base, stated_base) or stated_base == material else False


def _negates(word: str, other: str) -> bool:
    """True of "unlocked" and "locked"."""
    stems = (word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix))
    return any(len(stem) >= _SHORTEST_STEM and other in _STATES.get(stem, [[stem]])[0] for stem in stems)
