"""Find "up" in a depth frame, from the surface that things stand on."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from whichone.core.boxes import Floats
from whichone.core.depth import Depth
from whichone.core.pose import Point, Pose

_CAMERAS_UP = np.array([0.0, -1.0, 0.0])
_SAMPLES = 60  # along the longer side of the frame
_TRIALS = 200
_LEAST_SHARE = 0.04  # of the readings, for a plane to count
_LEAST_UPRIGHT = 0.17  # a camera that looks down more steeply than 80 degrees sees a table as it would a wall
_MOST_ROLL = 0.6  # as a sine
_PARALLEL = 0.9  # as a cosine


def levelled(depth: Depth) -> Depth:
    """With the camera's pose in axes that start at the camera: x level and ahead, y to the left, z up."""
    up = _up(depth)
    ahead = np.array([0, 0, 1]) - up[2] * up
    ahead /= np.linalg.norm(ahead)
    to_scene = np.array([ahead, np.cross(up, ahead), up])
    return replace(depth, camera=Pose((0, 0, 0), facing=_rounded(to_scene[:, 2]), up=_rounded(-to_scene[:, 1])))


def normals_at(depth: Depth, columns: np.ndarray, rows: np.ndarray) -> Floats:
    """The way that the surface faces at each pixel, in the optical frame. NaN beside a hole."""
    height, width = depth.metres.shape
    step = max(1, width // 128)
    across = depth.seen_at((columns + step).clip(max=width - 1), rows) - depth.seen_at((columns - step).clip(0), rows)
    down = depth.seen_at(columns, (rows + step).clip(max=height - 1)) - depth.seen_at(columns, (rows - step).clip(0))
    normals = np.cross(down, across)
    return np.asarray(normals / np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-12))


def noise_at(metres: ArrayLike) -> Floats:
    """How far a reading may lie off its surface. A stereo camera's error grows with the square of the distance."""
    return np.asarray(0.005 + 0.004 * np.square(metres))


def _up(depth: Depth) -> Floats:
    """The normal of the largest plane that could be level (RANSAC), or else the camera's own up."""
    height, width = depth.metres.shape
    step = max(1, max(height, width) // _SAMPLES)
    rows, columns = np.mgrid[step // 2 : height : step, step // 2 : width : step]
    grid = depth.seen_at(columns, rows)
    is_read = np.isfinite(grid[..., 2])
    points, facing = grid[is_read], normals_at(depth, columns, rows)[is_read]
    if len(points) < _SAMPLES:
        return _CAMERAS_UP
    anchors, normals = _planes_through(points, np.argwhere(is_read))
    off_plane = np.abs(normals @ points.T - (normals * anchors).sum(1, keepdims=True))
    # A slice through a wall is no surface. Beside a hole the way that a point faces is unknown, and no objection.
    is_on = (off_plane < noise_at(points[:, 2])) & ~(normals @ facing.T < _PARALLEL)
    shares = is_on.mean(1)
    merit = shares * np.sqrt(normals @ _CAMERAS_UP) * (shares >= _LEAST_SHARE)
    if not merit.any():
        return _CAMERAS_UP
    best = merit.argmax()
    fitted = np.linalg.eigh(np.cov(points[is_on[best]].T))[1][:, 0]
    fitted = fitted * np.sign(fitted @ normals[best])
    return np.asarray(fitted if fitted @ normals[best] > _PARALLEL and _could_be_level(fitted) else _CAMERAS_UP)


def _planes_through(points: Floats, cells: np.ndarray) -> tuple[Floats, Floats]:
    """A point and a normal for each of some planes that could be level, through readings that lie near each other."""
    random = np.random.default_rng(0)  # the same frame always gives the same axes
    first = random.integers(len(points), size=2 * _TRIALS)
    others = random.integers(len(points), size=(len(first), 24))
    nearest = np.abs(cells[others] - cells[first, None]).sum(-1).argsort(1)[:, :2]
    second, third = np.take_along_axis(others, nearest, 1).T
    anchors = points[first]
    normals = np.cross(points[second] - anchors, points[third] - anchors)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    normals *= -np.sign((normals * anchors).sum(1, keepdims=True))  # towards the camera
    kept = np.flatnonzero(_could_be_level(normals))[:_TRIALS]
    return anchors[kept], normals[kept]


def _could_be_level(normals: Floats) -> np.ndarray:
    return np.asarray((normals @ _CAMERAS_UP > _LEAST_UPRIGHT) & (np.abs(normals[..., 0]) < _MOST_ROLL))


def _rounded(direction: Floats) -> Point:
    x, y, z = (direction.round(6) + 0.0).tolist()
    return x, y, z
