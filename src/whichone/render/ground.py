"""The level that a room is drawn on."""

from dataclasses import dataclass, replace

import numpy as np

from whichone.space.solids import Solids

_SLAB = 0.02  # metres: the thickness that is left of a table, and how near its top must be to the level


@dataclass(frozen=True)
class Ground:
    level: float
    is_table: np.ndarray  # for each thing, whether its top is the ground
    solids: Solids  # with each such table cut down to its top


def ground_of(solids: Solids, level: float, is_structure: np.ndarray) -> Ground:
    """`level` is what most things stand on. In a scene of a table top, the table's bulk would fill the picture."""
    is_lower = ~is_structure & (solids.bottom < level - _SLAB)
    is_table = is_lower & (np.abs(solids.top - level) <= _SLAB)
    if (is_lower != is_table).any():
        return Ground(float(solids.bottom[is_lower].min()), np.zeros_like(is_table), solids)
    centre, half = solids.centre.copy(), solids.half.copy()
    centre[is_table, 2], half[is_table, 2] = solids.top[is_table] - _SLAB / 2, _SLAB / 2
    return Ground(level, is_table, replace(solids, centre=centre, half=half))
