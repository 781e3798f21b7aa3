"""Entities for boxes that a search has found."""

from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.masks import Mask
from whichone.core.scene import Entity, Scene, id_from_box
from whichone.vision.locating import located


def found_at(box: Box, noun: str, scene: Scene, mask: Mask | None = None) -> Entity:
    """A thing that the scene does not list."""
    return located(Entity(id_from_box(box), noun, box, mask=mask), scene.photo)


def entity_at(box: Box, noun: str, scene: Scene, same: float) -> Entity:
    """The listed entity, if the box has that IoU with one. So a thing keeps its id under any of its names."""
    agreement = box_math.iou(box_math.stack([box]), box_math.stack(entity.box for entity in scene.by_size))[0]
    return scene.by_size[agreement.argmax()] if agreement.max(initial=0) >= same else found_at(box, noun, scene)
