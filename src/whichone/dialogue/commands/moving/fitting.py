"""Whether a thing fits in a container, and whether it would stay where it is put."""

from dataclasses import replace

import numpy as np

from whichone.core.scene import Entity
from whichone.dialogue.commands.plan import Destination, Hindrance
from whichone.dialogue.commands.planned_scene import PlannedScene, pointed_things
from whichone.language import Cause
from whichone.listener.areas import areas_in
from whichone.space.placing import are_alike, is_too_flat
from whichone.space.solids import Pairs, Solids
from whichone.space.tuning import ROOM
from whichone.space.wishes import PLACING, axes_of


class HinderedError(Exception):
    def __init__(self, cause: Cause, *things: Entity) -> None:
        self.hindrance = Hindrance(cause, things)


def turned_to_fit(thing: Entity, goal: Destination, stage: PlannedScene) -> Entity:
    """The thing as it is if it fits in its container; or else turned a quarter; or else on end."""
    container = next((one for place in goal.places if place.name == "in" for one in goal.things_of(place)), None)
    thing = _as_it_lay(thing, stage)
    if not (container and container.size and container.centre and thing.size and thing.centre) or areas_in(
        stage.state.scene
    ).has(container):
        return thing
    own, hollow = Solids.of([thing]), Solids.of([container])
    opening, depth = np.array(container.size[:2]) * (1 - 2 * PLACING["wall"]), container.size[2]
    if (
        is_too_flat(hollow)
        or are_alike(own, hollow)[0]
        or all(2 * own.reach(axis)[0] <= side for axis, side in zip(axes_of(hollow), opening, strict=True))
    ):
        return thing
    lying, on_end = (*sorted(thing.size[:2]), thing.size[2]), sorted(thing.size)
    can_stand = 2 * on_end[1] <= on_end[2] <= PLACING["standing"] * depth
    ways = [] if stage.load_of(thing.id) else [lying, *[on_end] * can_stand]
    for narrow, wide, height in ways:
        if narrow <= opening.min() and wide <= opening.max():
            size = (narrow, wide, height) if opening[0] <= opening[1] else (wide, narrow, height)
            return replace(thing, size=size, yaw=container.yaw)
    raise HinderedError(Cause.TOO_BIG, thing, container)


def _as_it_lay(thing: Entity, stage: PlannedScene) -> Entity:
    """What was stood on end in a mug is laid down again."""
    first = stage.state.memory.history.first(thing.id)
    if not (first and first.size and thing.size) or thing.size[2] < 2 * first.size[2]:
        return thing
    return (
        replace(thing, size=first.size, yaw=first.yaw)
        if np.allclose(sorted(first.size), sorted(thing.size), rtol=0.2)
        else thing
    )


def check_hold(thing: Entity, bearer: Entity, stage: PlannedScene) -> Hindrance | None:
    """Raises if it cannot stay there. What it returns is worth a question."""
    if not (thing.size and thing.centre and bearer.size and bearer.centre):
        return None
    own, below = Solids.of([thing]), Solids.of([bearer])
    is_heaped = any(
        bottom_of(stage.things[one]) + height_of(stage.things[one]) > own.bottom[0] for one in stage.beneath(bearer.id)
    )
    if own.bottom[0] < below.top[0] - ROOM["least_tolerance"] or is_heaped:  # in a container
        return None
    if bearer.id in pointed_things(stage):
        raise HinderedError(Cause.NO_HOLD, thing, bearer)
    if (np.abs(Pairs(own, below).own_offset[0, :2]) > below.half[0, :2] + PLACING["overlap"]).any():
        raise HinderedError(Cause.NO_SPACE, thing)  # it would lean on a neighbour
    is_perched = Pairs(own, below).shares[0, :2].prod() < PLACING["perch"]
    return Hindrance(Cause.UNSTEADY, (thing, bearer)) if is_perched else None


def bottom_of(thing: Entity) -> float:
    return thing.centre[2] - height_of(thing) / 2 if thing.centre else 0


def height_of(thing: Entity) -> float:
    return thing.size[2] if thing.size else 0


def footprint_of(thing: Entity) -> float:
    return thing.size[0] * thing.size[1] if thing.size else 0
