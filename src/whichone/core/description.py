"""The meaning of a referring phrase, apart from any scene.

Equal descriptions get equal answers. The fields `words` and `opener` keep what was typed, only for echoing.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from whichone.core.dialogue import Pattern

SIZES = ("big", "small", "tall", "short", "long", "wide", "narrow")  # the keys of ranks that are not places
ADJUNCTS = ("wearing", "holding", "with", "doing", "of")  # relations that say what a thing has or does, not where it is
MODIFIERS = ("colours", "attributes", "relations", "ranks", "excluded", "said")  # the slots that narrow a type down

RELATED = "related"  # the name of a relation whose words were not understood

Shade = Literal["light", "dark"]
Anchor = Literal["i", "you", "it"]  # whose left or front is meant: the speaker's, the hearer's or the landmark's own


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
class Colour:
    """Any one of `names`: "red", "light blue", "green or yellow"."""

    names: tuple[str, ...]
    shade: Shade | None = None


@dataclass(frozen=True)
class Rank:
    """A choice within the set that fits: "left", "biggest", "second from the top", "closest to the door"."""

    key: str
    nth: int = 1
    strict: bool = False  # "leftmost" is; plain "left" lets a prominent thing beat a speck further left
    landmark: Description | None = None
    counted: bool = False  # from one end, as in "first from the left", which outranks any other place
    anchor: Anchor | None = None
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Relation:
    """How the referent stands to one landmark, or between two."""

    name: str
    landmarks: tuple[Description, ...]
    marker: str = ""  # the verb or preposition, where it is not the name's usual one: "riding", "against", "'s"
    words: str = field(default="", compare=False)
    anchor: Anchor | None = None


@dataclass(frozen=True)
class Stance:
    """The point of view that a sentence sets up: "facing the window", "as you come in"."""

    facing: Description | None = None
    at: Description | None = None
    turned_away: bool = False  # from what is faced: "with your back to the door"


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
    colours: tuple[Colour, ...] = ()
    attributes: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()
    ranks: tuple[Rank, ...] = ()
    excluded: tuple[Description, ...] = ()
    said: tuple[Said, ...] = ()
    among: frozenset[str] | None = None  # the only entities that a conversation allows here, by id
    number: int | None = None  # that it goes by: "bin two"
    use: tuple[str, ...] = ()  # the words that say what it is for, where they stand in for its type
    stance: Stance | None = None
    unheard: tuple[str, ...] = ()  # stretches of the request that have no part in this meaning
    owner: str | None = None  # "i", "we" or "you". Anybody else is the landmark of a relation "of"
    proform: Literal["one", "thing"] | None = None  # what stands in for the type. "One" takes over an earlier noun
    demonstrative: bool = False  # "this", "those"
    another: bool = False  # not the one that was meant last
    stacked: bool = False  # "the stack of books"
    terse: bool = False  # no determiner was said
    opener: str = field(default="", compare=False)  # the determiner as typed
    words: str = field(default="", compare=False)  # as typed, without the determiner

    @property
    def is_modified(self) -> bool:
        return self.number is not None or any(getattr(self, slot) for slot in MODIFIERS)

    @property
    def content(self) -> Description:
        """The type and its modifiers, whatever determiner they came with."""
        return Description().plus(self)

    @property
    def pattern(self) -> Pattern:
        """The filled slots, as Viethen et al. count them."""
        sizes = [rank for rank in self.ranks if rank.key in SIZES]
        parts = [relation for relation in self.relations if relation.name in ADJUNCTS]
        filled = {
            "type": self.type,
            "colour": self.colours,
            "other": self.attributes or self.number is not None or self.said or sizes or parts,
            "relation": len(self.ranks) > len(sizes) or len(self.relations) > len(parts),
        }
        return frozenset(attribute for attribute, value in filled.items() if value)

    def plus(self, other: Description) -> Description:
        """With the other's modifiers too, and its type if this has none."""
        both: dict[str, Any] = {
            slot: tuple(dict.fromkeys(getattr(self, slot) + getattr(other, slot))) for slot in MODIFIERS
        }
        number = other.number if self.number is None else self.number
        use, stance = self.use or other.use, self.stance or other.stance
        return replace(self, type=self.type or other.type, number=number, use=use, stance=stance, **both)

    def parts(self) -> Iterator[Description]:
        """This description and all that are nested in it."""
        yield self
        landmarks = [landmark for relation in self.relations for landmark in relation.landmarks]
        for part in (*landmarks, *(rank.landmark for rank in self.ranks if rank.landmark), *self.excluded):
            yield from part.parts()

    def without_words(self) -> Description:
        """An equal description that has forgotten how it was typed."""
        relations = tuple(
            replace(relation, landmarks=tuple(part.without_words() for part in relation.landmarks), words="")
            for relation in self.relations
        )
        ranks = tuple(
            replace(rank, landmark=rank.landmark and rank.landmark.without_words(), words="") for rank in self.ranks
        )
        excluded = tuple(part.without_words() for part in self.excluded)
        return replace(self, relations=relations, ranks=ranks, excluded=excluded, opener="", words="")
