"""Cut and scale parts of a photo for the networks."""

import numpy as np
from PIL import Image

from whichone.core.boxes import Box
from whichone.core.scene import Photo, Pixels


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
