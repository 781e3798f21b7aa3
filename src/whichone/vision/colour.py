"""Name the colours of pixels."""

import numpy as np
from PIL import Image

from whichone.core.boxes import Box, Floats
from whichone.core.colours import REGIONS, has_colour
from whichone.core.masks import Mask, sampled
from whichone.core.scene import Photo, Pixels
from whichone.vision.crops import cut


def glance(photo: Photo, box: Box) -> dict[str, float]:
    """The colour shares towards the middle of a box. Rough, but it needs no network."""
    offsets = np.linspace(-1, 1, 24) ** 2
    weights = np.exp(-2.5 * (offsets[:, None] + offsets))
    return colour_shares(cut(photo, box, (24, 24)), weights)


def colours_within(photo: Photo, box: Box, mask: Mask) -> dict[str, float]:
    return colour_shares(cut(photo, box, (48, 48)), sampled(mask, box, (48, 48)) + 1e-9)


def colour_shares(pixels: Pixels, weights: Floats) -> dict[str, float]:
    """The weighted share of the pixels that each basic colour word could describe. The words overlap, as in speech."""
    channels = np.moveaxis(np.asarray(Image.fromarray(pixels).convert("HSV")) / 255, -1, 0)
    return {name: float(weights[has_colour(name, *channels)].sum() / weights.sum()) for name in REGIONS}
