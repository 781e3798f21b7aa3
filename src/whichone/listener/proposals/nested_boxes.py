"""A search often boxes one thing twice: all of it, and a piece of it."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.listener.candidates import Candidates

NESTED = 0.8  # of the smaller box


def discount_nested(found: Candidates) -> None:
    """A box round a better match, or within one, owes its likeness to that match."""
    shared, areas = box_math.shared_areas(found.seen_boxes, found.seen_boxes), box_math.areas(found.seen_boxes)
    nested = shared >= NESTED * np.minimum(areas[:, None], areas)
    fit = found.fit.value
    found.fit.require(1 - (nested * fit * (fit > fit[:, None])).max(1))
