"""Things and the relations that were said to hold between them, read as a description from any one of them."""

from dataclasses import dataclass, field, replace

from whichone.core import limits
from whichone.core.description import RELATED, Anchor, Description, Rank, Relation
from whichone.language.english.loose.words import LOOSE
from whichone.language.english.places import with_ordinal

DISTANCES = ("closest", "farthest")
HAVING = ("with", "holding", "without")


@dataclass(eq=False)
class Thing:
    meaning: Description
    ordinals: list[int] = field(default_factory=list)
    owner: "Thing | None" = None  # the thing that it was introduced as a landmark of
    excluded: list["Thing"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.first = self.meaning  # as it was first mentioned


@dataclass(eq=False)
class Link:
    name: str
    marker: str
    anchor: Anchor | None = None
    host: Thing | None = None  # None until the subject comes, in "next to the sink there is a bin"
    landmarks: list[Thing] = field(default_factory=list)
    is_denied: bool = False


def described(thing: Thing, links: list[Link], on_the_way: set[Thing], used: set[Link], depth: int) -> Description:
    """The thing with all that lies further out from it. `used` gains the links that were followed."""
    meaning = thing.meaning
    for link in _links_of(thing, links, on_the_way) if depth < limits.RELATION_DEPTH else []:
        used.add(link)
        is_converse = link.host is not thing
        others = [link.host] if is_converse and link.host else link.landmarks
        landmarks = tuple(described(other, links, on_the_way | {other}, used, depth + 1) for other in others)
        name = LOOSE["converses"].get(link.name, link.name) if is_converse else link.name
        converse_marker = "" if name == RELATED else f"has {link.name}"
        marker = converse_marker if is_converse else link.marker
        if name in DISTANCES:
            part = Description(ranks=(Rank(name, strict=True, landmark=landmarks[0]),))
        else:
            part = Description(
                relations=(Relation(name, landmarks, marker, anchor=None if is_converse else link.anchor),)
            )
        meaning = meaning.plus(Description(excluded=(part,)) if link.is_denied else part)
    excluded = tuple(described(other, links, on_the_way | {other}, used, depth + 1) for other in thing.excluded)
    meaning = meaning.plus(Description(excluded=tuple(part for part in excluded if part.type or part.is_modified)))
    return replace(meaning, ranks=tuple(with_ordinal(list(meaning.ranks), thing.ordinals)))


def _links_of(thing: Thing, links: list[Link], on_the_way: set[Thing]) -> list[Link]:
    """To things further out. "With a lamp on it" is one relation, which is denied if either half is."""
    outwards = [link for link in links if link.host is thing and not on_the_way & set(link.landmarks)]
    inwards = [link for link in links if thing in link.landmarks and link.host not in on_the_way]
    for link in inwards:
        for having in [other for other in outwards if other.name in HAVING and link.host in other.landmarks]:
            link.is_denied |= having.is_denied
            outwards.remove(having)
    return outwards + inwards
