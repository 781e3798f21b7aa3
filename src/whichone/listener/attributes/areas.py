"""What labels and attributes say of rooms and other areas: which entities are one, and which one a thing is in."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.language.reader.numbers import with_digits
from whichone.listener.attributes.entries import (
    WORDS,
    Entry,
    Words,
    as_array,
    entries_in,
    is_among,
    words_of,
)

NOUNS = ENGLISH.nouns

_ROOM_OF = {spelt: names[0] for names in WORDS["rooms"] for name in names for spelt in (name, name.replace(" ", ""))}
_WALKED_INTO = 2  # metres each way, from which an entity of no known kind is a space and not a thing
_REMEMBERED = 1 << 12  # labels, or attributes


def is_area(entity: Entity) -> bool:
    """Whether it is a room or another part of a place, by its label, by `"area": true` or by its size."""
    if isinstance(stated := entity.attributes.get("area"), bool):
        return stated
    if names_an_area(entity.label):
        return True
    return entity.size is not None and min(entity.size) >= _WALKED_INTO and not _names_a_thing(entity.label)


@lru_cache(maxsize=_REMEMBERED)
def names_an_area(noun: str) -> bool:
    """True of "guest bedroom", "loading zone" and "zone C"."""
    words = tuple(word for word in NOUNS.name_of(noun).split() if len(word) > 1 and word.isalpha())
    return bool(words) and (words[-1] in WORDS["spaces"] or _room_of(words) is not None)


def area_entries(thing: Entity) -> list[Entry]:
    """Those of its attributes that say where it is."""
    return [entry for key, value in thing.attributes.items() for entry in area_entries_in(key, value)]


def area_entries_in(key: str, value: object) -> Sequence[Entry]:
    if isinstance(value, str | int):
        return _remembered_entries(key, value)
    return _entries(key, value) if isinstance(value, Mapping | list | tuple) else ()


def is_in_area(noun: str, things: Sequence[Entity]) -> Floats:
    """`{"room": "kitchen"}` says that a thing is not in the dining room, but not whether it is in a box or a zone."""
    said, areas = _said(noun), [area_entries(thing) for thing in things]
    if not (said and any(areas)):
        return as_array([None] * len(things))
    is_it = cache(lambda entry: is_called(entry, noun))
    keys = {entry.key for own in areas for entry in own if is_it(entry) or set(entry.key) & set(said)}
    is_elsewhere = cache(lambda entry: entry.key in keys or _is_another_room(entry, said))
    return as_array(any(map(is_it, own)) or (False if any(map(is_elsewhere, own)) else None) for own in areas)


@lru_cache(maxsize=_REMEMBERED)
def is_called(entry: Entry, noun: str) -> bool:
    """Whether the noun names the area that the entry does."""
    said, words = _said(noun), [word.lstrip("0") or word for word in words_of(with_digits(" ".join(entry.words)))]
    is_said = set(said) <= {*words, *entry.key} and not set(said).isdisjoint(words)
    is_a_synonym = " ".join(said) in _ROOM_OF and _ROOM_OF[" ".join(said)] == _room_of(entry.words)
    return is_said or is_a_synonym or "".join(said) == "".join(words)


def forget() -> None:
    """Drop the users' words that are remembered for speed."""
    for remembering in (names_an_area, is_called, _remembered_entries):
        remembering.cache_clear()


def is_a_room(noun: str) -> bool:
    return _room_of(_said(noun)) is not None


def _entries(key: str, value: object) -> tuple[Entry, ...]:
    return tuple(one for one in entries_in({key: value}) if one.flag is None and is_among(one.key, WORDS["areas"]))


_remembered_entries = lru_cache(maxsize=_REMEMBERED, typed=True)(_entries)


def _names_a_thing(label: str) -> bool:
    name = NOUNS.name_of(label)
    return NOUNS.is_structure(label) or NOUNS.is_known(name) or NOUNS.kinds.term(name).thing is not None


def _said(noun: str) -> Words:
    return tuple(word for word in words_of(with_digits(noun)) if word != "'s")


def _is_another_room(entry: Entry, said: Words) -> bool:
    rooms = {_room_of(said), _room_of(entry.words) or _room_of((*entry.words, *entry.key))}
    return None not in rooms and len(rooms) == 2


def _room_of(words: Words) -> str | None:
    """Bedroom, for "guest bedroom"."""
    return _ROOM_OF.get(" ".join(words[-2:])) or _ROOM_OF.get(" ".join(words[-1:]))
