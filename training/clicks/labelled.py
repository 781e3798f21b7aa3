"""Photos with labelled things in COCO's layout, and where somebody who means one of those things might click."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from training.parts import is_set_aside
from whichone.core import boxes as box_math
from whichone.core.gesture import Pixel
from whichone.core.masks import Mask, grip_of, mask_of, sampled
from whichone.core.scene import Entity
from whichone.formats.masks import filled
from whichone.language import ENGLISH

FOLDERS = "scenes/coco-val", "nyu"
NARROWEST = 12  # pixels: nobody aims at less
FEWEST_THINGS = 3  # in a photo


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    size: tuple[int, int]
    things: list[Entity]  # each with a mask of where it can be clicked

    def dice(self) -> np.random.Generator:
        """The same for this photo, whichever others are used."""
        return np.random.default_rng(zlib.crc32(self.path.name.encode()))

    def some_things(self, count: int) -> list[Entity]:
        return [self.things[row] for row in self.dice().permutation(len(self.things))[:count]]


def photos_in(folder: Path, count: int, set_aside: bool) -> list[LabelledPhoto]:
    """Evenly spaced, since neighbours may show one room."""
    instances = json.loads((folder / "instances.json").read_text(encoding="utf-8"))
    nouns = {category["id"]: ENGLISH.nouns.name_of(category["name"]) for category in instances["categories"]}
    annotations = defaultdict(list)
    for annotation in instances["annotations"]:
        if not annotation["iscrowd"]:
            annotations[annotation["image_id"]].append(annotation)
    images = [
        image
        for image in sorted(instances["images"], key=lambda image: image["file_name"])
        if is_set_aside(Path(image["file_name"])) == set_aside and len(annotations[image["id"]]) >= FEWEST_THINGS
    ]
    photos = []
    for row in dict.fromkeys(np.linspace(0, len(images) - 1, count).astype(int)):
        image = images[row]
        size = image["width"], image["height"]
        things = list(_things(annotations[image["id"]], nouns, size))
        photos.append(LabelledPhoto(next(folder.rglob(image["file_name"])), size, things))
    return photos


def in_the_middle(thing: Entity) -> Pixel:
    assert thing.mask
    return Pixel(*grip_of(thing.mask))


def anywhere_on(thing: Entity, dice: np.random.Generator) -> Pixel:
    assert thing.mask
    left, top, right, bottom = thing.box
    cells = np.argwhere(sampled(thing.mask, thing.box, (round(right - left), round(bottom - top))))
    down, across = dice.choice(cells)
    return Pixel(left + float(across), top + float(down))


def _things(annotations: list[Any], nouns: dict[int, str], size: tuple[int, int]) -> Iterator[Entity]:
    boxes = box_math.stack(annotation["bbox"] for annotation in annotations)
    boxes[:, 2:] += boxes[:, :2]
    for annotation, box in zip(annotations, boxes, strict=True):
        if box_math.sides(box).min() < NARROWEST or annotation.get("name_from") == "prior":  # the name is a guess
            continue
        polygons = [np.reshape(corners, (-1, 2)) for corners in annotation.get("segmentation", ())]
        outline = filled(polygons, size) if polygons else _oval_in(box, size)
        in_front = boxes[box_math.areas(boxes) < box_math.areas(box)]
        if mask := outline and _without(in_front, outline, box, size):
            yield Entity(str(annotation["id"]), nouns[annotation["category_id"]], box_math.as_box(box), mask=mask)


def _oval_in(box: np.ndarray, size: tuple[int, int]) -> Mask | None:
    """Where there is only a box, its middle is the best guess at the thing."""
    turns = np.linspace(0, 2 * np.pi, 24)
    return filled([box_math.centres(box) + 0.35 * box_math.sides(box) * np.c_[np.cos(turns), np.sin(turns)]], size)


def _without(boxes: np.ndarray, mask: Mask, own: np.ndarray, size: tuple[int, int]) -> Mask | None:
    """Nobody clicks on a plate to mean the table, although its label covers that too. None if little is left."""
    corner, far_corner = own.round().astype(int).reshape(2, 2)
    inside = sampled(mask, (*corner, *far_corner), tuple(far_corner - corner))
    whole = inside.sum()
    for left, top, right, bottom in (boxes.round().astype(int) - np.tile(corner, 2)).clip(min=0):
        inside[top:bottom, left:right] = False
    return mask_of(inside, tuple(corner), size) if inside.sum() > whole / 4 else None
