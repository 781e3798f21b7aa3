"""Name the colours of pixels."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from whichone.core.boxes import Box, Floats
from whichone.core.colours import REGIONS, has_colour
from whichone.core.masks import Mask, sampled
from whichone.core.scene import Photo, Pixels
from whichone.vision.framing import cut


def glance(photo: Photo, box: Box, covered: Sequence[Box] = ()) -> dict[str, float]:
    """The colour shares towards the middle of a box, but for what is covered. Rough, but it needs no network."""
    offsets = np.linspace(-1, 1, 24) ** 2
    weights = np.exp(-2.5 * (offsets[:, None] + offsets))
    xs, ys = np.linspace(box[0], box[2], 24), np.linspace(box[1], box[3], 24)
    for left, top, right, bottom in covered:
        weights[np.ix_((top <= ys) & (ys <= bottom), (left <= xs) & (xs <= right))] = 1e-9
    return colour_shares(cut(photo, box, (24, 24)), weights)


def colours_within(photo: Photo, box: Box, mask: Mask) -> dict[str, float]:
    return colour_shares(cut(photo, box, (48, 48)), sampled(mask, box, (48, 48)) + 1e-9)


def colour_shares(pixels: Pixels, weights: Floats) -> dict[str, float]:
    """The weighted share of the pixels that each basic colour word could describe. The words overlap, as in speech."""
    channels = np.moveaxis(np.asarray(Image.fromarray(pixels).convert("HSV")) / 255, -1, 0)
    return {name: float(weights[has_colour(name, *channels)].sum() / weights.sum()) for name in REGIONS}
