"""Arithmetic on boxes: (left, top, right, bottom) in pixels, one a row."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Box = tuple[float, float, float, float]
Floats = NDArray[np.floating]

SAME_THING_IOU = 0.5  # the field's convention for "this box is that object"
SAME_BOX_IOU = 0.7  # from which two boxes are one, and not a thing and what it lies on


def as_box(corners: Iterable[float]) -> Box:
    """Round to a tenth of a pixel, so that a box survives being written and read."""
    left, top, right, bottom = (round(float(corner), 1) for corner in corners)
    return left, top, right, bottom


def stack(boxes: Iterable[Sequence[float]]) -> Floats:
    return np.array(list(boxes), dtype=float).reshape(-1, 4)


def sides(boxes: Floats) -> Floats:
    return boxes[..., 2:] - boxes[..., :2]


def centres(boxes: Floats) -> Floats:
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def areas(boxes: Floats) -> Floats:
    return np.asarray(sides(boxes).prod(-1))


def overlaps(first: Floats, second: Floats) -> Floats:
    """Shared width and height of every pair, shape (first, second, 2). A negative value is a gap."""
    return np.minimum(first[:, None, 2:], second[None, :, 2:]) - np.maximum(first[:, None, :2], second[None, :, :2])


def shared_areas(first: Floats, second: Floats) -> Floats:
    return np.asarray(overlaps(first, second).clip(min=0).prod(-1))


def iou(first: Floats, second: Floats) -> Floats:
    """Intersection over union of every pair."""
    shared = shared_areas(first, second)
    return shared / (areas(first)[:, None] + areas(second) - shared)


def gaps(first: Floats, second: Floats) -> Floats:
    """Distance between the nearest edges of every pair; zero where they touch."""
    return np.asarray(np.linalg.norm(overlaps(first, second).clip(max=0), axis=-1))


def overlap_with_earlier(boxes: Floats) -> tuple[Floats, Floats, Floats]:
    """For each box, the most that it overlaps, lies inside and surrounds one that comes before it."""
    shared, own = np.tril(shared_areas(boxes, boxes), -1), areas(boxes)
    union = own[:, None] + own - shared
    return (shared / union).max(1), (shared / own[:, None]).max(1), (shared / own).max(1)


def clear_part(box: Box, covers: Iterable[Box]) -> Box:
    """The largest strip of the box beside each cover in turn. A cover that would leave no pixel is passed over."""
    for cover in covers:
        left, top, right, bottom = box
        strips = stack(
            [
                (left, top, min(right, cover[0]), bottom),
                (left, top, right, min(bottom, cover[1])),
                (max(left, cover[2]), top, right, bottom),
                (left, max(top, cover[3]), right, bottom),
            ]
        )
        strips = strips[sides(strips).min(1) >= 1]
        if len(strips):
            box = as_box(strips[areas(strips).argmax()])
    return box
