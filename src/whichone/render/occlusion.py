"""What hides what in a drawing of a room."""

import numpy as np
from PIL import Image, ImageDraw

from whichone.core.boxes import Box, Floats
from whichone.render.camera import FACES, Camera, corners_of, turned
from whichone.space.solids import Solids

COARSE = 4  # pixels of the picture to one of the map of owners
MOST_COMPARED = 600  # things, the first in their order
HIDDEN = 0.75  # the share of a thing's outline


def hidden_by_each(solids: Solids, camera: Camera) -> np.ndarray:
    """How many of the others each one would mostly cover, judged by upright boxes round their outlines."""
    few = solids[np.arange(min(len(solids), MOST_COMPARED))]
    flat, depth = camera.project(corners_of(few)), few.centre @ camera.gaze
    low, high = flat.min(1), flat.max(1)
    shared = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low)).clip(min=0).prod(-1)
    hides = (shared > HIDDEN * (high - low).prod(1)) & (depth[:, None] < depth)
    return np.pad(hides.sum(1), (0, len(solids) - len(few)))


def lie_before(solids: Solids, place: Floats, camera: Camera) -> np.ndarray:
    """Which of them the line from a place to the camera goes through. One that holds the place does not count."""
    backwards = solids.heading * (1, -1)  # undoes each one's turn
    start, way = turned(place - solids.centre, backwards), turned(np.tile(-camera.gaze, (len(solids), 1)), backwards)
    ends = np.array([-solids.half - start, solids.half - start]) / np.where(way == 0, 1e-9, way)
    enters, leaves = ends.min(0).max(1), ends.max(0).min(1)
    return np.asarray((enters > 1e-6) & (enters < leaves))


class Owners:
    """Which thing shows at each place of the picture."""

    def __init__(self, size: tuple[int, int], corners: Floats, back_to_front: list[int]) -> None:
        image = Image.new("I", (size[0] // COARSE, size[1] // COARSE), -1)
        pen = ImageDraw.Draw(image)
        for row in back_to_front:
            for face in FACES.values():
                pen.polygon((corners[row, face, :] / COARSE).ravel().tolist(), int(row))
        self._owners, self._corners = np.asarray(image), corners

    def shown_share(self, row: int) -> float:
        """Of its outline, whose area is half that of all six faces, or that of the three at one corner."""
        x, y = (self._corners[row, [1, 2, 4]] - self._corners[row, 0]).T
        area = np.abs(x * np.roll(y, 1) - y * np.roll(x, 1)).sum()
        return float((self._owners == row).sum() * COARSE**2 / max(area, 1))

    def patch_of(self, row: int) -> Box | None:
        """A box of about the extent of what shows of it, round a place where it does show."""
        places = COARSE * (np.argwhere(self._owners == row)[:, ::-1] + 0.5)
        if not len(places):
            return None
        x, y = places[np.linalg.norm(places - places.mean(0), axis=1).argmin()]
        across, down = np.sqrt(3) * places.std(0) + COARSE
        return x - across, y - down, x + across, y + down
