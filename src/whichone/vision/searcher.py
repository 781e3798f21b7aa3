"""Box whatever a text names, with OWL-ViT. A photo is encoded once, and each further noun costs a matrix product."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo
from whichone.vision.crops import cut, windows
from whichone.vision.models import SEARCHED_SIDE, Models

PATCH = 32  # pixels
NARROWEST = 0.75  # a more elongated picture is stretched to this shape, so that small things still fill a patch
SAME_INSTANCE = 0.45  # IoU


@dataclass(frozen=True)
class Sightings:
    """A box for each patch of a photo. Most are round nothing, and several are round each thing."""

    boxes: Floats
    rows: Floats

    def joined(self, other: "Sightings") -> "Sightings":
        return Sightings(np.vstack([self.boxes, other.boxes]), np.vstack([self.rows, other.rows]))

    def towards(self, other: "Sightings", share: float) -> "Sightings":
        """A share of the way to another opinion on the same patches."""
        return Sightings(self.boxes + share * (other.boxes - self.boxes), self.rows + share * (other.rows - self.rows))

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

    def pooled(self, boxes: Floats, odds: Floats) -> Floats:
        """For each of some boxes, the log odds of all those here that are round the same thing, taken together."""
        is_same = box_math.iou(boxes, self.boxes) >= box_math.SAME_THING_IOU
        return np.asarray(np.logaddexp.reduce(np.where(is_same, odds, -np.inf), axis=1))

    def agreed_box(self, row: int, odds: Floats) -> Floats:
        """The mean of the boxes that are round the same thing as this one, each with a say by its odds."""
        is_same = box_math.iou(self.boxes[[row]], self.boxes)[0] >= box_math.SAME_THING_IOU
        return np.asarray(np.average(self.boxes[is_same], 0, np.exp(odds[is_same] - odds[row])))


def sight(photo: Photo, models: Models, within: Box | None = None) -> Sightings:
    """`within` zooms in on a part. The boxes are always in the photo's pixels."""
    return sight_and_refine(photo, models, within, SEARCHED_SIDE)[0]


def sight_and_refine(photo: Photo, models: Models, within: Box | None, side: int) -> tuple[Sightings, Sightings]:
    """The searcher's own sightings, and the same ones refined for whole things. A smaller `side` takes less time."""
    if (key := ("sightings", within, side)) not in photo.memo:
        plain, refined = [], []
        for window in windows(photo, within):
            shares, rows, features = models.things(cut(photo, window.box, input_size(window.box, side)))
            better_shares, better_rows = models.refiner.refined(shares, rows, features)
            (boxes, is_own), (better_boxes, _) = window.placed(shares), window.placed(better_shares)
            is_own &= box_math.sides(better_boxes).min(1) >= 1
            plain.append(Sightings(boxes[is_own], rows[is_own]))
            refined.append(Sightings(better_boxes[is_own], better_rows[is_own]))
        photo.memo[key] = reduce(Sightings.joined, plain), reduce(Sightings.joined, refined)
    sightings: tuple[Sightings, Sightings] = photo.memo[key]
    return sightings


def input_size(box: Box, side: int) -> tuple[int, int]:
    sides = box_math.sides(np.array(box))
    width, height = np.round((sides / sides.max()).clip(min=NARROWEST) * side / PATCH).astype(int) * PATCH
    return int(width), int(height)
