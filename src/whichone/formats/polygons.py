"""Whether a list of points was drawn as an outline, or only happens to be read as one."""

import numpy as np

from whichone.core.boxes import Floats

MANY_CORNERS = 10  # fewer points may cross, or fail to, by chance
_MOST_CORNERS = 100  # that are tested for crossings


def is_drawn(corners: Floats) -> bool:
    """Whether these are too orderly to be a centre, a size and keypoints."""
    is_closed_quadrangle = len(corners) == 5 and (corners[0] == corners[4]).all()  # Roboflow repeats the first corner
    if len(corners) == 4 or is_closed_quadrangle:  # a turned box, whose diagonals halve each other
        return bool(np.allclose(corners[0] + corners[2], corners[1] + corners[3], atol=1e-3))
    if len(corners) < 6 or (corners <= 0).all(1).sum() > 1:  # keypoints that are not seen lie at the origin
        return False
    if len(corners) < MANY_CORNERS:  # they must be convex, with all corners on one side of every edge
        return len(set(_sides(corners, np.roll(corners, -1, 0), corners).flat) - {0}) == 1
    return crossed_share(corners) == 0


def crossed_share(corners: Floats) -> float:
    """The share of the edges that cross another."""
    starts, ends = corners[:_MOST_CORNERS], np.roll(corners, -1, 0)[:_MOST_CORNERS]
    straddles = _sides(starts, ends, starts) * _sides(starts, ends, ends) < 0
    return float((straddles & straddles.T).any(1).mean())


def _sides(starts: Floats, ends: Floats, points: Floats) -> Floats:
    """On which side of each edge each point lies."""
    edges, offsets = (ends - starts)[:, None], points[None] - starts[:, None]
    return np.sign((edges[..., 0] * offsets[..., 1] - edges[..., 1] * offsets[..., 0]).round(9))
