"""Which things in a new photo are the things of an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Entity, Photo
from whichone.listener.fit import Evidence
from whichone.listener.judges import Role, declare
from whichone.listener.weights import Weights, read_weights
from whichone.vision.encoder import Encoder
from whichone.vision.framing import cut
from whichone.vision.locating import located
from whichone.vision.motion import carried

SHIPPED = Path(__file__).with_name("tracking.json")
SAME = declare("same", Role.DECISION, "likeness behind colours same_label overlap aligned")
UNMOVED = declare("unmoved", Role.DECISION, "correlation tint contrast")
IN_VIEW = 0.4  # the share of a thing that must lie in the new frame for it to be looked for there
ARRIVED = 0.25  # the IoU with the box in which a moved thing is expected, which is only a guess


@cache
def tracking_weights() -> Weights:
    return read_weights(SHIPPED, (SAME, UNMOVED))


@dataclass(frozen=True)
class Tracker:
    before: Photo
    after: Photo
    motion: Floats | None
    encoder: Encoder

    def follow(self, old: Sequence[Entity], new: Sequence[Entity], weights: Weights) -> dict[str, Entity]:
        """For each old id, what it is now: a new detection, or the old entity moved, if the detector has missed it."""
        from scipy.optimize import linear_sum_assignment

        now: dict[str, Entity] = {}
        if old and new:
            odds = self.pairs(old, new).scores(weights).reshape(len(old), len(new))
            matched = zip(*linear_sum_assignment(-odds.clip(min=0)), strict=True)
            now = {old[row].id: new[column] for row, column in matched if odds[row, column] > 0}
        for entity in old:
            if entity.id not in now and (unmoved := self.in_its_place(entity)) and unmoved[1].scores(weights)[0] > 0:
                now[entity.id] = self._found_again(entity, unmoved[0])
        return now

    def pairs(self, old: Sequence[Entity], new: Sequence[Entity]) -> Evidence:
        """The evidence that each old entity is each new one, row by row."""
        sides = ((self.before, old), (self.after, new))
        crops = [self.encoder.crops(photo, [entity.seen_box for entity in entities]) for photo, entities in sides]
        old_vectors, new_vectors = (np.array([crop.vector for crop in own]) for own in crops)
        old_colours, new_colours = (np.sqrt([list(crop.colours.values()) for crop in own]) for own in crops)
        likeness, overlap = 10 * (old_vectors @ new_vectors.T - 0.85), self._overlap(old, new)
        features = {
            "likeness": likeness,
            "behind": 2 * likeness - likeness.max(0) - likeness.max(1, keepdims=True),
            "colours": 3 * np.linalg.norm(old_colours[:, None] - new_colours, axis=-1),
            "same_label": np.array([[first.label == second.label for second in new] for first in old]),
            "overlap": 3 * overlap,
            "aligned": np.full(overlap.shape, self.motion is not None),
        }
        return Evidence(SAME, np.arange(overlap.size), {name: values.ravel() for name, values in features.items()})

    def in_its_place(self, entity: Entity) -> tuple[Box, Evidence] | None:
        """Where the entity would be if only the camera had moved, and the evidence that it is there."""
        if self.motion is None:
            return None
        expected = carried(box_math.stack([entity.seen_box]), self.motion)
        seen = self._clipped(expected)
        if box_math.areas(seen) < IN_VIEW * box_math.areas(expected) or box_math.sides(seen).min() < 1:
            return None
        earlier = carried(seen, np.linalg.inv(self.motion)).clip(0, np.tile(self.before.size, 2))
        old, new = (
            cut(photo, as_box(box[0]), (8, 8)) / 255 for photo, box in ((self.before, earlier), (self.after, seen))
        )
        tints = [pixels.mean((0, 1)) / (pixels.mean() + 0.1) for pixels in (old, new)]
        old, new = old - old.mean((0, 1)), new - new.mean((0, 1))
        features = {
            "correlation": [5 * (old * new).sum() / (np.linalg.norm(old) * np.linalg.norm(new) + 1e-6)],
            "tint": [10 * np.linalg.norm(tints[0] - tints[1])],
            "contrast": [abs(np.log((old.std() + 0.01) / (new.std() + 0.01)))],
        }
        return as_box(seen[0]), Evidence(UNMOVED, np.zeros(1, dtype=np.intp), features)

    def _overlap(self, old: Sequence[Entity], new: Sequence[Entity]) -> Floats:
        """A moved thing is expected where it was put, or else, if the move has failed, where it was."""
        if self.motion is None:
            return np.zeros((len(old), len(new)))
        new_boxes = box_math.stack(entity.box for entity in new)
        put, seen = (
            np.nan_to_num(box_math.iou(self._clipped(carried(box_math.stack(boxes), self.motion)), new_boxes))
            for boxes in ([entity.box for entity in old], [entity.seen_box for entity in old])
        )
        has_arrived = put.max(1, keepdims=True) >= ARRIVED
        return np.where(has_arrived, put, seen)

    def _found_again(self, entity: Entity, box: Box) -> Entity:
        if entity.seen_xyxy is None:
            return replace(entity, xyxy=box)
        return located(replace(entity, xyxy=box, seen_xyxy=None, mask=None, centre=None, size=None), self.after)

    def _clipped(self, boxes: Floats) -> Floats:
        return boxes.clip(0, np.tile(self.after.size, 2))
