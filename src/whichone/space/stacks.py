"""What rests on what."""

import numpy as np

from whichone.space import room
from whichone.space.solids import Pairs, Solids, nearest_rows
from whichone.space.tuning import ROOM

NOTHING = -1


def supports_of(solids: Solids) -> np.ndarray:
    """For each solid the row of the highest one that it rests on, or NOTHING. A support is lower, so none loops."""
    rows = np.arange(len(solids))
    others = nearest_rows(solids, solids)
    is_lower = solids.bottom[others] < solids.bottom[:, None]
    apart = np.abs(solids.centre[others] - solids.centre[:, None])
    radius = np.linalg.norm(solids.half, axis=1)
    things, columns = np.nonzero(is_lower & (apart.max(-1) <= radius[others] + radius[:, None]))
    pairs = Pairs(solids[things], solids[others[things, columns]])
    heights = np.full(others.shape, -np.inf)
    heights[things, columns] = np.where(room.rests_on(pairs) > 0.5, pairs.landmarks.bottom, -np.inf)
    return np.where(np.isfinite(heights.max(1)), others[rows, heights.argmax(1)], NOTHING)


def with_containers(supports: np.ndarray, solids: Solids, is_hollow: np.ndarray) -> np.ndarray:
    """The supports, but for what lies at the bottom of a container: by its box alone, that rests on the table."""
    rows = np.flatnonzero(is_hollow)
    if not len(rows):
        return supports
    others = rows[nearest_rows(solids, solids[rows])]
    things, containers = solids[np.arange(len(solids))[:, None]], solids[others]
    is_sunk = np.abs(things.bottom - containers.bottom) <= np.minimum(containers.half[..., 2], ROOM["least_tolerance"])
    is_within = (Pairs(things, containers).shares[..., :2].prod(-1) > 0.7) & (things.footprint < containers.footprint)
    is_deep = containers.top > things.bottom + ROOM["least_tolerance"] / 2
    footprints = np.where(is_sunk & is_within & is_deep, containers.footprint, np.inf)
    smallest = others[np.arange(len(solids)), footprints.argmin(1)]
    return np.where(np.isfinite(footprints.min(1)), smallest, supports)


def column_under(row: int, supports: np.ndarray, solids: Solids) -> list[int]:
    """The row and those of the stack below it, downwards. A much wider support is a surface, and no part of it."""
    column = [row]
    while (below := int(supports[column[-1]])) != NOTHING and not is_surface_for(solids, below, column[-1]):
        column.append(below)
    return column


def is_surface_for(solids: Solids, support: int, thing: int) -> bool:
    return bool(solids.footprint[support] > ROOM["surface"] * solids.footprint[thing])
