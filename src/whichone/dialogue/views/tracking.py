"""Which things in a new photo are the things of an earlier one, and how surely."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Entity, Pixels
from whichone.dialogue.views.tracking_features import APART, JUDGES, Comparison, Sought
from whichone.language import ENGLISH
from whichone.listener.odds import sigmoid
from whichone.listener.weights import Weights, read_weights

SHIPPED = Path(__file__).with_name("tracking.json")

SUREST = 0.99  # that looks can make it: a thing may have been swapped for its twin
SURE = 0.7  # enough for what was said of a thing to pass on without a question
WORTH_ASKING = 0.2
ELSEWHERE = 0.65  # the most that a look-alike in another place gets, so that it is asked about
ELSEWHERE_UNSEEN = 0.4  # the same, where the camera has moved and nothing shows that the thing has left its place
IN_PLACE = 0.15  # the least of the feature "placed"
MOSTLY = 0.8  # of a thing's place must be in the frame to show that it has gone


@cache
def tracking_weights() -> Weights:
    return read_weights(SHIPPED, JUDGES)


@dataclass(frozen=True)
class Match:
    old: Entity
    box: Box  # in the new photo
    chance: float
    listed: Entity | None = None  # None where only the pixels or a search show it
    anchor: Pixels | None = None  # how it looked when its box was drawn, if that box is only carried on


@dataclass(frozen=True)
class Tracker:
    comparison: Comparison
    weights: Weights
    # By id, from earlier matches. Against the last photo alone, a thing could creep out of its box unnoticed.
    anchors: Mapping[str, Pixels] = field(default_factory=dict)

    def follow(self, old: Sequence[Entity], new: Sequence[Entity], wanted: Collection[str]) -> list[Match]:
        """The best match of each old thing that has one. For the wanted ones the whole photo is searched."""
        unmoved = _one_each([match for entity in old for match in self._unmoved(entity, new)], [])
        followed, claimed = {match.old.id for match in unmoved}, {match.listed.id for match in unmoved if match.listed}
        free = [entity for entity in new if entity.id not in claimed]
        rest = [entity for entity in old if entity.id not in followed and (free or entity.id in wanted)]
        return _one_each([match for one in rest for match in self._sought(one, free, one.id in wanted)], unmoved)

    def has_left(self, entity: Entity) -> bool:
        """Whether the new photo shows its place from the same side, and it is not there."""
        place = self.comparison.in_its_place(np.array(entity.seen_box))
        return place is not None and place.in_view >= MOSTLY and bool(place.unmoved.scores(self.weights) < 0)

    def _unmoved(self, entity: Entity, new: Sequence[Entity]) -> Iterator[Match]:
        place = self.comparison.in_its_place(np.array(entity.seen_box), self.anchors.get(entity.id))
        chance = min(sigmoid(place.unmoved.scores(self.weights)).item(), SUREST) if place else 0
        if place and chance >= SURE:
            for match in _as_matches(entity, place.box, chance, new, may_be_unlisted=True):
                yield match if match.listed else replace(match, anchor=place.anchor)

    def _sought(self, entity: Entity, new: Sequence[Entity], is_wanted: bool) -> Iterator[Match]:
        """A thing that was to be moved is expected where it was put or, if the move has failed, where it was."""
        listed = box_math.stack(one.box for one in new)
        for place in dict.fromkeys([entity.box, entity.seen_box]):
            sought = self.comparison.search(np.array(entity.seen_box), np.array(place), listed)
            for box, chance in zip(sought.boxes, self._chances(entity, sought), strict=True):
                if chance >= WORTH_ASKING and not self._was_there_already(box, entity):
                    yield from _as_matches(entity, box, float(chance), new, may_be_unlisted=is_wanted)

    def _chances(self, entity: Entity, sought: Sought) -> Floats:
        """The place does not make up for the looks under a steady camera, where its pixels have just failed to match.

        Nor does it for people, who swap seats.
        """
        same, alike = sigmoid(sought.same.scores(self.weights)), sigmoid(sought.alike.scores(self.weights))
        if self.comparison.motion is not None or ENGLISH.nouns.is_person(ENGLISH.nouns.name_of(entity.label)):
            same = np.minimum(same, alike)
        is_in_place = np.asarray(sought.same.features["placed"]) >= IN_PLACE
        moved = alike * (ELSEWHERE if self.has_left(entity) else ELSEWHERE_UNSEEN)
        return np.asarray(np.maximum(np.minimum(same, np.where(is_in_place, SUREST, ELSEWHERE)), moved))

    def _was_there_already(self, box: Floats, entity: Entity) -> bool:
        """True of a twin that has stood elsewhere all along."""
        if self.comparison.motion is None:
            return False
        earlier = self.comparison.where_it_was(box)
        if box_math.sides(earlier).min() < 1 or _iou(as_box(earlier), entity.seen_box) >= APART:
            return False
        place = self.comparison.in_its_place(earlier)
        return place is not None and bool(place.unmoved.scores(self.weights) > 0)


def _as_matches(
    old: Entity, box: Floats, chance: float, new: Sequence[Entity], may_be_unlisted: bool
) -> Iterator[Match]:
    """With the listed things that are in the box, the closest first, and last with the box alone."""
    unlisted = Match(old, as_box(box), chance)
    (overlaps,) = box_math.iou(box[None], box_math.stack(entity.box for entity in new))
    for row in np.argsort(-overlaps, kind="stable")[: (overlaps >= box_math.SAME_THING_IOU).sum()]:
        yield replace(unlisted, box=new[row].box, listed=new[row])
    if may_be_unlisted:
        yield unlisted


def _one_each(options: Sequence[Match], settled: Sequence[Match]) -> list[Match]:
    """The likeliest first. Among equals, a listed thing goes to one that had its label."""
    chosen = list(settled)
    for option in sorted(options, key=lambda one: (-one.chance, not _keeps_its_label(one))):
        if not any(_exclude_each_other(option, other) for other in chosen):
            chosen.append(option)
    return chosen


def _keeps_its_label(match: Match) -> bool:
    return match.listed is not None and match.listed.label == match.old.label


def _exclude_each_other(first: Match, second: Match) -> bool:
    """Two things share a box only if they did so before, as a plant and its pot may."""
    if first.old is second.old:
        return True
    if first.listed and second.listed:
        return first.listed is second.listed
    return _iou(first.box, second.box) >= box_math.SAME_THING_IOU and _iou(first.old.box, second.old.box) < APART


def _iou(first: Box, second: Box) -> float:
    return float(box_math.iou(box_math.stack([first]), box_math.stack([second])).item())
