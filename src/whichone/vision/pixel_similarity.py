"""How alike two small pictures of one size are, pixel by pixel."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.scene import Pixels

GRAIN = 3  # of 255: fainter patterns count as plain
GLOOM = 16  # is added before taking ratios, since the colours of dark pixels are mostly noise


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Two plain pictures have the same pattern."""
    own, theirs = first - first.mean((0, 1)), second - second.mean((0, 1))
    spreads = ((own**2).mean() + GRAIN**2) * ((theirs**2).mean() + GRAIN**2)
    return float(((own * theirs).mean() + GRAIN**2) / np.sqrt(spreads))


def edge_correlation(first: Pixels, second: Pixels) -> float:
    """Of the steps between neighbouring pixels. It does not count the fall of light across a picture as a pattern."""
    steps = ([np.diff(pixels.astype(float), axis=axis) for pixels in (first, second)] for axis in (0, 1))
    return float(np.mean([correlation(*both) for both in steps]))


def colour_gaps(first: Pixels, second: Pixels) -> tuple[float, float]:
    """How far their tints lie apart, and their lightnesses, wherever in the pictures those are. Both are log ratios."""
    red, blue, light = np.abs(_sorted_colours(first) - _sorted_colours(second)).mean(1)
    return float(red + blue), float(light)


def _sorted_colours(pixels: Pixels) -> Floats:
    red, green, blue = np.log(pixels.reshape(-1, 3).T.astype(float) + GLOOM)
    return np.sort([red - green, blue - green, (red + green + blue) / 3])
