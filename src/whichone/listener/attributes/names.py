"""What things go by besides their labels: a brand that is printed on them, or a number."""

import re
from collections.abc import Iterable, Sequence

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.language.dates import looks_like_a_date
from whichone.language.quantities import number_and_unit
from whichone.listener.attributes.entries import CLAIMED, QUALITIES, Entry, as_array, entries_of, is_among, names_of

NOUNS = ENGLISH.nouns

_LONGEST_VALUE = 200  # characters


def goes_by(noun: str, entity: Entity) -> bool:
    """True of "sprite" for {"text": "Sprite Zero"}."""
    return any(f" {noun} " in f" {value} " for value in _texts(entity))


def value_words(entities: Iterable[Entity]) -> frozenset[str]:
    return frozenset(word for entity in entities for value in _texts(entity) for word in value.split())


def has_number(number: int, things: Sequence[Entity]) -> Floats:
    """As in "bin two". A thing without a number might be the one, unless another is."""
    numbers = [stated_numbers(thing) or _ending_its_id(thing) for thing in things]
    is_taken = any(number in own for own in numbers)
    return as_array(number in own if own or is_taken else None for own in numbers)


def stated_numbers(entity: Entity) -> set[int]:
    """Those in its label and aliases, or else in its attributes. Nothing goes by its weight or a date."""
    named = {number for name in names_of(entity) for number in QUALITIES.numbers_in(name.text)}
    entries = (entry for entry in entries_of(entity) if not _is_measured(entry))
    return named or {number for entry in entries for number in QUALITIES.numbers_in(entry.text)}


def _is_measured(entry: Entry) -> bool:
    unit = entry.unit or (number_and_unit(entry.text) or (0, ""))[1]
    return bool(unit) or is_among(entry.key, (*CLAIMED, "colour")) or looks_like_a_date(entry.text)


def _ending_its_id(entity: Entity) -> set[int]:
    """Only where the id names its kind, as "bin_2" does."""
    ending = re.search(r"(\D*)(\d{1,9})$", entity.id)
    return {int(ending[2])} if ending and NOUNS.is_kin(NOUNS.name_of(ending[1] or "?"), entity.label) else set()


def _texts(entity: Entity) -> list[str]:
    """Its attributes' values, as they would be said in the singular too."""
    values = [value for key, value in entity.attributes.items() if key != "colour" and isinstance(value, str)]
    spelt = [NOUNS.spelt(value) for value in values if len(value) <= _LONGEST_VALUE]
    return [*spelt, *(NOUNS.singular(text) for text in spelt if text.endswith("s"))]
