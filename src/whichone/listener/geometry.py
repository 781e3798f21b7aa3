"""What each spatial relation means, for boxes in a picture plane.

A relation is a function of referents (n boxes) and landmarks (m boxes) to degrees of shape (n, m)
between 0 and 1. To add one, write it here and give it its words in language/words/grammar.toml.
"""

from collections.abc import Callable

import numpy as np

from whichone.core.boxes import Floats, areas, centres, gaps, overlaps, shared_areas, sides


def _ramp(values: Floats, false: float, true: float) -> Floats:
    return np.asarray(np.clip((values - false) / (true - false), 0, 1))


def _offsets(things: Floats, landmarks: Floats) -> Floats:
    """From each landmark's centre to each thing's, in units of the smaller of the two along that axis."""
    return (centres(things)[:, None] - centres(landmarks)) / np.minimum(sides(things)[:, None], sides(landmarks))


def _aligned(things: Floats, landmarks: Floats, axis: int) -> Floats:
    smaller = np.minimum(sides(things)[:, None], sides(landmarks))
    return np.asarray((overlaps(things, landmarks) / smaller)[..., axis])


def _apart(things: Floats, landmarks: Floats) -> Floats:
    """The gap between two things, in units of their mean size."""
    return np.asarray(gaps(things, landmarks) / ((np.sqrt(areas(things))[:, None] + np.sqrt(areas(landmarks))) / 2))


def _share_inside(things: Floats, landmarks: Floats) -> Floats:
    return shared_areas(things, landmarks) / areas(things)[:, None]


def left(things: Floats, landmarks: Floats) -> Floats:
    return _ramp(-_offsets(things, landmarks)[..., 0], 0.1, 0.4)


def right(things: Floats, landmarks: Floats) -> Floats:
    return left(landmarks, things).T


def above(things: Floats, landmarks: Floats) -> Floats:
    higher = _ramp(-_offsets(things, landmarks)[..., 1], 0.1, 0.4)
    # Off to one side still counts, as long as the thing is more above than aside.
    gap = -overlaps(things, landmarks)
    return higher * ((gap[..., 0] < 0) | (gap[..., 0] < gap[..., 1]))


def on(things: Floats, landmarks: Floats) -> Floats:
    """The thing's foot is at the landmark's top edge or within it, and its head is not low down inside it."""
    heights = sides(things)[:, None, 1]
    touches = _ramp((things[:, None, 3] - landmarks[:, 1]) / heights, -0.3, -0.1)
    rests = _ramp((landmarks[:, 3] - things[:, None, 3]) / heights, -0.15, 0)
    return _ramp(_aligned(things, landmarks, 0), 0.3, 0.6) * touches * rests * (1 - _is_beneath(things, landmarks))


def _is_beneath(things: Floats, landmarks: Floats) -> Floats:
    """Within the landmark's box but down by its feet, as a cat is under a table."""
    depth = (things[:, None, 1::2] - landmarks[:, 1, None]) / sides(landmarks)[:, 1, None]
    return _ramp(depth[..., 0], 0.35, 0.5) * _ramp(depth[..., 1], 0.85, 0.95)


def under(things: Floats, landmarks: Floats) -> Floats:
    lower = np.maximum(above(landmarks, things).T, on(landmarks, things).T)
    return np.asarray(lower * np.maximum(1 - on(things, landmarks), _is_beneath(things, landmarks)))


def inside(things: Floats, landmarks: Floats) -> Floats:
    return _ramp(_share_inside(things, landmarks), 0.1, 0.4) * _ramp(
        areas(landmarks) / areas(things)[:, None], 0.2, 0.5
    )


def near(things: Floats, landmarks: Floats) -> Floats:
    return _ramp(_apart(things, landmarks), 2, 1.5)


def touching(things: Floats, landmarks: Floats) -> Floats:
    return _ramp(_apart(things, landmarks), 0.1, 0.03)


def wearing(things: Floats, landmarks: Floats) -> Floats:
    return np.maximum(inside(landmarks, things), on(landmarks, things)).T


def before(things: Floats, landmarks: Floats) -> Floats:
    """Of two things on one ground, the nearer stands lower in the picture."""
    heights = np.minimum(sides(things)[:, None, 1], sides(landmarks)[:, 1])
    lower = _ramp((things[:, None, 3] - landmarks[:, 3]) / heights, 0, 0.1)
    return lower * _ramp(_aligned(things, landmarks, 0), -2, -1)


def behind(things: Floats, landmarks: Floats) -> Floats:
    return before(landmarks, things).T


RELATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "left": left,
    "right": right,
    "above": above,
    "on": on,
    "under": under,
    "in": inside,
    "near": near,
    "before": before,
    "behind": behind,
    "wearing": wearing,
    "holding": touching,
    "with": touching,
    "doing": touching,
    "of": touching,
}


def reach(holds: Callable[[Floats, Floats], Floats], boxes: Floats) -> Floats:
    """The boxes grown so far that the relation cannot hold between two that are still apart."""
    margin = sides(boxes).max(1, keepdims=True) if holds in (on, inside, near, touching, wearing) else np.inf
    return np.asarray(boxes + margin * np.array([-1, -1, 1, 1]))


def between(things: Floats, first: Floats, second: Floats) -> Floats:
    """For each thing, how far it lies between these two boxes."""
    span = centres(second) - centres(first)
    length = float(np.linalg.norm(span))
    if length == 0:
        return np.zeros(len(things))
    offsets = (centres(things) - centres(first)) / length
    along, aside = offsets @ span / length, np.abs(offsets @ (span[1], -span[0])) / length
    return _ramp(np.minimum(along, 1 - along), 0, 0.05) * _ramp(aside, 0.75, 0.5)


def distances(things: Floats, landmarks: Floats) -> Floats:
    """Mainly between edges, with the centres to tell apart things that both touch the landmark."""
    between_centres = np.linalg.norm(centres(things)[:, None] - centres(landmarks), axis=-1)
    return np.asarray(0.75 * gaps(things, landmarks) + 0.25 * between_centres)
