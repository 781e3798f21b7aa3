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


def on_or_in(things: Floats, landmarks: Floats) -> Floats:
    return np.maximum(on(things, landmarks), inside(things, landmarks))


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


def far(things: Floats, landmarks: Floats) -> Floats:
    return 1 - near(things, landmarks)


def aligned(things: Floats, landmarks: Floats) -> Floats:
    return ramp("aligned", _off_centre(things, landmarks).min(-1))


def middle(things: Floats, landmarks: Floats) -> Floats:
    return ramp("in_the_middle", _off_centre(things, landmarks).max(-1))


def end(things: Floats, landmarks: Floats) -> Floats:
    return ramp("at_the_edge", _off_centre(things, landmarks).max(-1)) * near(things, landmarks)


def corner(things: Floats, landmarks: Floats) -> Floats:
    return ramp("at_the_edge", _off_centre(things, landmarks).min(-1)) * near(things, landmarks)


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


def _offsets(things: Floats, landmarks: Floats) -> Floats:
    """From each landmark's centre to each thing's, in units of the smaller of the two along that axis."""
    return (centres(things)[:, None] - centres(landmarks)) / np.minimum(sides(things)[:, None], sides(landmarks))


def _off_centre(things: Floats, landmarks: Floats) -> Floats:
    """Along each axis: 0 at the landmark's centre, and 1 at its edge."""
    return np.asarray(2 * np.abs(centres(things)[:, None] - centres(landmarks)) / sides(landmarks))


def _shared_width(things: Floats, landmarks: Floats) -> Floats:
    narrower = np.minimum(sides(things)[:, None, 0], sides(landmarks)[:, 0])
    return np.asarray(overlaps(things, landmarks)[..., 0] / narrower)


def _beneath(things: Floats, landmarks: Floats) -> Floats:
    """Within the landmark's box but down by its feet, as a cat is under a table."""
    top, height = landmarks[:, 1], sides(landmarks)[:, 1]
    head, foot = (things[:, None, 1] - top) / height, (things[:, None, 3] - top) / height
    return ramp("head_low_down", head) * ramp("foot_low_down", foot)
