"""The scales along which things in a room are ranked. A unit is a metre, or a factor e in size."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import SIZES
from whichone.space.layout import Layout, View
from whichone.space.solids import Solids, nearest_rows, norm
from whichone.space.tuning import ROOM


def scale_of(key: str, solids: Solids, layout: Layout, view: View, counted: np.ndarray) -> Floats:
    """Higher is more so. `counted` says which solids make up the row that has a middle and ends."""
    if key in SIZES:
        return size_scale(key, solids)
    if key in ("left", "right"):
        return view.rightwards(solids) * (1 if key == "right" else -1)
    if key in ("front", "back"):
        return view.distance(solids) * (1 if key == "back" else -1)
    if key in ("ahead", "astern"):
        ahead = view.ahead(solids) * (1 if key == "ahead" else -1)
        return np.asarray(-np.abs(np.arctan2(view.rightwards(solids), ahead)))
    if key in ("top", "bottom"):
        return _height(solids, view, counted) * (1 if key == "top" else -1)
    if key == "corner":
        gaps = layout.wall_gaps(solids)
        return np.asarray(-np.hypot(gaps[:, :2].min(1), gaps[:, 2:].min(1)))
    if key == "alone":
        return distance_to_next(solids, counted)
    off_centre = _off_centre(solids, layout, counted)
    return -off_centre if key == "middle" else off_centre


def tie_among(key: str, solids: Solids) -> float:
    """The difference on a scale below which two of these things are level."""
    return ROOM["size_tie"] if key in SIZES else ROOM["tie"] * float(np.median(solids.size))


def distance_to_next(solids: Solids, counted: np.ndarray) -> Floats:
    """From each to the nearest other one that is counted."""
    rows = np.flatnonzero(counted)
    others = rows[nearest_rows(solids, solids[rows])]
    apart = norm(solids.centre[:, None] - solids.centre[others])
    return np.asarray(np.where(others == np.arange(len(solids))[:, None], np.inf, apart).min(1, initial=10))


def size_scale(key: str, solids: Solids) -> Floats:
    sides = np.log(2 * solids.half)
    height, length, width = sides[:, 2], sides[:, :2].max(1), sides[:, :2].min(1)
    is_flat = width < np.minimum(length, height) - 1  # a door's thickness is no part of how big it is
    bulk = np.where(is_flat, (length + height) / 2, (length + width + height) / 3)
    breadth = np.where(is_flat, length, (length + width) / 2)
    scales = {"big": bulk, "small": -bulk, "tall": height, "short": -height, "wide": breadth, "narrow": -breadth}
    return np.asarray(sides.max(1) if key == "long" else scales[key])


def _height(solids: Solids, view: View, counted: np.ndarray) -> Floats:
    """Of things that lie on one level, as on a table, the "top" one is the far one."""
    row = solids[counted]
    is_level = np.ptp(row.bottom) < row.half[:, 2].min() and np.ptp(row.top) < row.half[:, 2].min()
    return view.ahead(solids) if is_level and view.is_stated and len(row) > 1 else solids.centre[:, 2]


def _off_centre(solids: Solids, layout: Layout, counted: np.ndarray) -> Floats:
    """From the middle one of three or more, and else from the middle of the room."""
    if counted.sum() < 3:
        return norm(solids.centre[:, :2] - layout.centre)
    row = solids.centre[counted]
    spread = np.ptp(row, axis=0)
    return norm((solids.centre - np.median(row, axis=0)) * spread / max(spread.max(), 1e-9))
