"""Box whatever a text names, with OWL-ViT. A photo is encoded once, and each further noun costs a matrix product."""

from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo
from whichone.vision.framing import cut, windows
from whichone.vision.models import SEARCHED_SIDE, Models

PATCH = 32  # pixels
NARROWEST = 0.75  # a more elongated picture is stretched to this shape, so that small things still fill a patch
SAME_INSTANCE = 0.45  # IoU


@dataclass(frozen=True)
class Sightings:
    """A box for each patch of a photo. Most are round nothing, and several are round each thing."""

    boxes: Floats
    rows: Floats

    def odds(self, queries: Floats) -> Floats:
        """The log odds of each box for a query, or for each of several."""
        return np.asarray(self.rows[:, :-1] @ queries.T + self.rows[:, -1].reshape(-1, *[1] * (queries.ndim - 1)))

    def instances(self, odds: Floats, most: int) -> list[int]:
        """The best box of each separate thing, best first."""
        kept: list[int] = []
        left = np.argsort(-odds, kind="stable")
        while len(left) and len(kept) < most:
            kept.append(int(left[0]))
            left = left[box_math.iou(self.boxes[left[:1]], self.boxes[left])[0] < SAME_INSTANCE]
        return kept

    def best_at(self, boxes: Floats, odds: Floats) -> np.ndarray:
        """For each of another's boxes, the best of those here that are round the same thing, or else the nearest."""
        overlap = box_math.iou(boxes, self.boxes)
        is_same = overlap >= np.minimum(overlap.max(1, keepdims=True), box_math.SAME_THING_IOU)
        return np.asarray(np.where(is_same, odds, -np.inf).argmax(1))


def sight(photo: Photo, models: Models, within: Box | None = None, side: int = SEARCHED_SIDE) -> Sightings:
    """`within` zooms in on a part, and a smaller `side` takes less time. The boxes are always in the photo's pixels."""
    if ("sightings", within, side) not in photo.memo:
        parts = []
        for window in windows(photo, within):
            shares, rows, _ = models.things(cut(photo, window.box, input_size(window.box, side)))
            boxes, is_own = window.placed(shares)
            parts.append((boxes[is_own], rows[is_own]))
        photo.memo["sightings", within, side] = Sightings(*map(np.concatenate, zip(*parts, strict=True)))
    sightings: Sightings = photo.memo["sightings", within, side]
    return sightings


def input_size(box: Box, side: int) -> tuple[int, int]:
    sides = box_math.sides(np.array(box))
    width, height = np.round((sides / sides.max()).clip(min=NARROWEST) * side / PATCH).astype(int) * PATCH
    return int(width), int(height)
