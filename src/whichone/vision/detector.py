"""Propose what may be in a photo, with DETR. The listener decides which proposals are listed."""

from collections.abc import Iterator

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats, as_box
from whichone.core.classes import COCO_CLASSES
from whichone.core.scene import Entity, Photo, Scene, id_from_box
from whichone.core.source import DETECTED
from whichone.vision.crops import cut, is_blank, size_of_area, windows
from whichone.vision.models import Models

CELLS = 432  # of DETR's 32-pixel stride: 768 x 576. Larger inputs were no more accurate on coco-val
FAINTEST = 0.02


def detect(photo: Photo, models: Models) -> Scene:
    """An open scene of every detection, surest first. One that may be a second box round a thing is faint."""
    if is_blank(photo):
        return Scene((), photo, closed=True, source=DETECTED)
    scores, boxes = map(np.concatenate, zip(*_detections(photo, models), strict=True))
    scores, boxes = _merged(scores, boxes)
    by_id: dict[str, Entity] = {}
    doubles = set[str]()
    for own_scores, box, is_double in zip(scores, boxes, _doubles_a_surer(scores, boxes), strict=True):
        entity = _entity(own_scores, box)
        if entity.id not in by_id:  # specks can round to the same box
            by_id[entity.id] = entity
            if is_double:
                doubles.add(entity.id)
    distinct = tuple(entity for entity in by_id.values() if entity.id not in doubles)
    faint = tuple(entity for entity in by_id.values() if entity.id in doubles)
    return Scene(distinct, photo, closed=False, faint=faint, source=DETECTED)


def _detections(photo: Photo, models: Models) -> Iterator[tuple[Floats, Floats]]:
    """Class scores and boxes from each window."""
    columns = [models.classes[name] for name in COCO_CLASSES]
    for window in windows(photo):
        scores, shares = models.detect(cut(photo, window.box, size_of_area(window.box, CELLS, 32)))
        boxes, is_own = window.placed(shares)
        kept = is_own & (scores[:, columns].max(1) >= FAINTEST)
        yield scores[kept][:, columns], boxes[kept]


def _merged(scores: Floats, boxes: Floats) -> tuple[Floats, Floats]:
    """One row for each thing, surest first. DETR often answers for one thing twice, under one class or two."""
    order = np.argsort(-scores.max(1, initial=0), kind="stable")
    scores, boxes = scores[order], boxes[order]
    same_class = scores.argmax(1)[:, None] == scores.argmax(1)
    same_thing = box_math.iou(boxes, boxes) > np.where(same_class, 0.6, 0.85)
    kept: list[int] = []
    for row in range(len(boxes)):
        twin = next((other for other in kept if same_thing[row, other]), None)
        if twin is None:
            kept.append(row)
        else:
            scores[twin] = np.maximum(scores[twin], scores[row])
    return scores[kept], boxes[kept]


def _doubles_a_surer(scores: Floats, boxes: Floats) -> np.ndarray:
    """Which rows overlap an earlier one of their class: too little to be merged, too much to be listed beside it."""
    same_class = scores.argmax(1)[:, None] == scores.argmax(1)
    overlapping = box_math.iou(boxes, boxes) > box_math.SAME_THING_IOU
    return np.asarray(np.tril(same_class & overlapping, -1).any(1))


def _entity(scores: Floats, box: Floats) -> Entity:
    likely = [column for column in np.argsort(-scores, kind="stable") if scores[column] >= FAINTEST]
    class_scores = {COCO_CLASSES[column]: round(float(scores[column]), 4) for column in likely}
    label, score = next(iter(class_scores.items()))
    return Entity(id_from_box(as_box(box)), label, as_box(box), score=score, class_scores=class_scores)
