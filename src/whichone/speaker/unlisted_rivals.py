"""Things that the listener may take a noun for, although the user sees no box with that noun on it."""

from dataclasses import replace

from whichone.core import boxes as box_math
from whichone.core.description import EVERY, Description
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.resolution import resolve
from whichone.space.scales import AXES

LIKELY_ENOUGH = 0.3  # that it is of the kind
SECOND_BOX = 0.8  # the share of a box that lies within a marked thing's, if it is only another box for that thing


def unmarked_like(label: str, context: Context) -> list[Entity]:
    """By the detector's scores alone, so that it costs neither a crop nor a search."""
    if not (context.is_perceived and context.scene.faint):
        return []
    all_of_them = Description(EVERY, ENGLISH.nouns.name_of(label))
    candidates = resolve(all_of_them, replace(context, likeness=None, gesture=None, calibration=None)).candidates
    marked = _labelled(label, context.scene)
    marked_ids, marked_boxes = {thing.id for thing in marked}, box_math.stack(thing.box for thing in marked)
    others = [thing for thing, fit in candidates if fit >= LIKELY_ENOUGH and thing.id not in marked_ids]
    boxes = box_math.stack(thing.box for thing in others)
    within = box_math.shared_areas(boxes, marked_boxes).max(1, initial=0) / box_math.areas(boxes)
    return [thing for thing, share in zip(others, within, strict=True) if share < SECOND_BOX]


def can_be_counted(description: Description, thing: Entity, scene: Scene) -> bool:
    """Whether somebody who counts the boxes of a picture, as "second from the left" asks, arrives at the thing."""
    boxes = box_math.stack(one.box for one in _labelled(thing.label, scene))
    steps = box_math.centres(boxes) - box_math.centres(box_math.stack([thing.box]))
    passed = {
        key: int((towards * steps[:, axis] > 0).sum())
        for axis, keys in enumerate(AXES)
        for key, towards in zip(keys, (-1, 1), strict=True)
    }
    return all(rank.nth == 1 or passed.get(rank.key) == rank.nth - 1 for rank in description.ranks)


def _labelled(label: str, scene: Scene) -> list[Entity]:
    return [thing for thing in scene.entities if thing.label == label]
