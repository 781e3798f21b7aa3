"""Depth frames of boxes on a table, whose truth is known. The camera is at the origin, and z is up."""

import numpy as np
from scipy.spatial.transform import Rotation

SIZE, INTRINSICS = (320, 240), (300.0, 300.0, 160.0, 120.0)
TABLE = -0.4  # the height of its top
BLANK = np.zeros((SIZE[1], SIZE[0], 3), np.uint8)
SURROUNDINGS = [((1, 0, TABLE - 0.02), (1.2, 1.6, 0.04)), ((2, 0, -1.2), (6, 8, 0.1)), ((3, 0, 0), (0.1, 8, 6))]


def standing(x, y, size=(0.08, 0.08, 0.1), on=TABLE):
    return (x, y, on + size[2] / 2), size


def axes(pitch, roll):
    """The camera's right, down and forward, a row each."""
    return Rotation.from_euler("xy", [roll, pitch], degrees=True).apply([[0, -1, 0], [0, 0, -1], [1, 0, 0]])


def render(solids, pitch=25, roll=0):
    """The depth in metres, and each solid's box in the picture."""
    fx, fy, cx, cy = INTRINSICS
    rows, columns = np.mgrid[: SIZE[1], : SIZE[0]]
    rays = np.stack([(columns - cx) / fx, (rows - cy) / fy, np.ones(rows.shape)], -1) @ axes(pitch, roll) + 1e-12
    depths = []
    for centre, size in [*solids, *SURROUNDINGS]:
        ends = np.stack([(np.array(centre) + side * np.array(size) / 2) / rays for side in (-1, 1)])
        enters, leaves = ends.min(0).max(-1), ends.max(0).min(-1)
        depths.append(np.where((enters > 0) & (enters <= leaves), enters, np.inf))
    seen = [np.isfinite(depth) for depth in depths[: len(solids)]]
    boxes = [(columns[on].min(), rows[on].min(), columns[on].max() + 1, rows[on].max() + 1) for on in seen]
    return np.min(depths, 0), [[int(corner) for corner in box] for box in boxes]
