"""Where a frame of a stream differs from those before it, so that the networks need not see the rest again.

A frame is compared with a baseline, and not with the last frame. Each square of the baseline stays as it is until it
has changed, so a slow drift is noticed as soon as it amounts to a change.
"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from whichone.core.boxes import Box
from whichone.core.scene import Photo, Pixels

SQUARE = 16  # pixels
# For patches of each side, the most that noise shifts the mean of a channel, out of 255. Noise averages out over a
# larger patch, and a faint thing does not.
NOISE = {2: 24, 4: 10, 16: 4}
FULL_CONTRAST = 40  # the standard deviation of a photo's pixels. In a dimmer photo, less counts as a change

# The keys of a photo's memo that depend on its pixels alone. Nothing that holds a user's words may be among them.
# A key is one of these names, or a tuple of the name, the box that it is about and any settings.
OF_PIXELS_ALONE = frozenset(("detections", "sightings", "patches", "surfaces", "corners", "crop", "mask"))

_FINEST = min(NOISE)


@dataclass(frozen=True)
class Difference:
    squares: np.ndarray  # whether each has changed, in rows and columns
    per_pixel: float  # squares, at the photo's full scale

    @property
    def is_nothing(self) -> bool:
        return not self.squares.any()

    def touches(self, box: Box) -> bool:
        corners = np.multiply(box, self.per_pixel).clip(min=0)
        (left, top), (right, bottom) = corners[:2].astype(int), corners[2:].astype(int) + 1
        return bool(self.squares[top:bottom, left:right].any())


def carry_over(earlier: Photo, later: Photo) -> Difference | None:
    """Give the later photo what the networks have made of its unchanged parts. None if the two differ in size."""
    if (earlier.size, earlier.pixels.shape) != (later.size, later.pixels.shape):
        return None
    known = earlier.memo.copy()  # another thread may be adding to it
    baseline = known["baseline"] if "baseline" in known else _reduced(earlier)
    reduced = _reduced(later)
    difference = Difference(_changed_squares(baseline, reduced), later.pixels.shape[1] / later.size[0] / SQUARE)
    is_changed = difference.squares.repeat(SQUARE // _FINEST, 0).repeat(SQUARE // _FINEST, 1)
    later.memo["baseline"] = np.where(is_changed[..., None], reduced, baseline)
    later.memo.update({key: value for key, value in known.items() if _still_holds(key, difference)})
    return difference


def _still_holds(key: Hashable, difference: Difference) -> bool:
    name, box, *_ = key if isinstance(key, tuple) else (key, None)
    return name in OF_PIXELS_ALONE and (difference.is_nothing if box is None else not difference.touches(box))


def _reduced(photo: Photo) -> Pixels:
    """The means of the finest patches, padded to whole squares."""
    means = np.asarray(Image.fromarray(photo.pixels).reduce(_FINEST))
    rows, columns = np.negative(means.shape[:2]) % (SQUARE // _FINEST)
    return np.pad(means, ((0, rows), (0, columns), (0, 0)), mode="symmetric")


def _changed_squares(baseline: Pixels, reduced: Pixels) -> np.ndarray:
    shifts = reduced.astype(np.float32) - baseline
    contrast = min(float(baseline[::4, ::4].std()) / FULL_CONTRAST, 1)
    changed = []
    for side, noise in NOISE.items():
        is_beyond_noise = np.abs(_in_blocks(shifts, side // _FINEST).mean((1, 3))) > noise * contrast
        changed.append(_in_blocks(is_beyond_noise, SQUARE // side).any((1, 3, 4)))
    return np.asarray(np.any(changed, axis=0))


def _in_blocks(values: np.ndarray, side: int) -> np.ndarray:
    rows, columns, channels = values.shape
    return values.reshape(rows // side, side, columns // side, side, channels)
