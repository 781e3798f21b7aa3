"""The table of relations. To add one, give it an entry here and its words in language/english/words/grammar.toml."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats, sides
from whichone.space import picture, room
from whichone.space.frames import Picture
from whichone.space.room import Bearings
from whichone.space.solids import Pairs


@dataclass(frozen=True)
class Spatial:
    in_picture: Callable[[Floats, Floats], Floats] | None  # None where a picture cannot show it
    in_room: Callable[[Pairs, Bearings], Floats]
    landmarks: int = 1
    is_local: bool = False  # it cannot hold across more than a thing's own size
    is_plain: bool = False  # loose boxes show it well enough, unlike depth or contact
    prefers_nearest: bool = False

    def holds(self, things: Floats, landmarks: Floats, frame: Picture) -> Floats:
        """How true it is, from 0 to 1, of each thing and each landmark in a picture."""
        return (self.in_picture or picture.near)(things, landmarks)

    def reach(self, boxes: Floats) -> Floats:
        """The boxes grown so far that the relation cannot hold between two that are still apart."""
        margin = sides(boxes).max(1, keepdims=True) if self.is_local else np.inf
        return np.asarray(boxes + margin * np.array([-1, -1, 1, 1]))


TOUCHING = Spatial(picture.touching, room.touching, is_local=True)
RELATIONS = {
    "left": Spatial(picture.left, room.left, is_plain=True),
    "right": Spatial(picture.right, room.right, is_plain=True),
    "above": Spatial(picture.above, room.above, is_plain=True),
    "under": Spatial(picture.under, room.under, is_plain=True),
    "on": Spatial(picture.on, room.on, is_local=True),
    "in": Spatial(picture.inside, room.inside, is_local=True),
    "near": Spatial(picture.near, room.near, is_local=True, prefers_nearest=True),
    "before": Spatial(picture.before, room.before),
    "behind": Spatial(picture.behind, room.behind),
    "opposite": Spatial(None, room.opposite),
    "facing": Spatial(None, room.facing),
    "between": Spatial(picture.between, room.near, landmarks=2),  # given only one end, it means no more than "near"
    "wearing": Spatial(picture.wearing, room.touching, is_local=True),
    "holding": TOUCHING,
    "with": TOUCHING,
    "doing": TOUCHING,
    "of": TOUCHING,
}
