"""What outlines show and boxes do not: whether a click is on a thing, and whether two boxes are round one."""

from collections.abc import Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.gesture import Pixel
from whichone.core.masks import covers, sampled
from whichone.core.scene import Entity
from whichone.listener.context import Context
from whichone.vision.outlining import outlined

FINGERTIP = 0.004  # of the picture's diagonal: the radius of the spot that a click covers
_CELLS = 48  # along each side of a box


def with_outlines(things: Sequence[Entity], context: Context) -> Sequence[Entity]:
    """Without a photo, only those that the scene gives."""
    likeness = context.likeness
    return outlined(things, likeness.photo, likeness.encoder.models) if likeness else things


def on_outlines(things: Sequence[Entity], click: Pixel, context: Context) -> Floats:
    """The share of the click's spot that lies on each. A thing without an outline is taken to fill its box."""
    steps = np.linspace(-1, 1, 3) * FINGERTIP * np.linalg.norm(context.frame.extent)
    columns, rows = np.meshgrid(click.x + steps, click.y + steps)
    return np.array([covers(thing.mask, columns, rows).mean() if thing.mask else 1 for thing in things])


def have_one_outline(first: Entity, second: Entity) -> bool:
    """As a box round a spoon and one round its bowl have, although the boxes are unlike."""
    if not (first.mask and second.mask):
        return False
    corners = np.reshape([first.box, second.box], (4, 2))
    both = box_math.as_box([*corners.min(0), *corners.max(0)])
    own, other = (sampled(mask, both, (_CELLS, _CELLS)) for mask in (first.mask, second.mask))
    return bool((own & other).sum() > box_math.SAME_THING_IOU * (own | other).sum())
