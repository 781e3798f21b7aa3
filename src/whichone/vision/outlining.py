"""Outline the things in boxes, with SAM."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.masks import Mask, carried, mask_of
from whichone.core.scene import Entity, Photo
from whichone.vision.crops import cut, whole
from whichone.vision.locating import located
from whichone.vision.models import Models

SIDE = 512
SLACK = 0.05  # of a box's side, by which its thing may stick out


def outlined(entities: Sequence[Entity], photo: Photo, models: Models) -> tuple[Entity, ...]:
    """Each with a mask, and with the position that follows from it. A user's own mask is kept."""
    bare = [entity.seen_box for entity in entities if entity.mask is None]
    if not bare:
        return tuple(entities)
    masks = dict(zip(bare, _masks(bare, photo, models), strict=True))
    return tuple(one if one.mask else _with_mask(one, masks[one.seen_box], photo) for one in entities)


def _with_mask(entity: Entity, mask: Mask | None, photo: Photo) -> Entity:
    if entity.seen_xyxy:  # the depth shows where it was
        return replace(entity, mask=mask and carried(mask, entity.seen_xyxy, entity.box))
    return located(replace(entity, mask=mask), photo)


def _masks(boxes: Sequence[Box], photo: Photo, models: Models) -> list[Mask | None]:
    if "surfaces" not in photo.memo:
        photo.memo["surfaces"] = models.surfaces(cut(photo, whole(photo), (SIDE, SIDE)))
    for box in boxes:
        if ("mask", box) not in photo.memo:
            odds = models.outline(photo.memo["surfaces"], np.divide(box, photo.size * 2))
            photo.memo["mask", box] = _mask_within(box, odds, photo)
    return [photo.memo["mask", box] for box in boxes]


def _mask_within(box: Box, odds: Floats, photo: Photo) -> Mask | None:
    """Where SAM sees nothing in a speck of a box, its likelier half is taken."""
    corners, slack = np.reshape(box, (2, 2)), SLACK * box_math.sides(np.array(box))
    low = np.floor(corners[0] - slack).clip(0, np.subtract(photo.size, 1)).astype(int)
    high = np.ceil(corners[1] + slack).clip(low + 1, photo.size).astype(int)
    part = np.array([low, high]) / photo.size * odds.shape[::-1]
    finer = np.asarray(Image.fromarray(odds).resize(tuple(high - low), Image.Resampling.BICUBIC, tuple(part.ravel())))
    inside = finer > 0 if (finer > 0).mean() > 0.02 else finer >= np.median(finer)
    return mask_of(inside, (low[0], low[1]), photo.size)
