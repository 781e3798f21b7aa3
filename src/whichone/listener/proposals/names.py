"""Things that go by something other than their label: a brand that is printed on them, a number, or their use."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.language import ENGLISH

_LEVEL = 0.7  # log odds within which two kinds suit a use equally
_LONGEST_VALUE = 200  # characters


def goes_by(noun: str, entity: Entity) -> bool:
    """True of "sprite" for {"text": "Sprite Zero"}."""
    return any(f" {noun} " in f" {value} " for value in _texts(entity))


def is_named_within(noun: str, entity: Entity) -> bool:
    """True of an elephant, for "elephant trunk"."""
    return any(ENGLISH.nouns.is_kin(word, entity.label) for word in noun.split()[:-1])


def suiting(use: Sequence[str], entities: Sequence[Entity]) -> Floats:
    """How far each is what "something to drink from" means, beside the best. All are, if the words say nothing."""
    if not (entities and ENGLISH.nouns.says_a_use(use)):
        return np.ones(len(entities))
    names = [ENGLISH.nouns.name_of(entity.label) for entity in entities]
    distinct = list(dict.fromkeys(names))
    odds = ENGLISH.nouns.suitability(use, distinct)
    by_name = dict(zip(distinct, np.exp(2 * (odds - odds.max() + _LEVEL).clip(max=0)), strict=True))
    return np.array([by_name[name] for name in names])


def value_words(entities: Iterable[Entity]) -> frozenset[str]:
    return frozenset(word for entity in entities for value in _texts(entity) for word in value.split())


def numbers_of(entity: Entity) -> set[int]:
    """Those that the scene states; failing these, the one that ends its id."""
    ending = re.search(r"(\D*)(\d{1,9})$", entity.id)
    is_named_so = ending and ENGLISH.nouns.is_kin(ENGLISH.nouns.name_of(ending[1] or "?"), entity.label)
    return stated_numbers(entity) or ({int(ending[2])} if ending and is_named_so else set())


def stated_numbers(entity: Entity) -> set[int]:
    """Those in its label, aliases and attributes."""
    values = [value for key, value in entity.attributes.items() if key != "colour" and not isinstance(value, bool)]
    texts = [entity.label, *entity.aliases, *(str(value) for value in values if isinstance(value, str | int))]
    return {number for text in texts for number in ENGLISH.qualities.numbers_in(text[:_LONGEST_VALUE])}


def _texts(entity: Entity) -> list[str]:
    """Its attributes' values, as they would be said in the singular too."""
    values = [value for key, value in entity.attributes.items() if key != "colour" and isinstance(value, str)]
    spelt = [ENGLISH.nouns.spelt(value) for value in values if len(value) <= _LONGEST_VALUE]
    return [*spelt, *(ENGLISH.nouns.singular(text) for text in spelt if text.endswith("s"))]
