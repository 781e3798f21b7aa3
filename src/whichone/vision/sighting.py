"""Box whatever a text names, with OWL-ViT. A photo is encoded once, and each further noun costs a matrix product."""

from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo
from whichone.vision.framing import cut, windows
from whichone.vision.models import Models

SIDE = 768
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


def sight(photo: Photo, models: Models, within: Box | None = None) -> Sightings:
    """`within` zooms in on a part of the photo. The boxes are still in the photo's pixels."""
    if ("sightings", within) not in photo.memo:
        parts = []
        for window in windows(photo, within):
            shares, rows = models.things(cut(photo, window.box, (SIDE, SIDE)))
            boxes, is_own = window.placed(shares)
            parts.append((boxes[is_own], rows[is_own]))
        photo.memo["sightings", within] = Sightings(*map(np.concatenate, zip(*parts, strict=True)))
    sightings: Sightings = photo.memo["sightings", within]
    return sightings
