"""What the words of a goal ask of a foot in a picture. Each function gives a `Wish`."""

from collections.abc import Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.space.patches import SETTING_DOWN, Wish, boxes_at, foot_of_box, size_of

# In a picture of a surface, what is further away is higher up.
WAYS = {"left": (-1, 0), "right": (1, 0), "behind": (0, -1), "above": (0, -1), "before": (0, 1), "under": (0, 1)}
_STRAIGHT = 2  # straying to one side costs this many times as much as going too far
_REGION = 8  # the cost of being at the wrong end of a surface


def close_to(pixel: Sequence[float], size: float) -> Wish:
    return lambda feet: np.asarray(np.linalg.norm(feet - pixel, axis=1) / size)


def level_with(level: float, size: float) -> Wish:
    return lambda feet: np.asarray(np.abs(feet[:, 1] - level) / size)


def in_frame(thing: Box, frame: Box) -> Wish:
    def costs(feet: Floats) -> Floats:
        shown = box_math.shared_areas(boxes_at(thing, feet), np.array([frame]))[:, 0] / size_of(thing) ** 2
        return np.asarray(SETTING_DOWN["whole_overlap"] * (1 - shown))

    return costs


def no_higher_than(level: float, size: float) -> Wish:
    return lambda feet: np.asarray((level - feet[:, 1]).clip(min=0) / size)


def off(boxes: Floats, cost: float) -> Wish:
    return lambda feet: cost * (box_math.gaps(np.tile(feet, 2), boxes) == 0).any(1)


def beside(thing: Box, landmark: Box, gap: float) -> Wish:
    """The gap is in sizes of the thing. A place at its side is plainer to see than one that it hides."""
    size, level = size_of(thing), level_with(landmark[3], _STRAIGHT * size_of(thing))
    return lambda feet: np.abs(_gaps(thing, feet, landmark) / size - gap) * _STRAIGHT + level(feet)


def away_from(thing: Box, landmark: Box) -> Wish:
    def costs(feet: Floats) -> Floats:
        gaps = _gaps(thing, feet, landmark)
        return np.asarray(_REGION * (1 - gaps / gaps.max(initial=1)))

    return costs


def to_one_side(thing: Box, landmark: Box, way: str) -> Wish:
    """Past the landmark's edge, and in line with it."""
    size, axis, sign = size_of(thing), int(WAYS[way][0] == 0), sum(WAYS[way])
    edge, line = landmark[axis + 2 * (sign > 0)], foot_of_box(landmark)[1 - axis]
    if way == "behind":  # a place just behind a tall thing is seen past its side, and one over its top may be a wall
        edge = landmark[3] - SETTING_DOWN["base"] * box_math.sides(np.array(landmark)).min()

    def costs(feet: Floats) -> Floats:
        gap = np.abs(_gaps(thing, feet, landmark) / size - SETTING_DOWN["beside"])
        astray = np.abs(feet[:, 1 - axis] - line) / size
        return np.where(sign * (feet[:, axis] - edge) > 0, gap + _STRAIGHT * astray, np.inf)

    return costs


def shifted(thing: Box, ways: Sequence[tuple[str, float]]) -> Wish:
    """From where it is, by so many of its widths in each way."""
    start, width = np.array(foot_of_box(thing)), thing[2] - thing[0]
    offset = width * sum((np.array(WAYS[way]) * widths for way, widths in ways), np.zeros(2))
    ideal = close_to(start + offset, size_of(thing) / _STRAIGHT**2)
    return lambda feet: np.where(((feet - start) * offset > 0)[:, offset != 0].all(1), ideal(feet), np.inf)


def between(thing: Box, landmarks: Sequence[Box]) -> Wish:
    """Of the two that are furthest apart."""
    feet_of_all = np.array([foot_of_box(box) for box in landmarks], float)
    apart = np.linalg.norm(feet_of_all[:, None] - feet_of_all, axis=-1)
    first, last = feet_of_all[list(np.unravel_index(apart.argmax(), apart.shape))]
    length = max(1, apart.max())
    ideal = close_to(feet_of_all.mean(0), size_of(thing) / _STRAIGHT)

    def costs(feet: Floats) -> Floats:
        is_between = np.linalg.norm(feet - (first + last) / 2, axis=1) <= length / 2
        return np.where(is_between, ideal(feet), np.inf)

    return costs


def in_region(surface: Box, region: str) -> Wish:
    """The region is a way, or else the middle, an end or a corner."""
    box = np.array(surface)

    def costs(feet: Floats) -> Floats:
        offsets = 2 * (feet - box_math.centres(box)) / box_math.sides(box).clip(min=1)
        if region in WAYS:
            along = offsets @ WAYS[region]
            return np.where(along >= 0, _REGION * (1 - along) / 2, np.inf)
        if region == "middle":
            return np.asarray(_REGION * np.linalg.norm(offsets, axis=1))
        outwards = np.abs(offsets).mean(1) if region == "corner" else np.abs(offsets).max(1)
        return np.asarray(_REGION * (1 - outwards))

    return costs


def _gaps(thing: Box, feet: Floats, landmark: Box) -> Floats:
    return box_math.gaps(boxes_at(thing, feet), np.array([landmark]))[:, 0]
