"""Which things of two views are the same, going only by what and where they are."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.colours import names_of, rgb_of
from whichone.core.dialogue import NOWHERE
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.attributes.areas import is_a_room

CLEAR_LEAD = 2  # among like things, the next best must be this many times as far off as the best
LEAST_DRIFT = 0.15  # metres that even a small thing, or a point, may seem to move and still be in its place


def pair(old: Sequence[Entity], new: Sequence[Entity]) -> dict[str, Entity]:
    """For each old id, what it is now. Each of the two must be the other's clear match."""
    forwards, backwards = _clear_matches(old, new), _clear_matches(new, old)
    return {old[row].id: new[column] for row, column in forwards.items() if backwards.get(column) == row}


def are_alike(first: Entity, second: Entity) -> bool:
    """Whether they have the same label, and no attributes that contradict each other."""
    return bool(pair([first], [second]))


def is_unmoved(old: Entity, new: Entity) -> bool:
    """Whether they are alike, and the new one is in the place of the old."""
    return is_in_place(old, new) and are_alike(old, new)


def is_in_place(old: Entity, new: Entity) -> bool:
    if old.centre and new.centre:
        return math.dist(old.centre, new.centre) <= _drift_of(old)
    if old.xyxy and new.xyxy:
        return bool(box_math.iou(box_math.stack([old.box]), box_math.stack([new.box])) >= box_math.SAME_THING_IOU)
    return False


def differ_in_colour(first: Entity, second: Entity) -> bool:
    """Whether both have colours, and none in common."""
    own, theirs = (
        {ENGLISH.qualities.basic(name) for colour in ENGLISH.qualities.listed_colours(thing) for name in colour.names}
        for thing in (first, second)
    )
    return bool(own and theirs) and own.isdisjoint(theirs)


def within_sight(things: Sequence[Entity], seen: Sequence[Entity]) -> list[Entity]:
    """Those that lie in the patch of ground that the seen things span. A room or a floor reaches out of sight."""
    placed = [one for one in seen if one.centre]
    if not (placed and things):
        return []
    settings = set(filter(_is_a_setting, {one.label for one in placed}))
    spanning = [one for one in placed if one.label not in settings] or placed
    centres, reaches = np.array([one.centre for one in spanning])[:, :2], np.array([*map(_reach_of, spanning)])
    (left, near), (right, far) = (centres - reaches).min(0).tolist(), (centres + reaches).max(0).tolist()
    return [one for one in things if one.centre and left <= one.centre[0] <= right and near <= one.centre[1] <= far]


def _is_a_setting(label: str) -> bool:
    return ENGLISH.nouns.is_structure(label) or is_a_room(ENGLISH.nouns.name_of(label))


def _reach_of(thing: Entity) -> tuple[float, float]:
    """From its centre, along x and y."""
    (length, width, _), yaw = thing.size or (0, 0, 0), thing.yaw or 0
    along, across = abs(math.cos(yaw)) / 2, abs(math.sin(yaw)) / 2
    return max(LEAST_DRIFT, along * length + across * width), max(LEAST_DRIFT, across * length + along * width)


def _drift_of(thing: Entity) -> float:
    return max(LEAST_DRIFT, max(thing.size or (0,)) / 2)


def _clear_matches(things: Sequence[Entity], others: Sequence[Entity]) -> dict[int, int]:
    """For each thing, the only other that is like it, or else the like one that is clearly in its place."""
    boxes = box_math.stack(other.xyxy or NOWHERE for other in others)
    centres = np.array([other.centre or NOWHERE[:3] for other in others], dtype=float).reshape(-1, 3)
    matches = {}
    for row, alike in enumerate(_alike(things, others)):
        if len(alike) == 1:
            matches[row] = int(alike[0])
        elif len(alike) > 1 and (best := _in_place_of(things[row], boxes[alike], centres[alike])) is not None:
            matches[row] = int(alike[best])
    return matches


def _alike(things: Sequence[Entity], others: Sequence[Entity]) -> Iterator[np.ndarray]:
    """For each thing, the positions of the others that state nothing of themselves that contradicts it."""
    stating, agreeing = defaultdict(list), defaultdict(list)
    for position, other in enumerate(others):
        for key, value in _traits(other):
            stating[key].append(position)
            agreeing[key, value].append(position)
    by_key = {key: np.array(positions) for key, positions in stating.items()}
    by_trait = {trait: np.array(positions) for trait, positions in agreeing.items()}
    nobody = np.array([], dtype=int)
    for thing in things:
        contradictions = np.zeros(len(others), dtype=int)
        for key, value in _traits(thing):
            contradictions[by_key.get(key, nobody)] += 1
            contradictions[by_trait.get((key, value), nobody)] -= 1
        yield np.flatnonzero(contradictions == 0)


def _traits(entity: Entity) -> Iterator[tuple[str | None, str]]:
    """The label, under the key None, and the attributes. A fraction is a measurement, which varies by the view."""
    yield None, ENGLISH.nouns.name_of(entity.label)
    for key, value in entity.attributes.items():
        items = value if isinstance(value, list | tuple) else [value]
        if key == "held":  # it says where the thing is, and not what it is like
            continue
        if key == "colour" and (rgb := rgb_of(value)):  # no two views measure the very same shade
            items = names_of(rgb)[:1]
        if items and not any(item is None or isinstance(item, float) for item in items):
            yield key, str(sorted(str(item).casefold() for item in items))


def _in_place_of(thing: Entity, boxes: Floats, centres: Floats) -> int | None:
    """By centres where all have them, since a box moves with the camera. A row is NaN for a thing that has none."""
    if thing.centre and not np.isnan(centres).any():
        return _by_centre(thing, centres)
    return _by_box(thing, boxes) if thing.xyxy and not np.isnan(boxes).any() else None


def _by_centre(thing: Entity, centres: Floats) -> int | None:
    distances = np.linalg.norm(centres - np.array(thing.centre), axis=1)
    best, second = np.partition(distances, 1)[:2]
    is_near = best <= _drift_of(thing)
    is_clear = second > best and second >= CLEAR_LEAD * best
    return int(distances.argmin()) if is_near and is_clear else None


def _by_box(thing: Entity, boxes: Floats) -> int | None:
    (overlaps,) = box_math.iou(box_math.stack([thing.box]), boxes)
    second, best = np.partition(overlaps, -2)[-2:]
    is_clear = best > second and 1 - second >= CLEAR_LEAD * (1 - best)
    return int(overlaps.argmax()) if best >= box_math.SAME_THING_IOU and is_clear else None
