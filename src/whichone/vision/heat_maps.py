"""Find where a taught thing is in a photo, from how each patch compares with it and with the photo's average."""

import numpy as np
from PIL import Image

from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo
from whichone.vision.crops import cut, whole

SHARPNESS = 30
COLOUR_SPREAD = 50  # of 255: neighbouring patches that differ by more hardly blur into each other
FINER = 4  # cells to a patch's side


class HeatMap:
    """How much more each place in a photo looks like the subject than like the rival."""

    def __init__(self, photo: Photo, patches: Floats, subject: Floats, rival: Floats) -> None:
        rows, columns, _ = patches.shape
        likeness = patches.reshape(rows * columns, -1) @ np.vstack([subject, rival]).T
        likeness = SHARPNESS * _smoothing(photo, rows, columns) @ likeness
        lead = (likeness[:, 0] - likeness[:, 1]).reshape(rows, columns)
        finer = Image.fromarray(lead.astype(np.float32)).resize(
            (columns * FINER, rows * FINER), Image.Resampling.BILINEAR
        )
        self._lead = np.asarray(finer) - np.median(lead)
        self._cell = np.tile(np.array(photo.size) / self._lead.shape[::-1], 2)

    def warmth(self, box: Box) -> float:
        """The box's mean on a scale from the map's median, 0, to its peak, 1."""
        return float(self._lead[self._cells(box)].mean() / (self._lead.max() + 1e-9))

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = map(float, box / self._cell)
        rows, columns = self._lead.shape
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
