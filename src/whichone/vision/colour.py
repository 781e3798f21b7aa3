"""Name the colours of pixels."""

import numpy as np
from PIL import Image

from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo, Pixels
from whichone.vision.framing import cut


def glance(photo: Photo, box: Box) -> dict[str, float]:
    """The colour shares towards the middle of a box. Rough, but it needs no network."""
    offsets = np.linspace(-1, 1, 24) ** 2
    return colour_shares(cut(photo, box, (24, 24)), np.exp(-2.5 * (offsets[:, None] + offsets)))


def colour_shares(pixels: Pixels, weights: Floats) -> dict[str, float]:
    """The weighted share of the pixels that each basic colour word could describe. The words overlap, as in speech."""
    hue, saturation, value = np.moveaxis(np.asarray(Image.fromarray(pixels).convert("HSV")) / 255, -1, 0)
    vivid = (saturation > 0.25) & (value > 0.2)

    def hues(first: int, last: int) -> np.ndarray:
        return np.asarray((hue * 360 - first) % 360 <= (last - first) % 360)

    regions = {
        "black": (value < 0.2) | ((value < 0.3) & (saturation < 0.4)),
        "white": (value > 0.65) & (saturation < 0.2),
        "grey": (value > 0.25) & (value < 0.75) & (saturation < 0.2),
        "red": vivid & hues(340, 14) & (saturation > 0.5),
        "orange": vivid & hues(12, 40) & (saturation > 0.5) & (value > 0.55),
        "yellow": vivid & hues(40, 72) & (saturation > 0.35) & (value > 0.45),
        "green": vivid & hues(68, 180),
        "blue": vivid & hues(175, 255),
        "purple": vivid & hues(250, 315),
        "pink": hues(300, 5) & (value > 0.45) & (saturation > 0.15) & ((saturation < 0.55) | hues(300, 340)),
        "brown": hues(5, 45) & (saturation > 0.25) & (value > 0.12) & (value < 0.62),
        "beige": hues(18, 55) & (saturation > 0.12) & (saturation < 0.5) & (value > 0.5),
    }
    return {name: float(weights[region].sum() / weights.sum()) for name, region in regions.items()}
