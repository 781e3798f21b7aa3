"""Masks as users have them: run lengths, polygons or arrays. One that covers nothing is None."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.masks import Mask, extent_of, mask_of, mask_of_runs, runs_in, sampled
from whichone.formats import fields

Size = tuple[int, int]  # width and height

_FINEST_CANVAS = 512  # a small polygon is drawn enlarged, since Pillow fills every pixel that its edge touches


def mask_from(stated: Any, size: Size | None) -> Mask | None:
    """`size` is that of the photo, if there is one."""
    if isinstance(stated, np.ndarray) and stated.ndim == 2:
        _check_size((stated.shape[1], stated.shape[0]), size)
        return mask_of(stated >= 0.5, (0, 0), (stated.shape[1], stated.shape[0]))
    if not isinstance(stated, Mapping) or not {"size", "counts"} <= stated.keys():
        raise InputError('a mask must be {"size": [height, width], "counts": ...}, as COCO has it, or a 2-D array')
    sides = [fields.whole(side, "size") for side in fields.listed(fields.plain(stated["size"]), "size")]
    if len(sides) != 2 or min(sides) < 1 or sides[0] * sides[1] > limits.PIXELS:
        raise InputError(f"a mask's \"size\" must be the photo's height and width, not {fields.shown(sides)}")
    height, width = sides
    _check_size((width, height), size)
    runs = _runs(stated["counts"])
    if min(runs, default=0) < 0 or sum(runs) != width * height:
        raise InputError(f'the mask\'s "counts" do not add up to {width} x {height} pixels')
    return mask_of_runs(runs, (width, height)) if any(runs[1::2]) else None


def filled(polygons: Sequence[np.ndarray], size: Size) -> Mask | None:
    """Each polygon has a row of x and y for each corner."""
    polygons = [corners for corners in polygons if len(corners) >= 3]
    if not polygons:
        return None
    everything = np.vstack(polygons)
    low = np.floor(everything.min(0)).clip(0, size).astype(int)
    sides = np.ceil(everything.max(0)).clip(0, size).astype(int) - low
    if not sides.all():
        return None
    finer = int(np.clip(_FINEST_CANVAS // sides.max(), 1, 8))
    canvas = Image.new("L", tuple((sides * finer).tolist()))
    for corners in polygons:
        ImageDraw.Draw(canvas).polygon(((corners - low) * finer).clip(-1e6, 1e6).ravel().tolist(), fill=255)
    return mask_of(np.asarray(canvas.reduce(finer)) > 127, (low[0], low[1]), size)


def rescaled(mask: Mask | None, size: Size) -> Mask | None:
    """For a copy of its photo that has this size."""
    if mask is None or tuple(mask["size"]) == size[::-1]:
        return mask
    scale = np.tile(np.divide(size, mask["size"][::-1]), 2)
    left, top, right, bottom = corners = np.round(extent_of(mask) * scale).astype(int)
    inside = sampled(mask, tuple(corners / scale), (right - left, bottom - top))
    return mask_of(inside, (left, top), size)


def _runs(counts: Any) -> list[int]:
    if not isinstance(counts, str | bytes):
        return [fields.whole(run, "counts") for run in fields.listed(fields.plain(counts), "counts")]
    try:
        return runs_in(counts if isinstance(counts, str) else counts.decode())
    except ValueError as error:
        raise InputError("the mask's \"counts\" are not in COCO's compressed form") from error


def _check_size(own: Size, photo: Size | None) -> None:
    if photo is not None and own != tuple(photo):
        raise InputError(f"the mask is {own[0]} x {own[1]} pixels, but the photo is {photo[0]} x {photo[1]}")
