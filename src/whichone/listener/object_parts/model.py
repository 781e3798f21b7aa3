"""Which boxes of a close-up are the part, and how likely the best is to be right.

`python -m training.photos.object_parts` fits the weights.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.language import ENGLISH
from whichone.listener.object_parts.close_ups import CloseUp, shares_of
from whichone.listener.odds import logit, sigmoid
from whichone.listener.weights import read_fitted

SHIPPED = Path(__file__).with_name("weights.json")

SAME_PART = 0.45  # IoU
MOST_INSTANCES = 6
LAYOUT_SPREAD = (0.15, 0.15, 0.45, 0.45)  # how far each number of a layout may differ from an example's
LIKE_PART, LIKE_WHOLE = 6, 3  # an example's log weight, for each unit of the cosine between its noun and the one said
UNHEARD_OF = 0.003  # the density of a layout that is like no example


@dataclass(frozen=True)
class Example:
    """Where a part lay in its whole. Lids are at the top, so a cap probably is too."""

    noun: str
    kind: str
    layout: Sequence[float]


@dataclass(frozen=True)
class Instance:
    box: Box
    row: int  # of its best box in the close-up
    share: float  # of the probability, over all the boxes that are round it


@dataclass(frozen=True)
class PartModel:
    ranking: Mapping[str, float]  # of a softmax over the boxes
    sureness: Mapping[str, float]  # of a logistic model of the best instance
    examples: Sequence[Example]

    def features(self, seen: CloseUp) -> dict[str, Floats]:
        return {**seen.features, "usual_layout": self._usualness(seen)}

    def instances(self, seen: CloseUp) -> list[Instance]:
        """The separate things that may be the part, best first. Each has the mean of the boxes round it."""
        if not len(seen.boxes):
            return []
        scores = np.sum([self.ranking[name] * values for name, values in self.features(seen).items()], axis=0)
        chances, overlaps = np.exp(scores - np.logaddexp.reduce(scores)), box_math.iou(seen.boxes, seen.boxes)
        instances: list[Instance] = []
        while len(instances) < MOST_INSTANCES and chances.any():
            row = int(((overlaps @ chances) * (chances > 0)).argmax())
            own = chances * (overlaps[row] > SAME_PART)
            instances.append(Instance(as_box(own @ seen.boxes / own.sum()), row, float(own.sum())))
            chances = chances - own
        return instances

    def chance(self, seen: CloseUp, best: Instance) -> float:
        """That the part is in view, and that this is its box."""
        return float(sigmoid(sum(self.sureness[name] * value for name, value in signs_of(seen, best).items())))

    def _usualness(self, seen: CloseUp) -> Floats:
        """The log density of each box's layout, among those of like parts of like wholes."""
        like_part = ENGLISH.nouns.closeness(seen.noun, [one.noun for one in self.examples])
        like_whole = ENGLISH.nouns.closeness(seen.kind, [one.kind for one in self.examples])
        weights = np.exp(LIKE_PART * like_part + LIKE_WHOLE * like_whole)
        gaps = (layouts(seen.boxes, seen.whole)[:, None] - [one.layout for one in self.examples]) / LAYOUT_SPREAD
        return np.asarray(np.log(np.exp(-(gaps**2).sum(-1) / 2) @ weights / weights.sum() + UNHEARD_OF))


def layouts(boxes: Floats, whole: Box) -> Floats:
    """For each box: how far down the whole it is, how far off its middle to either side, and its log sides."""
    shares = shares_of(boxes, whole)
    across, down = box_math.centres(shares).T
    return np.column_stack([down, np.abs(across - 0.5), np.log(box_math.sides(shares).clip(0.02, 1.3))])


def signs_of(seen: CloseUp, best: Instance) -> dict[str, float]:
    own = {name: float(values[best.row]) for name, values in seen.features.items()}
    return {
        "bias": 1,
        "share": float(logit(best.share)),
        "as_part": own["as_part"] + 3,
        "lead_over_whole": own["as_both"] - own["as_whole"],
        "covers_heat": own["covers_heat"],
        "warmth": own["warmth"],
    }


@cache
def shipped_part_model() -> PartModel:
    stored = read_fitted(SHIPPED)
    examples = [Example(noun, kind, layout) for noun, kind, *layout in stored["examples"]]
    return PartModel(stored["ranking"], stored["sureness"], examples)
