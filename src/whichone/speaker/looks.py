"""Name a thing by its looks alone, for an answer that goes on to say where it is."""

from collections.abc import Sequence
from math import prod

from whichone.core.description import Description, Determiner, Rank
from whichone.core.scene import Entity
from whichone.listener.context import Context
from whichone.speaker.properties import colours_of, noun_for

_CLEARLY_LARGER = 1.5  # a ratio of volumes
_ONE_OF_SEVERAL = Determiner.any(1)


def by_looks(thing: Entity, context: Context) -> Description:
    """ "The ball", "the green block", "the big red block"; or "a red vial", where there are others just like it."""
    named = Description(type=noun_for(thing, context))
    rivals = [one for one in context.scene.entities if one.label == thing.label and one.id != thing.id]
    if rivals and thing.attributes.get("colour") and (colours := colours_of(thing, context)):
        alike = [one for one in rivals if not one.attributes.get("colour") or colours_of(one, context) == colours]
        if len(alike) < len(rivals):
            named, rivals = Description(type=named.type, colours=colours), alike
    if not rivals:
        return named
    if size := size_among(thing, rivals):
        return named.plus(Description(ranks=(Rank(size),)))
    return Description(_ONE_OF_SEVERAL).plus(named)


def size_among(thing: Entity, rivals: Sequence[Entity]) -> str | None:
    own, *others = (prod(one.size or (0,)) for one in (thing, *rivals))
    if not (own and all(others)):
        return None
    return "big" if own > _CLEARLY_LARGER * max(others) else "small" if _CLEARLY_LARGER * own < min(others) else None
