"""An arrow for each move."""

from dataclasses import dataclass

import numpy as np
from PIL import ImageDraw

from whichone.core.boxes import Floats
from whichone.core.scene import Entity

MOST_DRAWN = 60
COLOUR, RIM = "#56b4e9", "#16181d"  # Okabe and Ito's sky blue, which no outcome has
_WIDTH, _HEAD = 6, 24  # pixels
_RISE = 0.25  # of its length, so that it reads as lifting and passes over what lies between


@dataclass(frozen=True)
class Arrow:
    """One thing, before and after."""

    before: Entity
    after: Entity


def draw_arrow(pen: ImageDraw.ImageDraw, start: Floats, end: Floats, scale: int = 1) -> None:
    """Its tip is on the end. Everything is drawn `scale` times as large as it is given."""
    length = float(np.linalg.norm(end - start))
    if length < 1:
        return
    curve, head = curve_between(start, end), min(_HEAD, length * 0.7)
    shaft = curve[np.linalg.norm(curve - end, axis=1) >= 0.8 * head]
    back = (shaft[-1] - end) / np.linalg.norm(shaft[-1] - end) * head
    aside = np.array([back[1], -back[0]]) / 2
    for colour, width in ((RIM, _WIDTH + 4), (COLOUR, _WIDTH)):
        pen.line((scale * shaft).ravel().tolist(), colour, scale * width, joint="curve")
    corners = np.array([end, end + back + aside, end + back - aside])
    pen.polygon((scale * corners).ravel().tolist(), COLOUR, RIM, 2 * scale)


def curve_between(start: Floats, end: Floats) -> Floats:
    """Points along an arrow, a few pixels apart."""
    across, down = way = end - start
    upwards = np.array([down, -across]) * (1 if across >= 0 else -1)
    bend = (start + end) / 2 + upwards * _RISE
    along = np.linspace(0, 1, 16 + round(float(np.linalg.norm(way)) / 3))[:, None]
    return np.asarray((1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end)
