"""The meaning of a referring phrase, apart from any scene."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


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
class Description:
    """What a thing must be like to be meant. `type` is a singular noun, or None for "one" and "thing"."""

    determiner: Determiner = THE
    type: str | None = None
    colours: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()
    ranks: tuple[Rank, ...] = ()
    excluded: tuple[Description, ...] = ()
    terse: bool = field(default=False, compare=False)  # no determiner was said
    words: str = field(default="", compare=False)  # as typed, without the determiner

    @property
    def is_modified(self) -> bool:
        return self != Description(self.determiner, self.type)

    def parts(self) -> Iterator[Description]:
        """This description and all that are nested in it."""
        yield self
        landmarks = [landmark for relation in self.relations for landmark in relation.landmarks]
        for part in (*landmarks, *(rank.landmark for rank in self.ranks if rank.landmark), *self.excluded):
            yield from part.parts()
