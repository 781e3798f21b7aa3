"""The frame of reference in which a spatial word is meant."""

from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats


@dataclass(frozen=True)
class Picture:
    """A picture plane, seen from the camera. Its regions are boxes: (left, top, right, bottom), one a row."""

    bounds: Box
    has_perspective: bool = False  # a photo has: of two like things, the nearer looks larger

    @property
    def extent(self) -> Floats:
        return box_math.sides(np.array(self.bounds, dtype=float))

    def shares(self, boxes: Floats) -> Floats:
        """Where each centre lies, from (0, 0) at the top left to (1, 1)."""
        return np.asarray((box_math.centres(boxes) - self.bounds[:2]) / self.extent)

    def area_shares(self, boxes: Floats) -> Floats:
        return np.asarray(box_math.areas(boxes) / self.extent.prod())
