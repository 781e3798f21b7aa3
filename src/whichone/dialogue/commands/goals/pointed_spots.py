"""The spot that a gesture shows, for "there"."""

from collections.abc import Collection

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.gesture import Gesture, Pixel, Ray
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.destinations import rounded
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.space.gestures import distances_to_hits


def spot_shown(
    gesture: Gesture, moving: Collection[str], stage: PlannedScene
) -> tuple[Point | Pixel | None, Entity | None]:
    """Where it lands, and on what. None for the floor, and for a ray that meets nothing at all."""
    if isinstance(gesture, Ray):
        return _hit(gesture, moving, stage)
    scene, foot = stage.state.scene, np.array([gesture.x, gesture.y])
    boxed = (one for one in scene.entities if one.xyxy and one.id not in moving)
    under = [one for one in boxed if ((foot >= one.box[:2]) & (foot <= one.box[2:])).all()]
    thing = min(under, key=lambda one: float(box_math.areas(np.array(one.box))), default=None)
    return _seen_at(gesture, stage) or gesture, thing


def _hit(ray: Ray, moving: Collection[str], stage: PlannedScene) -> tuple[Point | None, Entity | None]:
    room, origin, direction = stage.state.context.room, np.array(ray.origin), np.array(ray.direction)
    counts = room.is_placed & np.array([one.id not in moving for one in room.entities])
    distances = np.where(counts, distances_to_hits(ray, room.solids), np.inf)
    if np.isfinite(distances.min()):
        return rounded(origin + distances.min() * direction), room.entities[int(distances.argmin())]
    drop = room.layout.floor - origin[2]
    return (rounded(origin + drop / direction[2] * direction) if drop * direction[2] > 0 else None), None


def _seen_at(pixel: Pixel, stage: PlannedScene) -> Point | None:
    """If the photo has depth there."""
    photo = stage.state.scene.photo
    if photo is None or photo.depth is None:
        return None
    rows, columns = photo.depth.metres.shape
    seen = photo.depth.seen_at(np.array(min(int(pixel.x), columns - 1)), np.array(min(int(pixel.y), rows - 1)))
    return None if np.isnan(seen).any() else photo.depth.camera.from_camera(seen.tolist())
