"""The parts of a picture on which a thing can be set down, and the best free pixel of one.

A picture has no metres, so lengths are in sizes of the thing that is placed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core import masks
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Entity, Photo
from whichone.space.tuning import Tuning

SETTING_DOWN = Tuning("patches")
_CELLS = 96  # along each side of a patch

Wish = Callable[[Floats], Floats]  # the cost of each of n feet, which is infinite where the words would be false


@dataclass(frozen=True)
class Patch:
    feet: Floats  # the pixels on offer, one a row
    inset: Floats  # how far each is from the patch's rim, in pixels
    owner: Entity | None = None  # None for the ground, which has no box


@dataclass(frozen=True)
class Footing:
    at: tuple[int, int]
    cost: float


def foot_of_box(box: Box) -> tuple[int, int]:
    """The middle of its lower edge."""
    return int(np.floor((box[0] + box[2]) / 2 + 0.5)), int(np.floor(box[3] + 0.5))


def size_of(box: Box) -> float:
    return max(1.0, float(np.sqrt(box_math.areas(np.array(box)))))


def top_of(owner: Entity, share: float, start: float = 0) -> Patch:
    """Down to this share of its height. A box's corners are left out, since the thing seldom fills them."""
    from scipy.ndimage import distance_transform_edt

    left, top, right, bottom = owner.box
    box = left, top + start * (bottom - top), right, top + share * (bottom - top)
    feet = _grid(box)
    is_inside = np.zeros(len(feet), bool) if owner.mask is None else masks.covers(owner.mask, *feet.T)
    if not is_inside.any():
        off_centre = 2 * np.abs(feet - box_math.centres(np.array(box))) / box_math.sides(np.array(box)).clip(min=1)
        roundness = (off_centre ** SETTING_DOWN["squareness"]).sum(1)
        is_inside = roundness <= max(1, roundness.min())
    cell = box_math.sides(np.array(box))[::-1] / _CELLS
    inset = distance_transform_edt(np.pad(is_inside.reshape(_CELLS, _CELLS), 1), cell)[1:-1, 1:-1].ravel()
    return Patch(feet[is_inside], inset[is_inside], owner)


def upper_edge(owner: Entity) -> Patch:
    """Its top, where it is seen from the side."""
    left, top, right, _ = owner.box
    feet = _grid((left, top, right, top))[:_CELLS]
    return Patch(feet, np.minimum(feet[:, 0] - left, right - feet[:, 0]).clip(min=0), owner)


def ground(box: Box, levels: Sequence[float] = ()) -> Patch:
    """All of the box. Things are known to stand at the levels, so those rows are on offer exactly."""
    across = np.arange(np.ceil(box[0]), box[2], max(1, (box[2] - box[0]) // _CELLS**1.5))
    rows = [np.stack([across, np.full(len(across), np.floor(level + 0.5))], 1) for level in levels]
    feet = np.concatenate([_grid(box), *rows])
    feet = feet[((feet >= box[:2]) & (feet < box[2:])).all(1)]
    return Patch(feet, np.minimum(feet - box[:2], box[2:] - feet).min(1))


def best_footing(
    thing: Box, patch: Patch, wishes: Sequence[Wish], others: Sequence[Entity], shunned: Sequence[Entity] = ()
) -> Footing | None:
    """The pixel that is on none of the others, leaves the shunned untouched, and suits best, if there is one."""
    costs = sum((wish(patch.feet) for wish in wishes), np.zeros(len(patch.feet)))
    is_open = np.isfinite(costs)
    for other in others:
        is_open[is_open] = ~_is_on(other, patch.feet[is_open])
    is_open[is_open] = ~_would_touch(thing, patch.feet[is_open], shunned)
    if not is_open.any():
        return None
    feet, inset = patch.feet[is_open], patch.inset[is_open]
    costs = costs[is_open] + _crowding(thing, feet, others) + _nearness(thing, feet, shunned)
    wanted = min(size_of(thing) * SETTING_DOWN["inset"], inset.max())
    if wanted > 0:
        costs += SETTING_DOWN["at_the_rim"] * (1 - inset / wanted).clip(min=0)
    x, y = feet[costs.argmin()]
    return Footing((int(x), int(y)), float(costs.min()))


def looks_bare(photo: Photo, sample: Floats, size: float) -> Wish:
    """A wish for smooth pixels with the sample's usual colour, which keeps off things that nobody has listed."""
    from scipy.ndimage import uniform_filter

    step = max(1, max(photo.pixels.shape[:2]) // (2 * _CELLS))
    colours = photo.pixels[::step, ::step].astype(np.float32) / 255
    scale = photo.pixels.shape[1] / photo.size[0] / step
    reach = max(3, round(min(size * scale, _CELLS / 4) / 2))

    def cells(feet: Floats) -> tuple[np.ndarray, np.ndarray]:
        columns, rows = (feet * scale).astype(int).clip(0, np.array(colours.shape[1::-1]) - 1).T
        return rows, columns

    usual = np.median(colours[cells(sample)], axis=0)
    strangeness = uniform_filter(np.linalg.norm(colours - usual, axis=-1), reach)
    grey = colours.mean(-1)
    edges = np.abs(np.diff(grey, axis=0, prepend=grey[:1])) + np.abs(np.diff(grey, axis=1, prepend=grey[:, :1]))
    costs = SETTING_DOWN["strange_colour"] * strangeness + SETTING_DOWN["edges"] * uniform_filter(edges, reach)
    return lambda feet: np.asarray(costs[cells(feet)], float)


def bare_feet(feet: Floats, others: Sequence[Entity]) -> Floats:
    """Those that are on none of the others."""
    for other in others:
        feet = feet[~_is_on(other, feet)]
    return feet


def boxes_at(thing: Box, feet: Floats) -> Floats:
    """The thing's box, with its foot on each of the pixels."""
    return np.asarray(np.array(thing) + np.tile(feet - foot_of_box(thing), 2))


def _grid(box: Box) -> Floats:
    steps = (np.arange(_CELLS) + 0.5) / _CELLS
    across, down = (np.floor(box[axis] + steps * (box[axis + 2] - box[axis])) for axis in (0, 1))
    return np.stack(np.meshgrid(across, down), -1).reshape(-1, 2)


def _is_on(other: Entity, feet: Floats) -> np.ndarray:
    if other.mask is not None:
        return masks.covers(other.mask, *feet.T)
    return np.asarray(((feet >= other.box[:2]) & (feet <= other.box[2:])).all(1))


def _would_touch(thing: Box, feet: Floats, shunned: Sequence[Entity]) -> np.ndarray:
    """With its base. Its upper part may only hide what lies behind it. Boxes count, since an outline has holes."""
    left, top, right, bottom = thing
    base = left, bottom - SETTING_DOWN["base"] * min(right - left, bottom - top), right, bottom
    return np.asarray((box_math.gaps(boxes_at(base, feet), box_math.stack(one.box for one in shunned)) == 0).any(1))


def _crowding(thing: Box, feet: Floats, others: Sequence[Entity]) -> Floats:
    """For covering some of another's box, and for a foot that is close to one."""
    placed, costs, closest = boxes_at(thing, feet), np.zeros(len(feet)), np.full(len(feet), np.inf)
    for other in others:  # one at a time, which bounds the memory
        box = np.array([other.box])
        share = box_math.shared_areas(placed, box)[:, 0] / min(size_of(thing), size_of(other.box)) ** 2
        costs += SETTING_DOWN["any_overlap"] * (share > 0) + SETTING_DOWN["whole_overlap"] * share
        closest = np.minimum(closest, box_math.gaps(np.tile(feet, 2), box)[:, 0])
    shortfall = (1 - closest / (size_of(thing) * SETTING_DOWN["inset"])).clip(min=0)
    return np.asarray(costs + SETTING_DOWN["hemmed_in"] * shortfall)


def _nearness(thing: Box, feet: Floats, shunned: Sequence[Entity]) -> Floats:
    if not shunned:
        return np.zeros(len(feet))
    gaps = box_math.gaps(boxes_at(thing, feet), box_math.stack(one.box for one in shunned)).min(1)
    shortfall = (1 - gaps / (size_of(thing) * SETTING_DOWN["well_clear"])).clip(min=0)
    return np.asarray(SETTING_DOWN["near_the_shunned"] * (shortfall + (gaps == 0)))
