"""Plug in a detector of your own. This one finds bright blocks on a dark belt."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

import whichone


def blocks(rgb: np.ndarray) -> Iterator[dict[str, object]]:
    """The array is RGB, with the shape (height, width, 3)."""
    for rows, columns in ndimage.find_objects(ndimage.label(rgb.max(2) > 128)[0]):
        colour = ("red", "green", "blue")[rgb[rows, columns].mean((0, 1)).argmax()]
        box = [columns.start, rows.start, columns.stop, rows.stop]
        yield {"label": "block", "xyxy": box, "attributes": {"colour": colour}}


belt = np.zeros((120, 320, 3), dtype=np.uint8)
belt[40:80, 20:60, 0] = belt[40:80, 140:180, 2] = belt[40:80, 260:300, 0] = 255

agent = whichone.Agent(detector=blocks)
scene = agent.look(belt)
for phrase in ("the blue block", "the red block", "the green block"):
    print(agent.point(scene, phrase).reply)
