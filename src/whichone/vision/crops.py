"""Cut and scale parts of a photo for the networks."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Photo, Pixels

WIDEST = 3  # a photo more elongated than this is looked at in overlapping windows
MOST_WINDOWS = 16


@dataclass(frozen=True)
class Window:
    number: int
    among: Floats  # the boxes of all of the windows

    @property
    def box(self) -> Box:
        return as_box(self.among[self.number])

    def placed(self, shares: Floats) -> tuple[Floats, np.ndarray]:
        """Boxes in the photo, from shares of the window; and which are nearer to its middle than to another's."""
        own = self.among[self.number]
        boxes = shares * np.tile(box_math.sides(own), 2) + np.tile(own[:2], 2)
        distances = np.linalg.norm(box_math.centres(boxes)[:, None] - box_math.centres(self.among), axis=-1)
        return boxes, (distances.argmin(1) == self.number) & (box_math.sides(boxes).min(1) >= 1)


def windows(photo: Photo, within: Box | None = None) -> list[Window]:
    """Of the whole photo, or of a part of it."""
    left, top, right, bottom = within or whole(photo)
    short, long = sorted((right - left, bottom - top))
    count = 1 if long <= WIDEST * short else min(int(np.ceil(long / short)) - 1, MOST_WINDOWS)
    step = long / (count + 1)
    spans = [(number * step, (number + 2) * step) for number in range(count)]
    boxes = box_math.stack((a, 0, b, short) if right - left == long else (0, a, short, b) for a, b in spans)
    return [Window(number, np.add(boxes, [left, top] * 2)) for number in range(count)]


def window_round(box: Box, sides: Floats | float, photo: Photo) -> Box:
    """A window of these sides about the box's centre, moved and cut so that it lies within the photo."""
    half = np.minimum(sides, photo.size) / 2
    centre = box_math.centres(np.array(box)).clip(half, photo.size - half)
    return as_box(np.r_[centre - half, centre + half].round())


def whole(photo: Photo) -> Box:
    return 0, 0, *photo.size


def cut(photo: Photo, box: Box, size: tuple[int, int]) -> Pixels:
    """The part of the photo inside the box, scaled to (width, height)."""
    held = np.array(photo.pixels.shape[1::-1])
    corners = np.reshape(box, (2, 2)) * held / photo.size
    left, top = np.minimum(corners[0], held - 1).astype(int)
    right, bottom = np.maximum(np.ceil(corners[1]).astype(int), (left + 1, top + 1))
    return np.asarray(Image.fromarray(photo.pixels[top:bottom, left:right]).resize(size, Image.Resampling.BILINEAR))


def size_of_area(box: Box, cells: int, cell: int) -> tuple[int, int]:
    """A (width, height) of about this many square cells, in about the box's shape."""
    aspect = (box[2] - box[0]) / (box[3] - box[1])
    columns = int(np.clip(round((cells * aspect) ** 0.5), 4, cells // 4))
    return columns * cell, round(cells / columns) * cell


def is_blank(photo: Photo) -> bool:
    """Whether there is nothing to see: the networks would still find something."""
    return min(photo.size) < 8 or bool(np.ptp(cut(photo, whole(photo), (64, 64)), axis=(0, 1)).max() < 8)
