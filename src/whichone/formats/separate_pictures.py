"""Separate pictures as one scene."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Photo, Scene
from whichone.formats.photos import read_photo

CELL, GAP = 320, 16


def read_sheet(paths: Sequence[str]) -> Scene:
    if not 0 < len(paths) <= limits.OBJECTS:
        raise InputError(f"{len(paths):,} pictures of objects; the limit is 1 to {limits.OBJECTS:,}")
    if twice := next((path for path in paths if paths.count(path) > 1), None):
        raise InputError(f"{twice}: this picture is given twice, and its path is its id")
    return sheet({path: fitted(read_photo(Path(path))) for path in paths})


def fitted(photo: Photo) -> Image.Image:
    picture = Image.fromarray(photo.pixels)
    scale = CELL / max(picture.size)
    return ImageOps.fit(picture, (max(1, round(picture.width * scale)), max(1, round(picture.height * scale))))


def sheet(pictures: Mapping[str, Image.Image]) -> Scene:
    """The pictures in one row, so that "left" is the first. Each is an entity without a label."""
    canvas = Image.new("RGB", (len(pictures) * (CELL + GAP) + GAP, CELL + 2 * GAP), "white")
    entities = []
    for number, (name, picture) in enumerate(pictures.items()):
        left, top = GAP + number * (CELL + GAP) + (CELL - picture.width) // 2, GAP + (CELL - picture.height) // 2
        canvas.paste(picture, (left, top))
        entities.append(Entity(name, UNNAMED, (left, top, left + picture.width, top + picture.height)))
    return Scene(tuple(entities), Photo(np.asarray(canvas), canvas.size))
