"""A box in a photo to a centre and a size in metres. A box also holds what is behind, beneath and before its thing."""

from dataclasses import dataclass, replace

import numpy as np

from whichone.core.boxes import Box, Floats
from whichone.core.depth import Depth
from whichone.core.masks import Mask, covers
from whichone.core.pose import optical_axes
from whichone.core.scene import Entity, Photo
from whichone.vision.up_direction import noise_at, normals_at

_SAMPLES = 56  # along each side of a box and its surroundings
_MARGIN = 0.15  # of a box's side: how far its surroundings reach
_FEWEST = 6  # readings
_FOOT_IN_VIEW = 0.04  # of the readings: a thinner strip, by the photo's edge, may be the thing itself
_LEVEL = 0.9  # the cosine between a level surface's normal and up
_STANDS_OUT = 0.2  # of a box's weight: with less above its support, the thing is flat
_THIN_SLICE = 0.03  # of the fullest slice of depth: one with less parts the thing from what is before or behind
_STRAY = 1.5  # per cent of the readings, at each end of each axis
_TABLE_SIDE = 0.4  # metres
_THINNEST = 0.005
_OVERHEAD = 0.99  # the sine of a camera's tilt


@dataclass(frozen=True)
class _Readings:
    points: Floats  # from the camera: x level and ahead, y to the left, z up
    ahead: Floats  # along the optical axis
    place: Floats  # in the box, from -1 to 1 across and down
    is_level: np.ndarray
    is_inside: np.ndarray  # the mask, or else the box

    def __getitem__(self, rows: np.ndarray) -> "_Readings":
        return _Readings(*(values[rows] for values in vars(self).values()))

    def __len__(self) -> int:
        return len(self.ahead)

    @property
    def heights(self) -> Floats:
        return self.points[:, 2]

    @property
    def off_centre(self) -> Floats:
        """Over 1 outside the box."""
        return np.asarray(np.abs(self.place).max(1))

    @property
    def weights(self) -> Floats:
        """The middle of a box is likelier to show its thing than the corners are."""
        return np.asarray(np.exp(-1.5 * (self.place**2).sum(1)))


def located(entity: Entity, photo: Photo | None) -> Entity:
    """With a centre and a size, if the photo has depth and that has readings of the thing."""
    if photo is None or photo.depth is None or entity.xyxy is None:
        return entity
    axes = optical_axes(photo.depth.camera)
    to_scene = _heading(axes)
    sampled = _sampled(entity.xyxy, entity.mask, photo.depth, axes @ to_scene)
    readings = sampled[np.isfinite(sampled.ahead)]
    inside, around = readings[readings.is_inside], readings[readings.off_centre > 1]
    if len(inside) < _FEWEST:
        return entity
    left, top, right, bottom = entity.xyxy
    angle = max(right - left, bottom - top) / photo.depth.intrinsics[0]
    at_its_foot = around[around.place[:, 1] > 0.5]
    is_foot_seen = len(at_its_foot) >= _FOOT_IN_VIEW * len(readings)
    support = _commonest_level(at_its_foot, least_share=0.2) if is_foot_seen else None
    standing = _clear_of(support, inside)
    own = standing[_in_the_main_layer(standing, _clear_of(support, around) if len(around) else around, angle)]
    if len(own) < _FEWEST or _is_seen_through(sampled, own, around):
        return entity
    low, high = _bounds(own, support)
    centre = to_scene @ (low + high) / 2 + photo.depth.camera.position
    size = np.abs(to_scene) @ np.maximum(high - low, _THINNEST)
    return replace(entity, centre=tuple(centre.round(4).tolist()), size=tuple(size.round(4).tolist()))


def _heading(axes: Floats) -> Floats:
    """The turn about z from the camera's level axes to the scene's. A camera that looks down heads where its top is."""
    _, down, forward = axes
    ahead = forward[:2] if abs(forward[2]) < _OVERHEAD else -down[:2]
    x, y = ahead / np.linalg.norm(ahead)
    return np.array([[x, -y, 0], [y, x, 0], [0, 0, 1]])


def _sampled(box: Box, mask: Mask | None, depth: Depth, axes: Floats) -> _Readings:
    """A grid over the box and its surroundings, holes included."""
    middle, half = np.add(box[:2], box[2:]) / 2, np.subtract(box[2:], box[:2]) / 2
    reach, last = half * (1 + 2 * _MARGIN), np.array(depth.metres.shape[::-1]) - 1
    lines = np.linspace((middle - reach).clip(0, last), (middle + reach).clip(0, last), _SAMPLES).astype(int)
    columns, rows = (pixels.ravel() for pixels in np.meshgrid(np.unique(lines[:, 0]), np.unique(lines[:, 1])))
    seen = depth.seen_at(columns, rows)
    place = (np.column_stack([columns, rows]) + 0.5 - middle) / half
    is_level = normals_at(depth, columns, rows) @ axes[:, 2] > _LEVEL
    is_inside = np.abs(place).max(1) <= 1 if mask is None else covers(mask, columns, rows)
    return _Readings(seen @ axes, seen[:, 2], place, is_level, is_inside)


def _commonest_level(readings: _Readings, least_share: float) -> float | None:
    """The height of a level surface that makes up this share of the readings."""
    level = readings[readings.is_level]
    if len(level) < _FEWEST:
        return None
    heights, noise = np.sort(level.heights), noise_at(np.median(level.ahead))
    ends = np.searchsorted(heights, heights + 2 * noise)
    first = (ends - np.arange(len(heights))).argmax()
    height = float(np.median(heights[first : ends[first]]))
    return height if (np.abs(readings.heights - height) < noise).mean() >= least_share else None


def _clear_of(support: float | None, readings: _Readings) -> _Readings:
    """Without the supporting surface and what is seen past its edge; but a flat thing is part of that surface."""
    if support is None:
        return readings
    rise, weights = (readings.heights - support) / noise_at(readings.ahead), readings.weights
    for kept in (rise > 1, rise > -1):
        if weights[kept].sum() >= _STANDS_OUT * weights.sum():
            return readings[kept]
    return readings


def _in_the_main_layer(inside: _Readings, around: _Readings, angle: float) -> np.ndarray:
    """Which readings belong to the unbroken run of depths that fills the box, and does not go on round it."""
    width = max(angle / 8, 0.012)  # of a slice, as a share of its distance
    own, outer = (np.floor(np.log(readings.ahead) / width).astype(int) for readings in (inside, around))
    nearest = own.min()
    mass = np.bincount(own - nearest, inside.weights) / inside.weights.sum()
    is_full = mass > _THIN_SLICE * mass.max()
    layer_of = np.cumsum(~is_full) * is_full + is_full  # 0 for the slices between layers
    outer = outer[(outer >= nearest) & (outer <= own.max())] - nearest
    beyond = np.bincount(layer_of[outer], minlength=layer_of.max() + 1) / max(len(around), 1)
    merit = np.bincount(layer_of, mass) * (1 - 0.8 * beyond)
    return np.asarray(layer_of[own - nearest] == 1 + merit[1:].argmax())


def _is_seen_through(sampled: _Readings, own: _Readings, around: _Readings) -> bool:
    """Glass and black things give no readings. What is left in the corners of their boxes is their background."""
    is_read, is_middle = np.isfinite(sampled.ahead), sampled.off_centre < 0.6
    if not len(around) or not is_middle.any():
        return False
    is_a_hole = is_read[is_middle].mean() < is_read[sampled.off_centre > 1].mean() / 8
    goes_on = ((around.ahead >= own.ahead.min() - 0.01) & (around.ahead <= own.ahead.max() + 0.01)).mean() > 0.5
    return bool(is_a_hole and goes_on)


def _bounds(own: _Readings, support: float | None) -> tuple[Floats, Floats]:
    """The lowest and highest corner, with a guess at the parts that the camera cannot see."""
    low, high = np.percentile(own.points, [_STRAY, 100 - _STRAY], axis=0)
    noise, (seen_depth, width, _) = noise_at(np.median(own.ahead)), high - low
    if support is not None and 0 < low[2] - support < 3 * noise:
        low[2] = support
    top = _commonest_level(own, least_share=0.4)
    if top is not None and min(seen_depth, width) > _TABLE_SIDE:  # what rises above a table top stands on it
        is_on_top = np.abs(own.heights - top) < 2 * noise_at(own.ahead)  # and not the floor that is seen past its edge
        low[:2], high[:2] = np.percentile(own.points[is_on_top, :2], [_STRAY, 100 - _STRAY], axis=0)
        low[2], high[2] = min(low[2], top - _THINNEST), top
    if top is None:  # of a round thing, a level camera sees the front half, and one overhead sees it all
        middle = (low + high) / 2
        steepness = abs(middle[2]) / np.linalg.norm(middle)
        high[0] = low[0] + max(seen_depth, min(width, 2 * seen_depth / (1 + steepness)))
    return low, high
