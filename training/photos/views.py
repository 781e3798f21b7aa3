"""Pairs of photos, with what has become of some things from the first to the second.

The real pairs are model-labelled, in cases/views.jsonl. Nothing in NYU's rooms moves between two photos, so the other
kinds of pair are made from them: two different rooms, and photos in which things are painted out or replaced.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageEnhance

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Photo
from whichone.formats.photos import photo_of_array, read_photo

RUN = 100  # of NYU's photo numbers. Every fourth run is set aside
SAME_ROOM = 12  # photos whose numbers lie further apart show different rooms
EDITS = 3  # in one photo
LARGEST_EDIT = 0.15  # of the photo
TOUCHED = 0.2  # the share of a thing that an edit may cover before its fate is unclear
NOISE = 3  # of 255


@dataclass(frozen=True)
class Fate:
    noun: str
    before: Box
    after: Box | None  # None if the second photo does not show it


@dataclass(frozen=True)
class Pair:
    name: str  # of the first photo, within the folder of data sets
    before: Photo
    after: Photo
    fates: tuple[Fate, ...]

    @property
    def number(self) -> int:
        return int(self.name.removesuffix(".jpg")[-4:])

    @property
    def part(self) -> str:
        """Only "development" may be fitted to, or looked at for making choices."""
        if self.name.startswith("flat/"):
            return "flat"
        return "set aside" if self.number // RUN % 4 == 1 else "development"


def real_pairs(data: Path, cases: Path) -> list[Pair]:
    """Each labelled pair, and after it the same pair the other way round."""
    things, photo, pairs = _things(data), cache(lambda name: read_photo(data / name)), []
    for case in map(json.loads, cases.read_text("utf-8").splitlines()):
        for side, other in ((0, 1), (1, 0)):
            first, second = case["photos"][side], case["photos"][other]
            fates = [Fate(*things[first, both[side]], things[second, both[other]][1]) for both in case["same"]]
            fates += (Fate(*things[first, one], None) for one in case["only"][side])
            pairs.append(Pair(first, photo(first), photo(second), tuple(fates)))
    return pairs


def with_another_room(pair: Pair, pairs: Sequence[Pair]) -> Pair:
    """The second photo is of the room that has the most things of the same kinds."""
    nouns = {fate.noun for fate in pair.fates}
    other = max(_elsewhere(pair, pairs), key=lambda one: len(nouns.intersection(fate.noun for fate in one.fates)))
    theirs = {fate.noun for fate in other.fates}
    fates = tuple(replace(fate, after=None) for fate in pair.fates if fate.noun in theirs)
    return replace(pair, after=other.before, fates=fates)


def from_one_place(pair: Pair) -> Pair:
    """The second photo is the first again."""
    return replace(pair, after=pair.before, fates=tuple(replace(fate, after=fate.before) for fate in pair.fates))


def edited(pair: Pair, pairs: Sequence[Pair], random: Random) -> Pair:
    """With a few things of the second photo painted out, or replaced by others of their kinds."""
    image, fates = Image.fromarray(pair.after.pixels), list(pair.fates)
    largest = LARGEST_EDIT * image.width * image.height
    small = [fate for fate in fates if fate.after and box_math.areas(np.array(fate.after)) < largest]
    for fate in random.sample(small, min(EDITS, len(small))):
        if fate.after and fate in fates:
            _paint_out(image, fate.after, _donor(fate.noun, pair, pairs, random))
            fates = [other for other in fates if not _covers(fate.after, other.after)] + [replace(fate, after=None)]
    return replace(pair, after=photo_of_array(np.asarray(image)), fates=tuple(fates))


def retaken(pair: Pair, random: Random, is_shaken: bool) -> Pair:
    """The second photo in other light and with other noise; if shaken, also shifted and zoomed a little."""
    image = Image.fromarray(pair.after.pixels)
    margins = np.array([random.uniform(0, 0.1 * is_shaken) for _ in range(4)]) * np.tile(image.size, 2)
    window = (margins * (1, 1, -1, -1) + (0, 0, *image.size)).round()
    zoom = image.width / box_math.sides(window)[0]
    image = image.crop(tuple(window)).resize((image.width, round(box_math.sides(window)[1] * zoom)))
    for kind in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        image = kind(image).enhance(random.uniform(0.8, 1.25))
    noise = np.random.default_rng(random.getrandbits(32)).normal(0, NOISE, (image.height, image.width, 3))
    photo = photo_of_array((np.asarray(image) + noise).clip(0, 255).astype(np.uint8))
    return replace(pair, after=photo, fates=tuple(_reframed(pair.fates, window[:2], zoom, photo)))


def _reframed(fates: Sequence[Fate], corner: Floats, zoom: float, photo: Photo) -> Iterator[Fate]:
    """Without the things that the new frame cuts off."""
    for fate in fates:
        if fate.after is None:
            yield fate
            continue
        moved = (np.array(fate.after) - np.tile(corner, 2)) * zoom
        seen = moved.clip(0, np.tile(photo.size, 2))
        if box_math.areas(seen) >= (1 - TOUCHED) * box_math.areas(moved):
            yield replace(fate, after=as_box(seen))


def _things(data: Path) -> Mapping[tuple[str, int | str], tuple[str, Box]]:
    """Each noun and box, by its photo and then by NYU's annotation id or the flat's phrase."""
    nyu = json.loads((data / "nyu" / "instances.json").read_text("utf-8"))
    nouns = {category["id"]: category["name"] for category in nyu["categories"]}
    photos = {image["id"]: f"nyu/{image['file_name']}" for image in nyu["images"]}
    things: dict[tuple[str, int | str], tuple[str, Box]] = {}
    for one in nyu["annotations"]:
        x, y, width, height = one["bbox"]
        things[photos[one["image_id"]], one["id"]] = nouns[one["category_id"]], (x, y, x + width, y + height)
    for case in map(json.loads, (data / "flat" / "nouns.jsonl").read_text("utf-8").splitlines()):
        if "xyxy" in case:
            things[f"flat/{case['image']}", case["phrase"]] = case["phrase"].removeprefix("the "), as_box(case["xyxy"])
    return things


def _elsewhere(pair: Pair, pairs: Sequence[Pair]) -> list[Pair]:
    return [other for other in pairs if abs(other.number - pair.number) > SAME_ROOM]


def _donor(noun: str, pair: Pair, pairs: Sequence[Pair], random: Random) -> Image.Image | None:
    """Half of the time, a thing of the kind from another room."""
    alike = [(other, fate) for other in _elsewhere(pair, pairs) for fate in other.fates if fate.noun == noun]
    if not alike or random.random() < 0.5:
        return None
    other, fate = random.choice(alike)
    return Image.fromarray(other.before.pixels).crop(fate.before)


def _paint_out(image: Image.Image, box: Box, donor: Image.Image | None) -> None:
    """Without a donor, it is covered with a blend of what lies beyond its four corners."""
    left, top, right, bottom = map(round, box)
    xs, ys = np.clip([left - 2, right + 2], 8, image.width - 9), np.clip([top - 2, bottom + 2], 8, image.height - 9)
    cover = donor or Image.fromarray(np.asarray(image)[np.ix_(ys, xs)])
    image.paste(cover.resize((right - left, bottom - top), Image.Resampling.BILINEAR), (left, top))


def _covers(edit: Box, box: Box | None) -> bool:
    if box is None:
        return False
    own = box_math.stack([box])
    return bool(box_math.shared_areas(box_math.stack([edit]), own) > TOUCHED * box_math.areas(own))
