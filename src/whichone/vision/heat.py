"""Find where a noun is in a photo, from how each patch compares with it and with rival nouns."""

import numpy as np
from PIL import Image

from whichone.core.boxes import Box, Floats, areas, as_box
from whichone.core.scene import Photo
from whichone.vision.framing import cut, whole

# Chosen by how well the regions box COCO's objects with the detector's labels hidden.
SHARPNESS = 30
# A region reaches down to this share of the way from the map's median to its peak. Blur widens small things most.
SMALL_FLOOR, LARGE_FLOOR = 0.55, 0.4
LARGE = 0.12  # of the photo's area
COLOUR_SPREAD = 50  # of 255: neighbouring patches that differ by more hardly blur into each other
FINER = 4  # cells to a patch's side


class HeatMap:
    """The probability, all over a photo, that what is there is the noun and none of its rivals."""

    def __init__(self, photo: Photo, patches: Floats, noun: Floats, rivals: Floats) -> None:
        rows, columns, _ = patches.shape
        likeness = patches.reshape(rows * columns, -1) @ np.vstack([noun, rivals]).T
        likeness = SHARPNESS * _smoothing(photo, rows, columns) @ likeness
        lead = (likeness[:, 0] - np.logaddexp.reduce(likeness[:, 1:], axis=1)).reshape(rows, columns)
        finer = Image.fromarray(lead.astype(np.float32)).resize(
            (columns * FINER, rows * FINER), Image.Resampling.BILINEAR
        )
        self._lead = np.asarray(finer) - np.median(lead)
        self.heat = 1 / (1 + np.exp(-np.asarray(finer)))
        self.peak = float(self.heat.max())
        self._cell = np.tile(np.array(photo.size) / self.heat.shape[::-1], 2)

    def regions(self, most: int) -> list[Box]:
        """Boxes round the separate warm areas, warmest first."""
        boxes = self._regions(SMALL_FLOOR)
        is_large = boxes and areas(np.array(boxes[0]) / self._cell) > LARGE * self.heat.size
        return (self._regions(LARGE_FLOOR) if is_large else boxes)[:most]

    def _regions(self, floor: float) -> list[Box]:
        from scipy import ndimage

        numbered, count = ndimage.label(self._lead > floor * self._lead.max())
        warmth = np.bincount(numbered.ravel(), self.heat.ravel(), count + 1)[1:]
        extents = ndimage.find_objects(numbered)
        warmest = (extents[index] for index in np.argsort(-warmth))
        return [as_box(self._cell * (across.start, down.start, across.stop, down.stop)) for down, across in warmest]

    def within(self, box: Box) -> Floats:
        return np.asarray(self.heat[self._cells(box)])

    def warmth(self, box: Box) -> float:
        """The box's mean on a scale from the map's median, 0, to its peak, 1."""
        return float(self._lead[self._cells(box)].mean() / (self._lead.max() + 1e-9))

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = map(float, box / self._cell)
        rows, columns = self.heat.shape
        return slice(min(int(top), rows - 1), int(np.ceil(bottom))), slice(
            min(int(left), columns - 1), int(np.ceil(right))
        )


def _smoothing(photo: Photo, rows: int, columns: int) -> Floats:
    """A bilateral filter over the patches, as a matrix: it steadies the map without blurring it across edges."""
    places = np.indices((rows, columns)).reshape(2, -1).T
    colours = cut(photo, whole(photo), (columns, rows)).reshape(-1, 3) / COLOUR_SPREAD
    points = np.hstack([places, colours])
    squares = (points**2).sum(1)
    weights = np.exp(points @ points.T - (squares[:, None] + squares) / 2)
    return np.asarray(weights / weights.sum(1, keepdims=True))
