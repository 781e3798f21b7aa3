"""How a pointing gesture lies to things, in angles, whether it is a pixel in a picture or a ray in a room."""

from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.gesture import Pixel, Ray
from whichone.space.frames import Picture
from whichone.space.solids import Solids, dot, norm, to_the_left

_FIELD_OF_VIEW = 1.2  # radians along a picture's diagonal, as with a usual camera
_FEWEST_ACROSS = 10  # things that would fit along the diagonal, where there is no photo to give it
_STEPS = 12
_SCREEN = 3  # a thing this many times larger than another holds or carries it, and does not hide it


@dataclass(frozen=True)
class Aim:
    """A value for each thing."""

    miss: Floats  # radians to its nearest part; 0 for a hit
    area: Floats  # steradians
    off_centre: Floats  # from 0 at its middle to 1 at its corners and beyond
    is_hidden: np.ndarray

    def spread_over(self, is_known: np.ndarray, unknown_miss: float) -> "Aim":
        """With rows for things whose place is unknown."""

        def spread(values: np.ndarray, default: float) -> np.ndarray:
            full = np.full(len(is_known), default, dtype=values.dtype)
            full[is_known] = values
            return full

        return Aim(
            spread(self.miss, unknown_miss), spread(self.area, 0), spread(self.off_centre, 1), spread(self.is_hidden, 0)
        )


def aim_in_picture(pixel: Pixel, boxes: Floats, frame: Picture) -> Aim:
    diagonal, sides = float(norm(frame.extent)), box_math.sides(boxes)
    if not frame.has_perspective:
        diagonal = max(diagonal, _FEWEST_ACROSS * float(np.median(sides.min(1))))
    radians = _FIELD_OF_VIEW / diagonal
    offsets = np.abs(box_math.centres(boxes) - (pixel.x, pixel.y))
    miss = np.minimum(norm(np.maximum(offsets - sides / 2, 0)) * radians, _FIELD_OF_VIEW)
    off_centre = np.minimum(norm(2 * offsets / sides) / np.sqrt(2), 1)
    return Aim(miss, box_math.areas(boxes) * radians**2, off_centre, np.zeros(len(boxes), dtype=bool))


def aim_in_room(ray: Ray, solids: Solids, can_hide: np.ndarray) -> Aim:
    """What lies behind the origin, or round it as the pointer's own body does, is missed by a right angle or more."""
    centre = _in_own_axes(solids.centre - ray.origin, solids)
    direction = _in_own_axes(np.broadcast_to(ray.direction, centre.shape), solids)
    low, high = centre - solids.half, centre + solids.half
    enters, leaves = _crossings(low, high, direction)
    is_hit, holds_origin = (enters > 0) & (enters <= leaves), ((low < 0) & (high > 0)).all(-1)

    # The part at the least angle: go to and fro between the ray and the box.
    nearest = centre
    for _ in range(_STEPS):
        along = norm(nearest) ** 2 / np.maximum((nearest * direction).sum(-1), 1e-6)
        nearest = np.clip(direction * along[:, None], low, high)
    miss = np.where(is_hit, 0, np.where(holds_origin, np.pi, _angle(nearest, direction)))

    distance = np.maximum(norm(centre), 1e-6)
    faces = 4 * solids.half.prod(-1, keepdims=True) / solids.half
    area = np.minimum((faces * np.abs(centre)).sum(-1) / distance**3, np.pi)
    off_centre = np.minimum(_angle(centre, direction) / np.arctan2(norm(solids.half), distance), 1)
    is_hidden = np.zeros(len(solids), dtype=bool)
    if (screens := np.flatnonzero(is_hit & can_hide)).size:
        first = screens[enters[screens].argmin()]
        is_beyond = np.where(is_hit, enters, norm(nearest)) > leaves[first]
        is_hidden = is_beyond & (solids.size[first] < _SCREEN * solids.size)
    return Aim(miss, area, off_centre, is_hidden)


def distances_to_hits(ray: Ray, solids: Solids) -> Floats:
    """Infinite for what it misses."""
    centre = _in_own_axes(solids.centre - ray.origin, solids)
    direction = _in_own_axes(np.broadcast_to(ray.direction, centre.shape), solids)
    enters, leaves = _crossings(centre - solids.half, centre + solids.half, direction)
    return np.where((enters > 0) & (enters <= leaves), enters, np.inf)


def _crossings(low: Floats, high: Floats, direction: Floats) -> tuple[Floats, Floats]:
    """How far along a ray from the origin each box begins, and ends."""
    crossings = np.stack([low, high]) / np.where(np.abs(direction) < 1e-12, 1e-12, direction)
    return crossings.min(0).max(-1), crossings.max(0).min(-1)


def _in_own_axes(vectors: Floats, solids: Solids) -> Floats:
    return np.column_stack([dot(vectors, solids.heading), dot(vectors, to_the_left(solids.heading)), vectors[:, 2]])


def _angle(vectors: Floats, direction: Floats) -> Floats:
    return np.asarray(np.arctan2(norm(np.cross(vectors, direction)), (vectors * direction).sum(-1)))
