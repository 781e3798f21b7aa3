"""A parallel view of a room from above, so that equal things are drawn equally large wherever they stand."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from whichone.core.boxes import Floats
from whichone.space.solids import Solids, to_the_left

_SIGNS = np.array(list(product((-1, 1), repeat=3)))
# Each face that can be seen from above, as its corners in order, after the direction that it faces.
FACES = {
    (1, 0, 0): (4, 6, 7, 5),
    (-1, 0, 0): (0, 2, 3, 1),
    (0, 1, 0): (2, 6, 7, 3),
    (0, -1, 0): (0, 4, 5, 1),
    (0, 0, 1): (1, 5, 7, 3),
}
UNDERSIDE = (0, 4, 6, 2)
_MOST_SORTED = 600  # more things are drawn by their distance alone


@dataclass(frozen=True)
class Camera:
    forward: Floats  # level, and up the picture
    elevation: float  # radians; a right angle gives a plan
    scale: float = 1  # pixels in a metre
    origin: tuple[float, float] = 0, 0

    @property
    def gaze(self) -> Floats:
        return np.append(self.forward * np.cos(self.elevation), -np.sin(self.elevation))

    def project(self, points: Floats) -> Floats:
        up = np.append(self.forward * np.sin(self.elevation), np.cos(self.elevation))
        flat = np.stack([points[..., :2] @ -to_the_left(self.forward), -(points @ up)], -1)
        return np.asarray(flat * self.scale + self.origin)

    def fitted(self, points: Floats, width: int, tallest: int, margin: int) -> tuple["Camera", int]:
        """A camera that shows these points, and the height of its picture."""
        flat = self.project(points)
        extent = np.maximum(np.ptp(flat, axis=0), max(np.ptp(flat, axis=0).max() / 4, 1e-3))
        scale = float(((np.array([width, tallest]) - 2 * margin) / extent).min())
        height = round(extent[1] * scale) + 2 * margin
        x, y = np.array([width, height]) / 2 - scale * (flat.min(0) + flat.max(0)) / 2
        return Camera(self.forward, self.elevation, scale, (x, y)), height

    def back_to_front(self, solids: Solids) -> list[int]:
        """An order of drawing in which nothing is hidden by what lies behind it or holds it."""
        by_distance = np.argsort(-solids.centre @ self.gaze, kind="stable")
        if len(solids) > _MOST_SORTED:
            return list(by_distance)
        covers = self._covers(solids[by_distance])
        waiting, order = covers.sum(1).astype(float), []
        for _ in by_distance:
            free = waiting.argmin()  # the farthest that covers nothing undrawn; this also breaks a cycle
            order.append(int(by_distance[free]))
            waiting -= covers[:, free]
            waiting[free] = np.inf
        return order

    def _covers(self, solids: Solids) -> np.ndarray:
        """Whether the row's thing is drawn over the column's. Of two that interlock, the smaller is."""
        corners = corners_of(solids)
        flat = self.project(corners)
        starts_before_end = (flat.min(1)[:, None] < flat.max(1) - 1).all(-1)
        heading = solids.heading[solids.footprint.argmax()]
        axes = np.array([[*heading, 0], [*to_the_left(heading), 0], [0, 0, 1]])
        nearness = corners @ (axes.T * -np.sign(axes @ self.gaze + 1e-9))
        low, high = nearness.min(1), nearness.max(1)
        slack = 0.2 * np.minimum((high - low)[:, None], high - low)
        is_before = (low[:, None] >= high - slack).any(-1)
        volume = solids.half.prod(1)
        is_held = ~is_before & ~is_before.T & (volume[:, None] < volume)
        return np.asarray(starts_before_end & starts_before_end.T & ((is_before & ~is_before.T) | is_held))


def corners_of(solids: Solids) -> Floats:
    """Eight for each."""
    return solids.centre[:, None] + turned(_SIGNS * solids.half[:, None], solids.heading[:, None])


def turned(vectors: Floats, heading: Floats) -> Floats:
    """From a thing's own axes to the room's."""
    level = vectors[..., :1] * heading + vectors[..., 1:2] * to_the_left(heading)
    return np.concatenate([level, vectors[..., 2:]], -1)
