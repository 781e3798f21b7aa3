"""Relations between solids in a room. Each gives a degree from 0 to 1 for every pair."""

from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.space.solids import Pairs, Solids, dot, norm, to_the_left, unit
from whichone.space.tuning import ROOM

ramp = ROOM.ramp


@dataclass(frozen=True)
class Bearings:
    """The level directions by which a landmark's sides are named."""

    left: Floats
    front: Floats


def on(pairs: Pairs, _: Bearings | None = None) -> Floats:
    """Resting on it, or flat against it, as on a wall."""
    things, landmarks = pairs.things, pairs.landmarks
    is_upright_sheet = 6 * landmarks.half[..., :2].min(-1) < np.minimum(landmarks.half[..., 2], landmarks.half.max(-1))
    hangs = touching(pairs) * (is_upright_sheet & (things.size < landmarks.size) & (pairs.shares[..., 2] > 0.5))
    return np.asarray(np.maximum(rests_on(pairs), hangs))


def rests_on(pairs: Pairs) -> Floats:
    """On its top, or on one of its inner surfaces, as on a shelf or a sofa."""
    things, landmarks = pairs.things, pairs.landmarks
    meets_top = ramp("contact", np.abs(things.bottom - landmarks.top) / pairs.tolerance) * (pairs.offset[..., 2] > 0)
    is_smaller = things.footprint < landmarks.footprint
    is_off_the_ground = things.bottom > landmarks.bottom + np.maximum(pairs.tolerance, landmarks.half[..., 2] / 3)
    is_within = is_smaller & is_off_the_ground & (things.bottom < landmarks.top)
    return np.asarray(ramp("over", pairs.shared_footprint) * np.maximum(meets_top, is_within))


def above(pairs: Pairs, _: Bearings | None = None) -> Floats:
    heights = 2 * np.minimum(pairs.things.half[..., 2], pairs.landmarks.half[..., 2])
    is_higher = ramp("higher", pairs.offset[..., 2] / heights) * (pairs.things.top > pairs.landmarks.top)
    is_clear = pairs.things.bottom > pairs.landmarks.bottom + pairs.tolerance / 2
    rise = np.maximum(pairs.gaps[..., 2], 0)
    is_over = np.maximum(ramp("over", pairs.shared_footprint), (pairs.level_gap < rise / 2) * _is_flat(pairs))
    return np.asarray(is_higher * is_clear * is_over)


def under(pairs: Pairs, _: Bearings | None = None) -> Floats:
    """Below it, or down between its legs."""
    things, landmarks = pairs.things, pairs.landmarks
    is_by_its_feet = (things.top < landmarks.top) & (things.bottom <= landmarks.bottom + pairs.tolerance)
    is_tucked_in = is_by_its_feet * ramp("enclosed", pairs.shares[..., :2].prod(-1))
    return np.maximum(above(pairs.converse), is_tucked_in)


def inside(pairs: Pairs, _: Bearings | None = None) -> Floats:
    """A spoon is in a cup although most of it sticks out, and a thing is in a tray that it rests on."""
    things, landmarks = pairs.things, pairs.landmarks
    is_sunk = (things.bottom < landmarks.top - landmarks.half[..., 2] / 4) & (things.top > landmarks.bottom)
    is_in_a_tray = (landmarks.half[..., 2] < landmarks.half[..., :2].min(-1) / 3) * on(pairs)
    fits = ramp("enclosed", pairs.shares[..., :2].prod(-1)) * ramp("roomy", landmarks.footprint / things.footprint)
    return np.asarray(fits * np.maximum(is_sunk, is_in_a_tray))


def on_or_in(pairs: Pairs, _: Bearings | None = None) -> Floats:
    """Or higher up in a stack on it."""
    return np.asarray(np.max([on(pairs), inside(pairs), 0.8 * above(pairs)], axis=0))


def near(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return ramp("near", pairs.gap / pairs.scale)


def touching(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return ramp("contact", pairs.gap / (2 * pairs.tolerance))


def left(pairs: Pairs, bearings: Bearings) -> Floats:
    return _towards(pairs, bearings.left)


def right(pairs: Pairs, bearings: Bearings) -> Floats:
    return _towards(pairs, -bearings.left)


def before(pairs: Pairs, bearings: Bearings) -> Floats:
    return _towards(pairs, bearings.front) * _in_line(pairs, bearings.front)


def behind(pairs: Pairs, bearings: Bearings) -> Floats:
    return _towards(pairs, -bearings.front) * _in_line(pairs, bearings.front)


def opposite(pairs: Pairs, bearings: Bearings) -> Floats:
    """Straight ahead of its front, with room in between."""
    is_ahead = ramp("opposite", dot(unit(pairs.offset[..., :2]), bearings.front))
    return np.asarray(is_ahead * (1 - touching(pairs)))


def facing(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return looks_at(pairs, pairs.things.heading)


def looks_at(pairs: Pairs, fronts: Floats) -> Floats:
    return ramp("opposite", dot(unit(-pairs.offset[..., :2]), fronts))


def far(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return 1 - near(pairs)


def aligned(pairs: Pairs, _: Bearings | None = None) -> Floats:
    """In one row or one column with it."""
    return ramp("aligned", pairs.off_centre.min(-1))


def middle(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return ramp("in_the_middle", pairs.off_centre.max(-1))


def end(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return ramp("at_the_edge", pairs.off_centre.max(-1)) * near(pairs)


def corner(pairs: Pairs, _: Bearings | None = None) -> Floats:
    return ramp("at_the_edge", pairs.off_centre.min(-1)) * near(pairs)


def are_level(pairs: Pairs) -> Floats:
    """Whether the two stand at one height."""
    return ramp("contact", np.abs(pairs.things.bottom - pairs.landmarks.bottom) / (2 * pairs.tolerance))


def are_alike(pairs: Pairs) -> np.ndarray:
    """Whether they have one size, as the pieces of a game do."""
    return np.asarray((np.abs(np.log(pairs.things.half / pairs.landmarks.half)) < 0.1).all(-1))


def between(things: Solids, first: Solids, second: Solids, in_a_picture: bool = False) -> Floats:
    along, aside = along_and_aside(things, first, second, in_a_picture)
    return ramp("past_an_end", np.minimum(along, 1 - along)) * ramp("off_the_line", aside)


def along_and_aside(things: Solids, first: Solids, second: Solids, in_a_picture: bool = False) -> tuple[Floats, Floats]:
    """Where a thing lies on the way from one landmark to the other, and how far off it, in lengths of that way."""
    way, offset = second.centre - first.centre, things.centre - first.centre
    is_level = (norm(way[..., :2]) > np.abs(way[..., 2])) & (not in_a_picture)  # then height does not count
    weights = np.where(is_level[..., None], (1.0, 1.0, 0.0), 1.0)
    way, offset = way * weights, offset * weights
    length = np.maximum(norm(way), 1e-6)
    along = (offset * way).sum(-1) / length**2
    off = norm(offset - along[..., None] * way) - np.minimum(first.size, second.size) / 4
    return along, np.maximum(off, 0) / length


def _towards(pairs: Pairs, direction: Floats) -> Floats:
    """Whether the thing's centre is out on that side: past the landmark's edge, unless the thing is as wide."""
    own, theirs = pairs.things.reach(direction), pairs.landmarks.reach(direction)
    lead = dot(pairs.offset[..., :2], direction) - np.maximum(theirs - own, 0)
    return ramp("aside", lead / np.maximum(2 * np.minimum(own, theirs), ROOM["least_tolerance"]))


def _in_line(pairs: Pairs, direction: Floats) -> Floats:
    across, level = to_the_left(direction), pairs.offset[..., :2]
    out_of_line = np.abs(dot(level, across)) - pairs.landmarks.reach(across)
    return ramp("in_line", 2 * out_of_line / np.maximum(np.abs(dot(level, direction)), 1e-6))


def _is_flat(pairs: Pairs) -> np.ndarray:
    """Whether the thing is of the sort that hangs on a wall."""
    half = pairs.things.half
    return np.asarray((3 * half[..., :2].min(-1) < half.max(-1)) | pairs.things.is_point)
