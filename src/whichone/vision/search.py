"""Find where a noun is in a photo, from how each patch compares with it and with rival nouns."""

import numpy as np
from PIL import Image

from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Photo
from whichone.vision.framing import cut, whole

# Chosen by how well the regions box COCO's objects with the detector's labels hidden.
SHARPNESS = 30
REGION_FLOOR = 0.22  # as a share of the peak
COLOUR_SPREAD = 50  # of 255: neighbouring patches that differ by more hardly blur into each other
FINER = 4  # cells to a patch's side


class HeatMap:
    """The probability, all over a photo, that what is there is the noun and none of its rivals."""

    def __init__(self, photo: Photo, patches: Floats, noun: Floats, rivals: Floats) -> None:
        rows, columns, _ = patches.shape
        likeness = patches.reshape(rows * columns, -1) @ np.vstack([noun, rivals]).T
        odds = np.exp(SHARPNESS * _smoothing(photo, rows, columns) @ likeness)
        coarse = Image.fromarray((odds[:, 0] / odds.sum(1)).reshape(rows, columns).astype(np.float32))
        self.heat = np.asarray(coarse.resize((columns * FINER, rows * FINER), Image.Resampling.BILINEAR))
        self.peak = float(self.heat.max())
        self._cell = np.tile(np.array(photo.size) / self.heat.shape[::-1], 2)

    def regions(self, most: int) -> list[Box]:
        """Boxes round the separate warm areas, warmest first."""
        from scipy import ndimage

        numbered, count = ndimage.label(self.heat > REGION_FLOOR * self.peak)
        warmth = np.bincount(numbered.ravel(), self.heat.ravel(), count + 1)[1:]
        extents = ndimage.find_objects(numbered)
        warmest = (extents[index] for index in np.argsort(-warmth)[:most])
        return [as_box(self._cell * (across.start, down.start, across.stop, down.stop)) for down, across in warmest]

    def within(self, box: Box) -> Floats:
        left, top, right, bottom = box / self._cell
        rows, columns = self.heat.shape
        return self.heat[
            min(int(top), rows - 1) : int(np.ceil(bottom)), min(int(left), columns - 1) : int(np.ceil(right))
        ]


def _smoothing(photo: Photo, rows: int, columns: int) -> Floats:
    """A bilateral filter over the patches, as a matrix: it steadies the map without blurring it across edges."""
    places = np.indices((rows, columns)).reshape(2, -1).T
    colours = cut(photo, whole(photo), (columns, rows)).reshape(-1, 3) / COLOUR_SPREAD
    points = np.hstack([places, colours])
    squares = (points**2).sum(1)
    weights = np.exp(points @ points.T - (squares[:, None] + squares) / 2)
    return np.asarray(weights / weights.sum(1, keepdims=True))
