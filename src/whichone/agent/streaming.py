"""Perceive a frame of a stream, and reuse what has not changed since an earlier one."""

from dataclasses import replace

from whichone.agent.resources import Resources
from whichone.core import boxes as box_math
from whichone.core.scene import Entity, Photo, Scene
from whichone.vision.frame_changes import Difference, carry_over

JITTER = 0.9  # the least IoU of two boxes that the detector draws round the same pixels


def perceive_after(earlier: Photo | None, photo: Photo, resources: Resources) -> Scene:
    """A user's own detector sees every frame, since it may keep tracks."""
    difference = carry_over(earlier, photo) if earlier else None
    if resources.settings.detector or resources.settings.finder:
        return resources.perceive(photo)
    carried: Scene | None = photo.memo.get("detections")
    if carried:
        return replace(carried, photo=photo)
    scene = resources.perceive(photo)
    if earlier and difference and (before := earlier.memo.get("detections")):
        scene = replace(scene, entities=tuple(_steadied(entity, before, difference) for entity in scene.entities))
    photo.memo["detections"] = replace(scene, photo=None)
    return scene


def _steadied(entity: Entity, before: Scene, difference: Difference) -> Entity:
    """An unchanged thing keeps its box, and so its crop."""
    unchanged = [old.box for old in before.entities if not difference.touches(old.box)]
    (overlaps,) = box_math.iou(box_math.stack([entity.box]), box_math.stack(unchanged))
    is_jitter = overlaps.max(initial=0) >= JITTER and not difference.touches(entity.box)
    return replace(entity, xyxy=unchanged[overlaps.argmax()]) if is_jitter else entity
