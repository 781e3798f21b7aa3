"""The meaning of a referring phrase, apart from any scene."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from whichone.core.dialogue import Pattern

SIZES = ("big", "small", "tall", "short", "long", "wide", "narrow")  # the keys of ranks that are not places
ADJUNCTS = ("wearing", "holding", "with", "doing", "of")  # relations that say what a thing has or does, not where it is


@dataclass(frozen=True)
class Determiner:
    """How many matches a phrase presupposes (`least` to `most`), and how many it denotes (`take`). None is no bound."""

    least: int
    most: int | None
    take: int | None

    @classmethod
    def exactly(cls, count: int) -> Determiner:
        return cls(count, count, count)

    @classmethod
    def any(cls, count: int) -> Determiner:
        return cls(count, None, count)


THE = Determiner.exactly(1)
PLURAL = Determiner(2, None, None)
EVERY = Determiner(1, None, None)


@dataclass(frozen=True)
class Rank:
    """A choice within the set that fits: "left", "biggest", "second from the top", "closest to the door"."""

    key: str
    nth: int = 1
    strict: bool = False  # "leftmost" is; plain "left" lets a prominent thing beat a speck further left
    landmark: Description | None = None
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Relation:
    """How the referent stands to one landmark, or between two."""

    name: str
    landmarks: tuple[Description, ...]
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Said:
    """Something said of a thing: "I recommended", "Anna doesn't like". Words are stems, so tense does not count."""

    verb: str
    subject: str | None = None
    negated: bool = False
    extras: tuple[str, ...] = ()  # the other content words: "for Anna", "yesterday"


@dataclass(frozen=True)
class Description:
    """What a thing must be like to be meant. `type` is a singular noun, or None for "one" and "thing"."""

    determiner: Determiner = THE
    type: str | None = None
    colours: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()
    ranks: tuple[Rank, ...] = ()
    excluded: tuple[Description, ...] = ()
    said: tuple[Said, ...] = ()
    among: frozenset[str] | None = None  # the only entities that a conversation allows here, by id
    terse: bool = field(default=False, compare=False)  # no determiner was said
    opener: str = field(default="", compare=False)  # the determiner as typed
    words: str = field(default="", compare=False)  # as typed, without the determiner

    @property
    def is_modified(self) -> bool:
        return self != Description(self.determiner, self.type, among=self.among)

    @property
    def pattern(self) -> Pattern:
        """The filled slots, as Viethen et al. count them."""
        sizes = [rank for rank in self.ranks if rank.key in SIZES]
        parts = [relation for relation in self.relations if relation.name in ADJUNCTS]
        filled = {
            "type": self.type,
            "colour": self.colours,
            "other": self.attributes or self.said or sizes or parts,
            "relation": len(self.ranks) > len(sizes) or len(self.relations) > len(parts),
        }
        return frozenset(attribute for attribute, value in filled.items() if value)

    def plus(self, other: Description) -> Description:
        """With the other's modifiers too, and its type if this has none."""
        slots = ("colours", "attributes", "relations", "ranks", "excluded", "said")
        both: dict[str, Any] = {
            slot: tuple(dict.fromkeys(getattr(self, slot) + getattr(other, slot))) for slot in slots
        }
        return replace(self, type=self.type or other.type, **both)

    def parts(self) -> Iterator[Description]:
        """This description and all that are nested in it."""
        yield self
        landmarks = [landmark for relation in self.relations for landmark in relation.landmarks]
        for part in (*landmarks, *(rank.landmark for rank in self.ranks if rank.landmark), *self.excluded):
            yield from part.parts()
