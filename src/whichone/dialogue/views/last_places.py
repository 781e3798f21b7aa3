"""Note where things are, while the scene still shows it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.last_place import LastPlace
from whichone.core.scene import Entity, Scene
from whichone.dialogue.views.pairing import within_sight
from whichone.listener.areas import areas_in
from whichone.space import picture, room
from whichone.space.solids import Pairs, Solids

LEAST_MOVE = 0.05  # metres; less is how two measurements of one place differ
SURE = 0.8  # how true a relation must be


def places_in_picture(things: Sequence[Entity], scene: Scene) -> dict[str, LastPlace]:
    """By the smallest thing that carries each, or else by its neighbour: "left" is not true of the next picture."""
    if scene.is_room or not things:
        return {}
    others, places = [one for one in scene.by_size[::-1] if not areas_in(scene).has(one)], {}
    if not others:
        return {}
    boxes, ids = box_math.stack(other.box for other in others), np.array([other.id for other in others])
    for thing in things:
        own, is_other = box_math.stack([thing.box]), ids != thing.id
        carries = (picture.on(own, boxes)[0] >= SURE) & (box_math.areas(boxes) > box_math.areas(own))
        nearness = picture.near(own, boxes)[0] * is_other
        if carries.any():
            places[thing.id] = LastPlace("on", others[carries.argmax()].id, thing.centre)
        elif nearness.max() >= SURE:
            places[thing.id] = LastPlace("near", others[nearness.argmax()].id, thing.centre)
    return places


def places_on_moved(unseen: Sequence[Entity], view: Scene, before: Mapping[str, Entity]) -> dict[str, LastPlace]:
    """A mug that is not seen with its tray keeps its last position, where the scene now has no tray."""
    moved = [old for new in view.entities if (old := before.get(new.id)) and _has_moved(old, new)]
    near = within_sight(unseen, moved) if moved else []
    if not near:
        return {}
    moved.sort(key=lambda thing: -math.prod(thing.size or ()))  # so that the smallest holder has the last word
    pairs = Pairs(Solids.of(near)[np.arange(len(near))[:, None]], Solids.of(moved))
    return {
        near[row].id: LastPlace(name, moved[column].id, near[row].centre)
        for name, holds in (("in", room.inside), ("on", room.on))
        for row, column in np.argwhere(holds(pairs) >= SURE)
    }


def _has_moved(old: Entity, new: Entity) -> bool:
    return bool(old.size and old.centre and new.centre and math.dist(old.centre, new.centre) > LEAST_MOVE)
