"""The table of relations: how true each is of two boxes in a picture, and of two solids in a room."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from whichone.core.boxes import Floats
from whichone.core.description import ADJUNCTS, DIRECTIONS, REGIONS, RELATED
from whichone.space import picture, room
from whichone.space.room import Bearings
from whichone.space.solids import Pairs


class Strictness(Enum):
    """When a degree of 0 rules a thing out. Otherwise it only lowers the thing's odds, since people speak loosely."""

    LOOSE = auto()  # never
    NEARBY = auto()  # in a closed scene, if the thing is far from the landmark
    STRICT = auto()  # in a closed scene
    CARRIED = auto()  # in a closed scene, and in any other if the thing is well apart from the landmark


@dataclass(frozen=True)
class Spatial:
    in_picture: Callable[[Floats, Floats], Floats] | None  # None where a picture cannot show it
    in_room: Callable[[Pairs, Bearings], Floats]
    is_plain: bool = False  # loose boxes show it well enough, unlike depth or contact
    is_metric: bool = False  # where a photo has depth, it is judged in metres
    opposite: str | None = None  # a thing of which that is plainly true is ruled out
    strictness: Strictness = Strictness.LOOSE


RELATIONS = {
    "left": Spatial(picture.left, room.left, is_plain=True, opposite="right"),
    "right": Spatial(picture.right, room.right, is_plain=True, opposite="left"),
    "above": Spatial(picture.above, room.above, is_plain=True, opposite="under", strictness=Strictness.STRICT),
    "under": Spatial(picture.under, room.under, is_plain=True, opposite="above", strictness=Strictness.STRICT),
    "before": Spatial(picture.before, room.before, is_metric=True, opposite="behind"),
    "behind": Spatial(picture.behind, room.behind, is_metric=True, opposite="before"),
    "on": Spatial(picture.on, room.on, is_metric=True, strictness=Strictness.CARRIED),
    "in": Spatial(picture.inside, room.inside, is_metric=True, strictness=Strictness.CARRIED),
    "from": Spatial(picture.on_or_in, room.on_or_in, is_metric=True, strictness=Strictness.CARRIED),
    "near": Spatial(picture.near, room.near, is_metric=True, strictness=Strictness.NEARBY),
    "far": Spatial(picture.far, room.far, is_metric=True),
    "touching": Spatial(picture.touching, room.touching, is_metric=True, strictness=Strictness.STRICT),
    "opposite": Spatial(None, room.opposite),
    "facing": Spatial(None, room.facing),
    "aligned": Spatial(picture.aligned, room.aligned),
    "middle": Spatial(picture.middle, room.middle),
    "end": Spatial(picture.end, room.end),
    "corner": Spatial(picture.corner, room.corner),
    "wearing": Spatial(picture.wearing, room.touching),
    **dict.fromkeys(("holding", "with", "doing", "of"), Spatial(picture.touching, room.touching)),
    # These need several landmarks at once. Of each one alone, they say only that it is near.
    "between": Spatial(picture.near, room.near, strictness=Strictness.STRICT),
    **dict.fromkeys(("around", "among"), Spatial(picture.near, room.near)),
    **dict.fromkeys(("to", "related"), Spatial(picture.near, room.near, is_metric=True)),
}

# Those that a goal can be planned for. An order that has any other is asked about, and then takes it as "near".
PLACEABLE = frozenset(
    (
        *(*DIRECTIONS, *REGIONS, *ADJUNCTS, RELATED, "on", "in", "near", "far", "touching", "opposite", "aligned"),
        *("between", "around", "among", "from", "to", "there", "former"),
    )
)
