"""A photo as it would look now that some of its things have been moved."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from whichone.core import masks
from whichone.core.boxes import Box
from whichone.core.scene import Entity, Photo

_GREY = 128


def with_moves(photo: Photo, entities: Sequence[Entity], size: tuple[int, int]) -> Image.Image:
    """At that size. Nobody has seen what was behind a moved thing, so its old place is a blank."""
    seen = Image.fromarray(photo.pixels).resize(size, Image.Resampling.LANCZOS)
    moved = sorted((entity for entity in entities if entity.seen_xyxy), key=lambda entity: entity.box[3])
    picture, scale = seen.copy(), size[0] / photo.size[0]
    for entity in moved:
        old = _scaled(entity.seen_box, scale)
        picture.paste((_GREY,) * 3, old, _stencil(entity, old))
    for entity in moved:
        new = _scaled(entity.box, scale)
        picture.paste(seen.crop(_scaled(entity.seen_box, scale)).resize(_sides(new)), new, _stencil(entity, new))
    return picture


def _scaled(box: Box, scale: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(corner * scale) for corner in box)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _sides(box: tuple[int, int, int, int]) -> tuple[int, int]:
    return box[2] - box[0], box[3] - box[1]


def _stencil(entity: Entity, box: tuple[int, int, int, int]) -> Image.Image | None:
    if entity.mask is None:
        return None
    return Image.fromarray(masks.sampled(entity.mask, entity.box, _sides(box)).astype(np.uint8) * 255)
