"""Entities for boxes that a search has found. The photo still shows a moved thing where it was, and it is not there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.masks import Mask, carried
from whichone.core.scene import Entity, Scene, id_from_box
from whichone.vision.locating import located

PART = 0.9  # the share of a box that lies inside another, for it to go where that has gone: the coffee in a cup


def found_at(box: Box, noun: str, scene: Scene, mask: Mask | None = None) -> Entity:
    """A thing that the scene does not list, unless these are the pixels of one that has been moved."""
    moved = [entity for entity in scene.by_size if entity.seen_xyxy]
    if same := _seen_at(box, moved, box_math.SAME_THING_IOU):
        return same
    found = Entity(id_from_box(box), noun, box, mask=mask)
    own = box_math.stack([box])
    shares = box_math.shared_areas(own, box_math.stack(entity.seen_box for entity in moved))[0] / box_math.areas(own)
    if shares.max(initial=0) >= PART:
        return _gone_with(moved[shares.argmax()], found)
    return located(found, scene.photo)


def entity_at(box: Box, noun: str, scene: Scene, same: float) -> Entity:
    """The listed entity, if the box has that IoU with one. So a thing keeps its id under any of its names."""
    return _seen_at(box, scene.by_size, same) or found_at(box, noun, scene)


def faint_of(scene: Scene) -> Sequence[Entity]:
    """Its faint detections, less those that are second boxes for a moved thing, or for a part of it."""
    moved = [entity for entity in scene.entities if entity.seen_xyxy] if scene.faint else []
    return [faint for faint in scene.faint if not any(_is_trace_of(entity, faint) for entity in moved)]


def _gone_with(whole: Entity, part: Entity) -> Entity:
    old, new = np.reshape(whole.seen_box, (2, 2)), np.reshape(whole.box, (2, 2))
    places = ((np.reshape(part.box, (2, 2)) - old[0]) / (old[1] - old[0])).clip(0, 1)
    box = box_math.as_box((new[0] + places * (new[1] - new[0])).ravel())
    return replace(part, xyxy=box, mask=part.mask and carried(part.mask, part.box, box), seen_xyxy=part.box)


def _is_trace_of(moved: Entity, faint: Entity) -> bool:
    boxes = box_math.stack([faint.box, moved.seen_box])
    whole = box_math.areas(boxes if faint.label == moved.label else boxes[:1]).min()
    return bool(box_math.shared_areas(boxes[:1], boxes[1:]) >= box_math.SAME_THING_IOU * whole)


def _seen_at(box: Box, entities: Sequence[Entity], same: float) -> Entity | None:
    agreement = box_math.iou(box_math.stack([box]), box_math.stack(entity.seen_box for entity in entities))[0]
    return entities[agreement.argmax()] if agreement.max(initial=0) >= same else None
