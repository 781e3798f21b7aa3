"""What corresponds to what in two photos that were taken from different places.

The searcher has a vector for each of some hundreds of boxes in a photo. Boxes of the two photos that are each other's
nearest serve as landmarks: they show whether this is the same place, and where in it a thing is to be expected.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.scene import Photo
from whichone.vision.models import Models
from whichone.vision.searcher import Sightings, sight

MOST_BOXES = 1500  # of a photo: a panorama's are thinned out
MOST_LANDMARKS, TRIED_LANDMARKS = 60, 30
MOST_ZOOM = 3
SHARPNESS = 6  # the power of its IoU by which a box counts towards the looks of another
SHRINKAGE = 3  # in mean variances, which are added to each before whitening
# In shares of a photo's longer side:
PARALLAX = 0.075  # how far a landmark may lie from where the camera's motion alone would put it
JITTER = 0.025  # how far the middle of its box may be off
NEARBY = 0.3


@dataclass(frozen=True)
class Looks:
    """Of the boxes of one photo, as unit vectors that compare with those of the other."""

    sightings: Sightings
    vectors: Floats
    side: int  # the photo's longer one

    @property
    def boxes(self) -> Floats:
        return self.sightings.boxes

    def of(self, boxes: Floats) -> Floats:
        """Pooled over the searcher's boxes that are round the same thing."""
        overlaps = np.nan_to_num(box_math.iou(boxes, self.boxes))
        weights = (overlaps / (overlaps.max(1, keepdims=True) + 1e-9)) ** SHARPNESS
        return _unit(weights.astype(np.float32) @ self.vectors)

    @cached_property
    def of_all(self) -> Floats:
        return self.of(self.boxes)


@dataclass(frozen=True)
class Landmarks:
    """Centres are in shares of each photo's longer side."""

    boxes: Floats  # in the first photo
    before: Floats
    after: Floats
    weights: Floats

    def apart_from(self, box: Floats) -> "Landmarks":
        """Without the thing in the box, its parts and what it is a part of."""
        shared = box_math.shared_areas(box[None], self.boxes)[0]
        rows = shared < np.minimum(box_math.areas(self.boxes), box_math.areas(box)) / 2
        return Landmarks(self.boxes[rows], self.before[rows], self.after[rows], self.weights[rows])

    def agreeing(self, zoom: Floats, shift: Floats) -> Floats:
        """For each of some motions, the weights of those that it accounts for."""
        misses = np.linalg.norm(zoom[:, None, None] * self.before + shift[:, None] - self.after, axis=-1)
        return np.asarray(self.weights * np.exp(-((misses / PARALLAX) ** 2) / 2))


@dataclass(frozen=True)
class Correspondence:
    before: Looks
    after: Looks

    @classmethod
    def between(cls, before: Photo, after: Photo, models: Models) -> "Correspondence":
        """Whitening over both photos plays down what their boxes have in common, and so tells like things apart."""
        first, second = (_thinned(sight(photo, models)) for photo in (before, after))
        vectors = _unit(np.vstack([first.rows, second.rows])[:, :-1])
        variances, axes = np.linalg.eigh(np.cov(vectors.T))
        whitening = (axes / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-12)).astype(np.float32)
        old, new = np.split(_unit((vectors - vectors.mean(0)) @ whitening), [len(first.rows)])
        return cls(Looks(first, old, max(before.size)), Looks(second, new, max(after.size)))

    def expected(self, box: Floats) -> tuple[Floats, float]:
        """Where the box's thing is if it has not moved; and the weight of the landmarks that agree on the motion."""
        (zoom, shift), around = self._motion, self._landmarks.apart_from(box)
        centre = box_math.centres(box) / self.before.side
        (agreeing,) = around.agreeing(np.array([zoom]), shift[None])
        pull = agreeing / (np.linalg.norm(around.before - centre, axis=1) + PARALLAX) ** 3
        parallax = pull @ (around.after - zoom * around.before - shift) / (pull.sum() + 1e-9)
        middle, half = zoom * centre + shift + parallax, zoom * box_math.sides(box) / self.before.side / 2
        return np.concatenate([middle - half, middle + half]) * self.after.side, float(agreeing.sum())

    def support(self, box: Floats, candidates: Floats) -> Floats:
        """For each candidate, the weight of the landmarks that lie round it as they lay round the box."""
        (zoom, _), around = self._motion, self._landmarks.apart_from(box)
        offsets = around.before - box_math.centres(box) / self.before.side
        distances = np.linalg.norm(offsets, axis=1)
        wanted = box_math.centres(candidates)[:, None] / self.after.side + zoom * offsets
        misses = np.linalg.norm(wanted - around.after, axis=-1) / (JITTER + distances / 4)
        return np.asarray((around.weights * np.exp(-(misses**2) / 2 - distances / NEARBY)).sum(1))

    @cached_property
    def _landmarks(self) -> Landmarks:
        likeness = self.before.of_all @ self.after.of_all.T
        nearest, best = likeness.argmax(1), likeness.max(1)
        mutual = np.flatnonzero(likeness.argmax(0)[nearest] == np.arange(len(nearest)))
        rows = mutual[np.argsort(-best[mutual], kind="stable")[:MOST_LANDMARKS]]
        old, new = self.before.boxes[rows], self.after.boxes[nearest[rows]]
        centres = box_math.centres(old) / self.before.side, box_math.centres(new) / self.after.side
        return Landmarks(old, *centres, best[rows] ** 2)

    @cached_property
    def _motion(self) -> tuple[float, Floats]:
        """The zoom and shift that most landmarks agree on. Each two of the best propose one."""
        marks = self._landmarks
        first, second = np.triu_indices(min(len(marks.weights), TRIED_LANDMARKS), 1)
        old, new = marks.before[first] - marks.before[second], marks.after[first] - marks.after[second]
        zooms = ((old * new).sum(1) / ((old**2).sum(1) + 1e-6)).clip(1 / MOST_ZOOM, MOST_ZOOM)
        if not len(zooms):
            return 1, np.zeros(2)
        shifts = (marks.after[first] - new / 2) - zooms[:, None] * (marks.before[first] - old / 2)
        best = marks.agreeing(zooms, shifts).sum(1).argmax()
        return float(zooms[best]), shifts[best]


def _thinned(sightings: Sightings) -> Sightings:
    step = len(sightings.boxes) // MOST_BOXES + 1
    return Sightings(sightings.boxes[::step], sightings.rows[::step])


def _unit(vectors: Floats) -> Floats:
    """A vector of zeros stays as it is."""
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
