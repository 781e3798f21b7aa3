"""The meaning of a referring phrase, apart from any scene.

Equal descriptions get equal answers. The fields `words` and `opener` keep what was typed, only for echoing. The text
under a field is also its description in the JSON Schema of meanings.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from whichone.core.dialogue import Pattern

SIZES = ("big", "small", "tall", "short", "long", "wide", "narrow")  # the keys of ranks that are not places
SIDES = ("left", "right", "top", "bottom", "front", "back", "ahead", "astern")  # those that need a point of view
RANKS = (*SIZES, *SIDES, "middle", "corner", "end", "alone", "first", "last", "closest", "farthest")

RELATED = "related"  # the name of a relation that no word states: "There is a table. Take the chair."
ADJUNCTS = ("wearing", "holding", "with", "doing", "of")  # relations that say what a thing has or does, not where it is
DIRECTIONS = ("left", "right", "above", "under", "before", "behind")
REGIONS = ("corner", "end", "middle")
RELATIONS = (
    *(*DIRECTIONS, *REGIONS, *ADJUNCTS, RELATED),
    *("on", "in", "near", "touching", "far", "between", "among", "around", "aligned", "facing", "opposite"),
    *("from", "to", "there", "former"),
)

MODIFIERS = ("colours", "attributes", "measures", "relations", "ranks", "excluded", "said")  # these narrow a type down
_SAID_ONCE = ("type", "use", "stance", "owner", "shape", "members")

Shade = Literal["light", "dark"]
Anchor = Literal["i", "you", "it"]  # whose left or front is meant: the speaker's, the hearer's or the landmark's own
Shape = Literal["row", "column", "line", "stack", "group"]


def one_of(names: tuple[str, ...]) -> dict[str, Any]:
    """The metadata of a field that has one of these values, by which a meaning from outside is checked."""
    return {"pattern": f"^({'|'.join(names)})$", "json_schema_extra": {"enum": list(names)}}


@dataclass(frozen=True)
class Determiner:
    """How many matches a phrase presupposes (`least` to `most`), and how many it denotes (`take`). Null is no bound.

    "The cup" is 1, 1, 1, and is the default. "A cup" and "one of the cups" are 1, null, 1. "Two cups" is 2, null, 2.
    "Both cups" is 2, 2, 2. "The cups" is 2, null, null. "All cups" and "each cup" are 1, null, null.
    """

    least: int = field(metadata={"ge": 1})
    most: int | None = field(metadata={"ge": 1})
    take: int | None = field(metadata={"ge": 1})

    def __post_init__(self) -> None:
        if self.most is not None and max(self.least, self.take or 0) > self.most:
            raise ValueError("neither least nor take can be more than most")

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

    names: tuple[str, ...] = field(metadata={"min_length": 1})
    shade: Shade | None = None


@dataclass(frozen=True)
class Rank:
    """A size, or a place with no landmark, which chooses among the things that fit.

    As in "the big one", "on the left", "in the corner", "second from the top" and "closest to the door". The scene, the
    room or the picture as a whole is no landmark. "Top left" is two ranks.
    """

    key: str = field(metadata=one_of(RANKS))
    """"front" is nearest the viewer, and "back" farthest. "ahead" and "astern" are in front of and behind a person.
    "end" is at an edge, or at either end of a row. "first" and "last" are for an ordinal that names no side."""
    nth: int = field(default=1, metadata={"ge": 1})
    """2 for "second from the left"."""
    strict: bool = False
    """True of "leftmost". Plain "left" lets a prominent thing beat a speck further left."""
    landmark: Description | None = None
    """For closest and farthest, which need it, and for no other."""
    counted: bool = False
    """From one end, as in "first from the left"."""
    anchor: Anchor | None = None
    """Whose left it is: "i" for the speaker's, "you" for the hearer's."""
    words: str = field(default="", compare=False)
    """For echoing. Leave it out."""


@dataclass(frozen=True)
class Distance:
    """How far. "A bit" is half a width, and 10 cm is 0.1 metre."""

    amount: float = field(metadata={"allow_inf_nan": False, "ge": 0})
    unit: Literal["metre", "width", "degree"] = "width"
    """The default is the width of the thing that is placed: a square, a space, a step or a block's length."""
    is_gap: bool = False
    """It is the empty space between two things. Otherwise widths count from centre to centre, so that 1 is touching."""


A_BIT = Distance(0.5)


@dataclass(frozen=True)
class Relation:
    """How a thing stands to one landmark, or between two.

    In a goal it needs no landmark: "to the left" is then a way to move, and "in the far left corner" is behind, left
    and corner. A diagonal is two relations with the same landmark. Sides that touch are given by the result: "its right
    edge touches the box's left edge" is left of the box.
    """

    name: str = field(metadata=one_of(RELATIONS))
    """Say what was said, and leave the rest to the scene. "above" is also up, higher and north; "under" is also below,
    down and south; "before" is in front of, or forward; "behind" is also back and the far side. "on" is resting on, or
    on top of. "near" is next to, by or at. "end" is an edge or a side. "among" is one of a group. "around" is
    surrounded by. "aligned" is in the same row or column. "opposite" is across from, or on the other side. "with" is
    has, carries or contains; "of" is a part of; "doing" is any other verb; "related" is mentioned with it, in no stated
    way. "from" is taken from. Only in a goal: "to" is a bare destination; "there" is there or here; "former" is back
    where it was, or with a landmark, where that was."""
    landmarks: tuple[Description, ...] = ()
    marker: str = ""
    """One English word, where it says more than the name: the verb of "doing"; "row" or "column"; "here"; "closer";
    "top" for "on top of"; "north" and the like. With former, "first" is where the thing was at the very start."""
    words: str = field(default="", compare=False)
    """For echoing. Leave it out."""
    anchor: Anchor | None = None
    """Whose left it is: "i" for the speaker's, "you" for the hearer's, "it" for the landmark's own."""
    distance: Distance | None = None


@dataclass(frozen=True)
class Measure:
    """What is said of an attribute with a number, a date or a code: "13 mm", "over 100 kg", "the heaviest"."""

    comparison: Literal["is", "more", "less"] = "is"
    """More or less, with neither a value nor a thing to compare with, means the most or the least."""
    scale: str = ""
    """The words that compare: "heavier", "at least", "before"."""
    key: str = ""
    """The attribute, if it is named: "weight", "SKU", "expires"."""
    value: str = ""
    """As it was said, with its unit: "100 kg", "March 3", "AB-12"."""
    than: Description | None = None
    """The thing that it is compared with."""
    nth: int = field(default=1, metadata={"ge": 1})
    words: str = field(default="", compare=False)
    """For echoing. Leave it out."""


@dataclass(frozen=True)
class Stance:
    """The point of view that a sentence sets up: "facing the window", or at the door for "as you come in"."""

    facing: Description | None = None
    at: Description | None = None
    turned_away: bool = False
    """From what is faced: "with your back to the door"."""


@dataclass(frozen=True)
class Said:
    """Something said of a thing: "I recommended", "you just moved", "Anna doesn't like". Tense does not count."""

    verb: str
    """In a statement, "own" gives an owner, and "be" gives the states that are in `extras`."""
    subject: str | None = None
    """"i", "we", "you", or a name in lower case."""
    negated: bool = False
    extras: tuple[str, ...] = ()
    """The other content words: "anna", "yesterday", "just", "first", "last"."""


@dataclass(frozen=True)
class Description:
    """What a thing must be like to be meant. All that any sentence of the line says of it goes here."""

    determiner: Determiner = THE
    type: str | None = None
    """An English noun in the singular, with any name before it: "cup", "coffee table", "shell block". Or "it" or
    "them", for what an earlier line meant. Leave it out for "one" and "thing"."""
    colours: tuple[Colour, ...] = ()
    attributes: tuple[str, ...] = ()
    """Other qualities and states: "wooden", "open". "other" is not the one just meant, and "same" is that one."""
    relations: tuple[Relation, ...] = ()
    """Where it is now, by a landmark; and what it has, wears or does."""
    ranks: tuple[Rank, ...] = ()
    excluded: tuple[Description, ...] = ()
    """What it is not, or what is excepted: "not red", "all but the blue one", "with no lid"."""
    said: tuple[Said, ...] = ()
    measures: tuple[Measure, ...] = ()
    among: frozenset[str] | None = None
    """The ids of the only entities that it may be, for a program that knows them."""
    number: int | None = None
    """That it goes by: "bin two", "block 7"."""
    use: tuple[str, ...] = ()
    """The words that say what it is for: "drink", "from"."""
    stance: Stance | None = None
    unheard: tuple[str, ...] = ()
    """Words about it that matter, and that no field can express."""
    owner: str | None = None
    """A name in lower case, or "i", "we" or "you"."""
    person: Literal["i", "you"] | None = None
    """It is the speaker ("me"), or the hearer."""
    proform: Literal["one", "thing"] | None = None
    """What stands in for the type. "One" takes over an earlier noun."""
    demonstrative: bool = False
    """As with "this" and "those"."""
    another: bool = False
    """It is not the one that was meant last."""
    each: bool = False
    """The act is done once for each of them: "an apple on each plate"."""
    shape: Shape | None = None
    """They make a group that lies so: "the stack of books". The determiner then counts groups."""
    members: int | None = field(default=None, metadata={"ge": 1})
    """How many make up that group."""
    mention: int | None = None
    """Descriptions in one meaning that share this number are the very same thing. Only one need describe it."""
    terse: bool = False
    """It was said with no article, as in a caption: "left guy"."""
    opener: str = field(default="", compare=False)
    """The determiner as it was said, for echoing. Leave it out."""
    words: str = field(default="", compare=False)
    """The rest as it was said, for echoing. Leave it out."""

    @property
    def is_modified(self) -> bool:
        return self.number is not None or self.owner is not None or any(getattr(self, slot) for slot in MODIFIERS)

    @property
    def only_denies(self) -> bool:
        """True of "not the red one"."""
        names_nothing = self.type is None and self.proform is None
        return bool(self.excluded) and names_nothing and not replace(self, excluded=()).is_modified

    @property
    def says_which(self) -> bool:
        """Whether it is true of some things and not of others. "It" is not, until it has an antecedent."""
        return bool(self.type or self.is_modified or self.use or self.among or self.shape)

    @property
    def content(self) -> Description:
        """The type and its modifiers, whatever determiner they came with."""
        return Description().plus(self)

    @property
    def pattern(self) -> Pattern:
        """The filled slots, as Viethen et al. count them."""
        sizes = [rank for rank in self.ranks if rank.key in SIZES]
        parts = [relation for relation in self.relations if relation.name in ADJUNCTS]
        is_marked = self.owner or self.number is not None
        filled = {
            "type": self.type,
            "colour": self.colours,
            "other": self.attributes or self.measures or is_marked or self.said or sizes or parts,
            "relation": len(self.ranks) > len(sizes) or len(self.relations) > len(parts),
        }
        return frozenset(attribute for attribute, value in filled.items() if value)

    def plus(self, other: Description) -> Description:
        """With the other's modifiers too, and its type if this has none."""
        both: dict[str, Any] = {
            slot: tuple(dict.fromkeys(getattr(self, slot) + getattr(other, slot))) for slot in MODIFIERS
        }
        number = other.number if self.number is None else self.number
        either = {slot: getattr(self, slot) or getattr(other, slot) for slot in _SAID_ONCE}
        return replace(self, number=number, **either, **both)

    def parts(self) -> Iterator[Description]:
        """This description and all that are nested in it."""
        yield self
        landmarks = [landmark for relation in self.relations for landmark in relation.landmarks]
        compared = [*(rank.landmark for rank in self.ranks), *(measure.than for measure in self.measures)]
        for part in filter(None, (*landmarks, *compared, *self.excluded)):
            yield from part.parts()

    def with_parts(self, change: Callable[[Description], Description]) -> Description:
        """With each description that is directly nested in it changed."""
        return replace(
            self,
            relations=tuple(replace(one, landmarks=tuple(map(change, one.landmarks))) for one in self.relations),
            ranks=tuple(replace(one, landmark=one.landmark and change(one.landmark)) for one in self.ranks),
            measures=tuple(replace(one, than=one.than and change(one.than)) for one in self.measures),
            excluded=tuple(map(change, self.excluded)),
        )

    def without_words(self) -> Description:
        """An equal description that has forgotten how it was typed."""
        inner = self.with_parts(Description.without_words)
        relations = tuple(replace(relation, words="") for relation in inner.relations)
        ranks = tuple(replace(rank, words="") for rank in inner.ranks)
        return replace(inner, relations=relations, ranks=ranks, opener="", words="")
