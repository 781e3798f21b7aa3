"""The scales along which things are ranked: "left", "front", "biggest"."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.space.frames import Picture
from whichone.space.picture import footing
from whichone.space.tuning import NUMBERS, PLAIN

AXES = (("left", "right"), ("top", "bottom"))


def scale_of(key: str, boxes: Floats, frame: Picture, counted: np.ndarray | None = None) -> Floats:
    """Each box's position on the scale. Higher is more so; a unit is the frame, or a factor e in size.

    `counted` says which boxes make up the row that has a middle.
    """
    x, y = frame.shares(boxes).T
    if key == "middle":
        return _middleness(x, y, frame, np.ones(len(boxes), dtype=bool) if counted is None else counted)
    if key == "alone":
        return _to_the_next(np.column_stack([x, y]))
    width, height = np.log(box_math.sides(boxes)).T
    nearness = (footing(boxes) - frame.bounds[1]) / frame.extent[1] + depth_from_size(boxes, frame)
    scales = {
        "left": -x,
        "right": x,
        "top": -y,
        "bottom": y,
        "front": nearness,
        "ahead": nearness,
        "back": -nearness,
        "corner": np.abs(x - 0.5) + np.abs(y - 0.5),
        "end": np.hypot(x - np.median(x), y - np.median(y)),
        "big": (width + height) / 2,
        "small": -(width + height) / 2,
        "tall": height,
        "short": -height,
        "wide": width,
        "narrow": -width,
        "long": np.maximum(width, height),
    }
    return np.asarray(scales[key])


def depth_from_size(boxes: Floats, frame: Picture) -> Floats:
    """What looking larger adds to the nearness of one among like things."""
    return np.asarray(np.log(box_math.areas(boxes)) * NUMBERS["size_as_depth"] * frame.has_perspective)


def tie_among(boxes: Floats, frame: Picture) -> float:
    """The difference on a scale below which two of these things are level."""
    usual_side = np.median(box_math.sides(boxes) / frame.extent, axis=0).min()
    return min(NUMBERS["tie"], NUMBERS["tie_of_a_side"] * float(usual_side))


def axes_of(boxes: Floats) -> tuple[int, int]:
    """The one along which the things lie comes first. People prefer left and right."""
    across, down = np.ptp(box_math.centres(boxes), axis=0)
    return (0, 1) if across >= PLAIN["row"] * down else (1, 0)


def _middleness(x: Floats, y: Floats, frame: Picture, counted: np.ndarray) -> Floats:
    """Closeness to the middle one of a row or column of three or more, and else to the middle of the frame."""
    if counted.sum() < 3:
        return np.asarray(-np.hypot(x - 0.5, (y - 0.5) / 2))
    spread = np.array([np.ptp(x[counted]), np.ptp(y[counted])]) * frame.extent
    across, down = spread / max(spread.max(), 1e-9)
    return np.asarray(-np.hypot(across * (x - np.median(x[counted])), down * (y - np.median(y[counted]))))


def _to_the_next(points: Floats) -> Floats:
    from scipy.spatial import KDTree

    return np.asarray(np.minimum(KDTree(points).query(points, 2)[0][:, 1], 1))
