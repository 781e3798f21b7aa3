"""Draw a mask: lit, edged, and with a dot where to grip it."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from whichone.core.boxes import Floats
from whichone.core.masks import Mask, extent_of, grip_of, sampled

_EDGE, _DOT = 3, 9  # pixels to either side


def draw_outline(stage: Image.Image, lit: Image.Image, mask: Mask, origin: Floats, scale: float, colour: str) -> None:
    """`origin` is the scene's pixel at the stage's top left, and `scale` the stage's pixels to one of the scene's."""
    corners = (np.reshape(extent_of(mask), (2, 2)) - origin) * scale + [[-2 * _EDGE], [2 * _EDGE]]
    corners = corners.clip(0, stage.size).round().astype(int)
    area, (width, height) = tuple(corners.ravel().tolist()), corners[1] - corners[0]
    if not (width and height):
        return
    inside = Image.fromarray(sampled(mask, tuple((corners / scale + origin).ravel()), (width, height))).convert("L")
    stage.paste(lit.crop(area), area, inside)
    edge = ImageChops.subtract(inside.filter(ImageFilter.MaxFilter(2 * _EDGE + 1)), inside)
    stage.paste(colour, area, edge.filter(ImageFilter.GaussianBlur(0.8)))
    grip = (np.add(grip_of(mask), 0.5) - origin) * scale
    ImageDraw.Draw(stage).circle(tuple(grip), _DOT, fill=colour, outline="white", width=3)
