"""The evidence that a box in a new photo shows a thing of an earlier one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats, as_box
from whichone.core.scene import Photo, Pixels
from whichone.listener.fit import Evidence
from whichone.listener.judges import Judge, Role, declare
from whichone.vision.alignment import carried, steady_motion
from whichone.vision.correspondence import Correspondence
from whichone.vision.crops import cut
from whichone.vision.models import Models
from whichone.vision.pixel_similarity import colour_gaps, correlation, edge_correlation

# Where the photos lie over each other: does the thing's place still show it? This needs no network.
UNMOVED = declare("unmoved", Role.DECISION, "correlation inner edges tint light")
# Is a box the thing, by looks alone; and by looks and place?
ALIKE = declare("alike", Role.DECISION, "likeness lead mutual correlation tint light shape")
SAME = Judge("same", Role.DECISION, (*ALIKE.features, "placed", "support"))
JUDGES = (UNMOVED, ALIKE, SAME)

IN_VIEW, WHOLLY = 0.4, 0.95  # the first is the share of a thing that must be in the new frame to compare its pixels
CANDIDATES = 5  # of the searcher's boxes, for each thing
APART = 0.3  # boxes with a lower IoU are round different things
BY_PLACE = 0.3  # the likeness that it is worth, in choosing candidates, to be just where the thing is expected
AMPLE_BACKING, AMPLE_SUPPORT = 10, 3  # landmarks. A still camera gives far more, and they say no more about the thing
_SIDE = 12  # pixels


@dataclass(frozen=True)
class Place:
    """Where a box of the earlier photo lies under a steady camera."""

    box: Floats
    in_view: float  # the share of it
    anchor: Pixels  # what it was compared with
    unmoved: Evidence


@dataclass(frozen=True)
class Sought:
    """Boxes of the new photo that may show a thing."""

    boxes: Floats
    same: Evidence
    alike: Evidence


@dataclass(frozen=True)
class Comparison:
    before: Photo
    after: Photo
    models: Models

    @cached_property
    def motion(self) -> Floats | None:
        """None unless the camera has stayed in its place."""
        return steady_motion(self.before, self.after)

    def in_its_place(self, box: Floats, anchor: Pixels | None = None) -> Place | None:
        """`anchor` is how the box looked in a still earlier photo, and then counts instead."""
        if self.motion is None:
            return None
        (expected,) = carried(box[None], self.motion)
        seen = _within(self.after, expected)
        if box_math.sides(seen).min() < 1 or (in_view := box_math.areas(seen) / box_math.areas(expected)) < IN_VIEW:
            return None
        old = anchor if anchor is not None and in_view >= WHOLLY else _pixels(self.before, self.where_it_was(seen))
        new = _pixels(self.after, seen)
        tint, light = colour_gaps(_middle(old), _middle(new))
        features = {
            "correlation": [5 * correlation(old, new)],
            "inner": [5 * correlation(_middle(old), _middle(new))],
            "edges": [5 * edge_correlation(_middle(old), _middle(new))],
            "tint": [5 * tint],
            "light": [5 * light],
        }
        return Place(seen, float(in_view), old, Evidence(UNMOVED, np.zeros(1, dtype=np.intp), features))

    def where_it_was(self, box: Floats) -> Floats:
        """A box of the new photo in the earlier one, under a steady camera."""
        assert self.motion is not None
        return _within(self.before, carried(box[None], np.linalg.inv(self.motion))[0])

    def search(self, box: Floats, place: Floats, listed: Floats) -> Sought:
        """The listed boxes and then the searcher's best, for a thing that was seen in `box` and left at `place`."""
        views = self._correspondence
        (looks,) = views.before.of(box[None])
        expected, backing = views.expected(place)
        expected = _within(self.after, expected)
        promise = views.after.of_all @ looks + BY_PLACE * _overlaps(expected, views.after.boxes)
        boxes = np.vstack([listed, views.after.boxes[views.after.sightings.instances(promise, CANDIDATES)]])

        by_looks = self._by_vectors(box, looks, boxes) | self._by_pixels(box, boxes)
        by_place = {
            "placed": _overlaps(expected, boxes) * np.log1p(min(backing, AMPLE_BACKING)),
            "support": np.log(0.1 + views.support(place, boxes).clip(max=AMPLE_SUPPORT)),
        }
        rows = np.arange(len(boxes))
        return Sought(boxes, Evidence(SAME, rows, by_looks | by_place), Evidence(ALIKE, rows, by_looks))

    def _by_vectors(self, box: Floats, looks: Floats, boxes: Floats) -> dict[str, Floats]:
        """How like the thing each box is; and by how much no other box is, and no other thing is like the box."""
        before, after = self._correspondence.before, self._correspondence.after
        theirs, of_all = after.of(boxes), after.of_all @ looks
        likeness = theirs @ looks
        of_other_boxes = np.where(box_math.iou(boxes, after.boxes) < APART, of_all, 0).max(1)
        to_other_things = (before.of_all[_overlaps(box, before.boxes) < APART] @ theirs.T).max(0, initial=0)
        return {
            "likeness": 5 * likeness,
            "lead": 5 * (likeness - of_other_boxes).clip(min=0),
            "mutual": 5 * (likeness - to_other_things),
        }

    def _by_pixels(self, box: Floats, boxes: Floats) -> dict[str, Floats]:
        old, news = _pixels(self.before, box), [_pixels(self.after, one) for one in boxes]
        tint, light = np.transpose([colour_gaps(_middle(old), _middle(new)) for new in news])
        widths, heights = np.log(box_math.sides(boxes).clip(min=1) / box_math.sides(box).clip(min=1)).T
        return {
            "correlation": 2 * np.array([correlation(old, new) for new in news]),
            "tint": 5 * tint,
            "light": 5 * light,
            "shape": np.abs(widths - heights),
        }

    @cached_property
    def _correspondence(self) -> Correspondence:
        """Asking for it runs the searcher over both photos."""
        return Correspondence.between(self.before, self.after, self.models)


def _within(photo: Photo, box: Floats) -> Floats:
    return box.clip(0, np.tile(photo.size, 2))


def _overlaps(box: Floats, boxes: Floats) -> Floats:
    return np.asarray(box_math.iou(box[None], boxes)[0])


def _pixels(photo: Photo, box: Floats) -> Pixels:
    return cut(photo, as_box(_within(photo, box)), (_SIDE, _SIDE))


def _middle(pixels: Pixels) -> Pixels:
    """The rim of a box is mostly background."""
    return pixels[2:-2, 2:-2]
