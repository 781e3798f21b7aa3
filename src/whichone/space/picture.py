"""Relations between boxes in a picture plane. Each takes n things and m landmarks to degrees of shape (n, m)."""

import numpy as np

from whichone.core.boxes import Floats, areas, centres, gaps, overlaps, shared_areas, sides
from whichone.space.tuning import NUMBERS, ramp


def left(things: Floats, landmarks: Floats) -> Floats:
    return ramp("offset", -_offsets(things, landmarks)[..., 0])


def right(things: Floats, landmarks: Floats) -> Floats:
    return left(landmarks, things).T


def above(things: Floats, landmarks: Floats) -> Floats:
    is_higher = ramp("offset", -_offsets(things, landmarks)[..., 1])
    across, down = np.moveaxis(-overlaps(things, landmarks), -1, 0)
    is_more_above_than_aside = (across < 0) | (across < down)
    return np.asarray(is_higher * is_more_above_than_aside)


def on(things: Floats, landmarks: Floats) -> Floats:
    """The thing's foot is at the landmark's top edge or within it, and its head is not low down inside it."""
    foot, height = things[:, None, 3], sides(things)[:, None, 1]
    touches = ramp("foot_reaches_top", (foot - landmarks[:, 1]) / height)
    rests = ramp("foot_above_bottom", (landmarks[:, 3] - foot) / height)
    return ramp("stacked", _shared_width(things, landmarks)) * touches * rests * (1 - _beneath(things, landmarks))


def under(things: Floats, landmarks: Floats) -> Floats:
    is_lower = np.maximum(above(landmarks, things).T, on(landmarks, things).T)
    return np.asarray(is_lower * np.maximum(1 - on(things, landmarks), _beneath(things, landmarks)))


def inside(things: Floats, landmarks: Floats) -> Floats:
    own = areas(things)[:, None]
    return ramp("share_inside", shared_areas(things, landmarks) / own) * ramp("room_to_hold", areas(landmarks) / own)


def near(things: Floats, landmarks: Floats) -> Floats:
    return ramp("near", apart(things, landmarks))


def touching(things: Floats, landmarks: Floats) -> Floats:
    return ramp("touching", apart(things, landmarks))


def wearing(things: Floats, landmarks: Floats) -> Floats:
    return np.maximum(inside(landmarks, things), on(landmarks, things)).T


def before(things: Floats, landmarks: Floats) -> Floats:
    heights = np.minimum(sides(things)[:, None, 1], sides(landmarks)[:, 1])
    is_nearer = ramp("nearer", (footing(things)[:, None] - footing(landmarks)) / heights)
    return is_nearer * ramp("in_line", _shared_width(things, landmarks))


def behind(things: Floats, landmarks: Floats) -> Floats:
    return before(landmarks, things).T


def between(things: Floats, pairs: Floats) -> Floats:
    """Here a landmark is two boxes: shape (m, 2, 4)."""
    first, second = centres(pairs[:, 0]), centres(pairs[:, 1])
    span, offsets = second - first, centres(things)[:, None] - first
    squared_length = np.maximum((span**2).sum(-1), 1e-12)
    along = (offsets * span).sum(-1) / squared_length
    aside = np.abs(offsets[..., 0] * span[:, 1] - offsets[..., 1] * span[:, 0]) / squared_length
    return ramp("past_an_end", np.minimum(along, 1 - along)) * ramp("off_the_line", aside)


def footing(boxes: Floats) -> Floats:
    """Of two things on one ground, the nearer stands lower in the picture."""
    return boxes[:, 3]


def apart(things: Floats, landmarks: Floats) -> Floats:
    """The gap between two things, in units of their mean size."""
    mean_sizes = (np.sqrt(areas(things))[:, None] + np.sqrt(areas(landmarks))) / 2
    return np.asarray(gaps(things, landmarks) / mean_sizes)


def distances(things: Floats, landmarks: Floats) -> Floats:
    between_centres = np.linalg.norm(centres(things)[:, None] - centres(landmarks), axis=-1)
    return np.asarray(NUMBERS["edge_share"] * gaps(things, landmarks) + (1 - NUMBERS["edge_share"]) * between_centres)


def nearest(things: Floats, distance: Floats, least: float) -> np.ndarray:
    """Which are about as near as the `least` distance. The cup "next to the laptop" is not the one behind that cup."""
    return np.asarray(distance <= least + NUMBERS["clearly_nearer"] * np.sqrt(areas(things)))


def _offsets(things: Floats, landmarks: Floats) -> Floats:
    """From each landmark's centre to each thing's, in units of the smaller of the two along that axis."""
    return (centres(things)[:, None] - centres(landmarks)) / np.minimum(sides(things)[:, None], sides(landmarks))


def _shared_width(things: Floats, landmarks: Floats) -> Floats:
    narrower = np.minimum(sides(things)[:, None, 0], sides(landmarks)[:, 0])
    return np.asarray(overlaps(things, landmarks)[..., 0] / narrower)


def _beneath(things: Floats, landmarks: Floats) -> Floats:
    """Within the landmark's box but down by its feet, as a cat is under a table."""
    top, height = landmarks[:, 1], sides(landmarks)[:, 1]
    head, foot = (things[:, None, 1] - top) / height, (things[:, None, 3] - top) / height
    return ramp("head_low_down", head) * ramp("foot_low_down", foot)
