"""Whether a thing fits in a container, and whether it would stay where it is put."""

from dataclasses import replace

import numpy as np

from whichone.core.scene import Entity
from whichone.dialogue.commands.plan import Destination, Hindrance
from whichone.dialogue.commands.stage import Stage, pointed_things
from whichone.language import Cause
from whichone.listener.areas import areas_in
from whichone.space.placing import are_alike
from whichone.space.solids import Pairs, Solids
from whichone.space.tuning import ROOM
from whichone.space.wishes import PLACING, axes_of


class HinderedError(Exception):
    def __init__(self, cause: Cause, *things: Entity) -> None:
        self.hindrance = Hindrance(cause, things)


def turned_to_fit(thing: Entity, goal: Destination, stage: Stage) -> Entity:
    """The thing as it is if it fits in its container; or else turned a quarter; or else on end."""
    holders = (said for place in goal.places if place.name == "in" for said in place.landmarks if said in goal.roles)
    container = next((one for said in holders for one in goal.roles[said].best), None)
    if not (container and container.size and container.centre and thing.size and thing.centre) or areas_in(
        stage.state.scene
    ).has(container):
        return thing
    own, hollow = Solids.of([thing]), Solids.of([container])
    opening, depth = np.array(container.size[:2]), container.size[2]
    is_flat = depth < min(thing.size[2], opening.min() / 3)
    if (
        is_flat
        or are_alike(own, hollow)[0]
        or all(2 * own.reach(axis)[0] <= side for axis, side in zip(axes_of(hollow), opening, strict=True))
    ):
        return thing
    lying, on_end = (*sorted(thing.size[:2]), thing.size[2]), sorted(thing.size)
    for narrow, wide, height in (lying, on_end):
        is_steady = height == thing.size[2] or height <= PLACING["standing"] * depth
        if is_steady and narrow <= opening.min() and wide <= opening.max():
            size = (narrow, wide, height) if opening[0] <= opening[1] else (wide, narrow, height)
            return replace(thing, size=size, yaw=container.yaw)
    raise HinderedError(Cause.TOO_BIG, thing, container)


def check_hold(thing: Entity, bearer: Entity, stage: Stage) -> Hindrance | None:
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
    is_perched = Pairs(own, below).shares[0, :2].prod() < PLACING["perch"] and bearer.size[2] > ROOM["least_tolerance"]
    return Hindrance(Cause.UNSTEADY, (thing, bearer)) if is_perched else None


def bottom_of(thing: Entity) -> float:
    return thing.centre[2] - height_of(thing) / 2 if thing.centre else 0


def height_of(thing: Entity) -> float:
    return thing.size[2] if thing.size else 0


def footprint_of(thing: Entity) -> float:
    return thing.size[0] * thing.size[1] if thing.size else 0
