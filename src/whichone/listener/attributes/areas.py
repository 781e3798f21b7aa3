"""The room or area that a thing is listed in."""

from collections.abc import Sequence
from functools import cache

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.language.reader.numbers import with_digits
from whichone.listener.attributes.entries import (
    WORDS,
    Entry,
    Words,
    as_array,
    entries_of,
    is_among,
    words_of,
)

_ROOM_OF = {name: names[0] for names in WORDS["rooms"] for name in names}


def is_in_area(noun: str, things: Sequence[Entity]) -> Floats:
    """`{"room": "kitchen"}` says that a thing is not in the dining room, but not whether it is in a box or a zone."""
    said = tuple(word for word in words_of(with_digits(noun)) if word != "'s")
    areas = [
        [entry for entry in entries_of(thing) if entry.flag is None and is_among(entry.key, WORDS["areas"])]
        for thing in things
    ]
    if not (said and any(areas)):
        return as_array([None] * len(things))
    is_it = cache(lambda entry: _is_called(entry, said))
    keys = {entry.key for own in areas for entry in own if is_it(entry) or set(entry.key) & set(said)}
    is_elsewhere = cache(lambda entry: entry.key in keys or _is_another_room(entry, said))
    return as_array(any(map(is_it, own)) or (False if any(map(is_elsewhere, own)) else None) for own in areas)


def _is_called(entry: Entry, said: Words) -> bool:
    words = [word.lstrip("0") or word for word in words_of(with_digits(" ".join(entry.words)))]
    is_said = set(said) <= {*words, *entry.key} and not set(said).isdisjoint(words)
    is_a_synonym = " ".join(said) in _ROOM_OF and _ROOM_OF[" ".join(said)] == _room_of(entry.words)
    return is_said or is_a_synonym or "".join(said) == "".join(words)


def _is_another_room(entry: Entry, said: Words) -> bool:
    rooms = {_room_of(said), _room_of(entry.words) or _room_of((*entry.words, *entry.key))}
    return None not in rooms and len(rooms) == 2


def _room_of(words: Words) -> str | None:
    """Bedroom, for "guest bedroom"."""
    return _ROOM_OF.get(" ".join(words[-2:])) or _ROOM_OF.get(" ".join(words[-1:]))
