"""Propose the entities of a photo with DETR."""

from collections.abc import Iterator

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.classes import COCO_CLASSES
from whichone.core.scene import Entity, Photo, Scene, id_from_box
from whichone.core.source import DETECTED
from whichone.vision.framing import cut, is_blank, size_of_area, whole
from whichone.vision.models import Models

CELLS = 432  # of DETR's 32-pixel stride: 768 x 576. Larger inputs were no more accurate on coco-val
LISTED = 0.9  # DETR's scores run high: below this, about half of the detections are wrong
FAINTEST = 0.02
WIDEST = 3  # a photo more elongated than this is detected in overlapping windows
MOST_WINDOWS = 16


def detect(photo: Photo, models: Models) -> Scene:
    """An open scene: sure detections are its entities, largest first, and the others are kept as faint."""
    if is_blank(photo):
        return Scene((), photo, closed=True, source=DETECTED)
    scores, boxes = map(np.concatenate, zip(*_detections(photo, models), strict=True))
    scores, boxes = _merged(scores, boxes)
    same_class = scores.argmax(1)[:, None] == scores.argmax(1)
    doubles_a_better = np.tril(same_class & (box_math.iou(boxes, boxes) > box_math.SAME_THING_IOU), -1).any(1)
    listed = (scores.max(1, initial=0) >= LISTED) & ~doubles_a_better
    by_size = [row for row in np.argsort(-box_math.areas(boxes), kind="stable") if listed[row]]
    entities = [_entity(f"e{number}", scores[row], boxes[row]) for number, row in enumerate(by_size, 1)]
    faint = [_entity(id_from_box(as_box(boxes[row])), scores[row], boxes[row]) for row in np.flatnonzero(~listed)]
    return Scene(
        tuple(entities),
        photo,
        closed=False,
        faint=tuple({entity.id: entity for entity in faint}.values()),
        source=DETECTED,
    )


def _detections(photo: Photo, models: Models) -> Iterator[tuple[Floats, Floats]]:
    """Class scores and boxes from each window, for the things that are nearer to its middle than to another's."""
    windows = box_math.stack(_windows(photo))
    columns = [models.classes[name] for name in COCO_CLASSES]
    for number, window in enumerate(windows):
        scores, shares = models.detect(cut(photo, as_box(window), size_of_area(as_box(window), CELLS, 32)))
        boxes = shares * np.tile(box_math.sides(window), 2) + np.tile(window[:2], 2)
        distances = np.linalg.norm(box_math.centres(boxes)[:, None] - box_math.centres(windows), axis=-1)
        kept = (distances.argmin(1) == number) & (scores[:, columns].max(1) >= FAINTEST)
        kept &= box_math.sides(boxes).min(1) >= 1
        yield scores[kept][:, columns], boxes[kept]


def _windows(photo: Photo) -> list[Box]:
    short, long = sorted(photo.size)
    if long <= WIDEST * short:
        return [whole(photo)]
    count = min(int(np.ceil(long / short)) - 1, MOST_WINDOWS)
    step = long / (count + 1)
    spans = [(number * step, (number + 2) * step) for number in range(count)]
    return [(a, 0, b, short) if photo.size[0] == long else (0, a, short, b) for a, b in spans]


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


def _entity(name: str, scores: Floats, box: Floats) -> Entity:
    likely = [column for column in np.argsort(-scores, kind="stable") if scores[column] >= FAINTEST]
    class_scores = {COCO_CLASSES[column]: round(float(scores[column]), 4) for column in likely}
    label, score = next(iter(class_scores.items()))
    return Entity(name, label, as_box(box), score=score, class_scores=class_scores)
