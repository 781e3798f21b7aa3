"""Note how a thing stands, and make it stand so again."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.pixels import foot_of, moved_in_depth, moved_in_picture
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.history import Placement
from whichone.listener.attributes import is_held
from whichone.space.solids import Pairs, Solids
from whichone.space.wishes import PLACING


def placement_of(thing: Entity, keys: Collection[str] = ()) -> Placement:
    """With the attributes under these keys."""
    foot = foot_of(thing) if thing.xyxy and not thing.centre else None
    attributes = {key: thing.attributes.get(key) for key in keys}
    return Placement(thing.id, thing.centre, thing.size, thing.yaw, foot, attributes, is_held(thing))


def placement_among(thing: Entity, keys: Collection[str], stage: PlannedScene) -> Placement:
    """Also with what it stands on and against."""
    bearer = stage.things.get(stage.supports.get(thing.id, ""))
    return replace(
        placement_of(thing, keys),
        bearer=bearer.id if bearer else None,
        bearer_centre=bearer.centre if bearer else None,
        is_held=is_held(thing) or (bearer is None and stage.state.memory.history.was_handed_over(thing.id)),
        touching=tuple(one.id for one in overlapped_by(thing, stage)),
    )


def placed(thing: Entity, placement: Placement, stage: PlannedScene) -> Entity:
    if placement.foot and thing.xyxy:
        thing = moved_in_picture(thing, placement.foot, stage.state.scene)
    if placement.centre:
        thing = replace(
            moved_in_depth(thing, placement.centre, stage.state.scene), size=placement.size, yaw=placement.yaw
        )
    merged = {**thing.attributes, **placement.attributes}
    lacking = {key for key, value in placement.attributes.items() if value is None}
    return replace(thing, attributes={key: value for key, value in merged.items() if key not in lacking})


def overlapped_by(thing: Entity, stage: PlannedScene) -> list[Entity]:
    """Of the things that have not been lifted."""
    if thing.centre is None or thing.size is None:
        return []
    room = stage.state.context.room
    overlaps = (Pairs(Solids.of([thing]), room.solids).gaps < -2 * PLACING["overlap"]).all(-1)
    others = room.things(np.flatnonzero(overlaps & room.is_placed & ~room.solids.is_point))
    return [one for one in others if one.id != thing.id and one.id not in stage.lifted]
