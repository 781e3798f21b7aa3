"""Which measured colours are worth saying. A scan is tinted by its light, and a mean colour is dull."""

import colorsys
import math
from collections.abc import Sequence

from whichone.core.colours import memberships, names_of, rgb_of
from whichone.core.scene import Entity

TINTS = ("grey", "brown", "beige", "orange")  # what any pale or wooden thing comes out as
VIVID = 0.4  # saturation
SURE = 0.85  # the share of nearby shades that have the same name
APART = 0.25  # between two colours, in the unit cube of red, green and blue


def is_plain(entity: Entity) -> bool:
    """Whether anybody would call its colour by the name that we would. One that is given as a word always is."""
    if (rgb := rgb_of(entity.attributes.get("colour"))) is None:
        return True
    name = names_of(rgb)[0]
    is_vivid = name in ("black", "white") or colorsys.rgb_to_hsv(*rgb)[1] >= VIVID
    return is_vivid and name not in TINTS and memberships(rgb)[name] >= SURE


def is_distinctive(entity: Entity, rivals: Sequence[Entity]) -> bool:
    """False if its measured colour is close to a rival's, whatever their names."""
    own, *others = (rgb_of(thing.attributes.get("colour")) for thing in (entity, *rivals))
    return own is None or all(other is None or math.dist(own, other) >= APART for other in others)
