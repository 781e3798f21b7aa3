"""Entities from COCO JSON: an instances file, or a detector's list of results."""

import logging
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.errors import InputError
from whichone.core.masks import Mask
from whichone.core.scene import Entity, Photo, Scene
from whichone.core.source import Source
from whichone.formats import fields
from whichone.formats.cocoindex import (
    Image,
    ImpliedImages,
    ListedImages,
    assumed_categories,
    categories_from_names,
    id_of,
    listed_categories,
)
from whichone.formats.files import naming, read_json
from whichone.formats.masks import filled, mask_from, rescaled

_log = logging.getLogger("whichone")


class CocoBoxes:
    """A COCO file, indexed once for any number of photos.

    A list of results has only ids. `labels` is the instances file that they belong to, or the names of the classes.
    """

    def __init__(self, path: Path, labels: Path | Mapping[int, str] | None = None) -> None:
        self.path = path
        self._images: ListedImages | ImpliedImages
        document = read_json(path)
        with naming(path):
            coco = {"annotations": document} if isinstance(document, list) else fields.record(document, "a COCO file")
            if isinstance(document, list):
                self._annotations = _by_image(document)
                self._images, self._labels = self._index_of_results(labels)
            else:
                self._images = ListedImages(_list_in(coco, "images"))
                self._labels = listed_categories(_list_in(coco, "categories"))
                self._annotations = _by_image(_list_in(coco, "annotations"))
                if stray := _stray_image(self._annotations, self._images):
                    _log.warning("%s: no image has the id %s; annotations of such ids are skipped", path, stray)

    def photos_in(self, folder: Path) -> list[Path]:
        """Where each listed photo should be. For LVIS the folder is val2017, or the one above it."""
        return [
            folder / image.path.name
            if "file_name" not in image.stated and not (folder / image.path).is_file()
            else folder / image.path
            for image in self._listed_images()
        ]

    def photos_by_id(self, folder: Path) -> dict[str, Path]:
        return {image.id: file for image, file in zip(self._listed_images(), self.photos_in(folder), strict=True)}

    def absent(self, file: Path) -> set[str]:
        """The labels of which the photo holds none. LVIS says which were looked for; COCO looked for all."""
        image = self._images.find(file)
        sought = fields.listed(image.stated.get("neg_category_ids", [*self._labels]), "neg_category_ids")
        present = {id_of(item.get("category_id")) for _, item in self._annotations.get(image.id, [])}
        return {self._labels[one] for one in map(id_of, sought) if one in self._labels and one not in present}

    def crowds(self, file: Path) -> set[str]:
        """The labels of which the photo holds more than are boxed one by one."""
        image = self._images.find(file)
        crowded = [item.get("category_id") for _, item in self._annotations.get(image.id, []) if _is_crowd(item)]
        partly_boxed = fields.listed(image.stated.get("not_exhaustive_category_ids", []), "not_exhaustive_category_ids")
        return {self._labels.get(id_of(category), "") for category in crowded + partly_boxed}

    def scene(self, photo: Photo, file: Path) -> Scene:
        vocabulary = {name: int(number) for number, name in self._labels.items() if re.fullmatch(r"\d{1,9}", number)}
        annotations = self._annotations.get(self._images.find(file).id, [])
        numbered = frozenset(str(number) for number, item in annotations if item.get("id") is None)
        return Scene(self.entities(photo, file), photo, source=Source(vocabulary=vocabulary, temporary_ids=numbered))

    def entities(self, photo: Photo, file: Path) -> tuple[Entity, ...]:
        """The annotations of the photo in this file. Crowd regions are left out: they are not single things."""
        with naming(self.path):
            image = self._images.find(file)
            scale = _scale(image, photo)
            annotations = self._annotations.get(image.id, [])
            fields.check_count(len(annotations))
            single = (self._entity(item, number, photo, scale) for number, item in annotations if not _is_crowd(item))
            return fields.distinct(filter(None, single))

    def _listed_images(self) -> list[Image]:
        return [*self._images.by_id.values()] if isinstance(self._images, ListedImages) else []

    def _index_of_results(
        self, labels: Path | Mapping[int, str] | None
    ) -> tuple[ListedImages | ImpliedImages, dict[str, str]]:
        results = [item for listed in self._annotations.values() for _, item in listed]
        used = dict.fromkeys(id_of(item["category_id"]) for item in results if item.get("category_id") is not None)
        implied = ImpliedImages(self.path, {image: listed[0][1] for image, listed in self._annotations.items()})
        if isinstance(labels, Path):
            images, categories = _read_index(labels)
            if stray := next((number for number in used if number not in categories), None):
                raise InputError(f"{labels} has no category with the id {stray}")
            if images.by_id and (stray := _stray_image(self._annotations, images)):
                raise InputError(f"{labels} has no image with the id {stray}; these results are of other photos")
            return images if images.by_id else implied, categories
        if labels is not None:
            return implied, categories_from_names(used, labels)
        if all(item.get("category_name") for item in results):  # as SAHI writes them
            named = [{"id": item.get("category_id"), "name": item["category_name"]} for item in results]
            return implied, listed_categories(named)
        return implied, assumed_categories(used, self.path)

    def _entity(self, item: Any, number: int, photo: Photo, scale: float) -> Entity | None:
        """None for a box of no area."""
        with naming(place := f"annotation {item.get('id', number)}"):
            annotation = fields.record(item, "an annotation")
            x, y, width, height = (
                side * scale for side in fields.four_numbers(fields.required(annotation, "bbox"), "bbox")
            )
            left, top, right, bottom = (round(corner, 2) for corner in (x, y, x + width, y + height))
            if right <= left or bottom <= top:
                _log.warning("%s: %s: the box has no area, and is skipped", self.path, place)
                return None
            if (category := id_of(fields.required(annotation, "category_id"))) not in self._labels:
                raise InputError(f"there is no category with the id {category}")
            return Entity(
                id=fields.name(annotation.get("id", number), "id"),
                label=self._labels[category],
                xyxy=fields.box_within((left, top, right, bottom), photo.size),
                score=fields.probability(annotation.get("score", 1), "score"),
                mask=_mask(annotation.get("segmentation"), photo, scale),
            )


def _mask(segmentation: Any, photo: Photo, scale: float) -> Mask | None:
    """Tools that only draw boxes write all kinds of empty values here."""
    if isinstance(segmentation, Mapping) and segmentation.get("counts"):
        mask = mask_from(segmentation, photo.size if scale == 1 else None)
        if mask is not None and not np.allclose(np.multiply(mask["size"], scale), photo.size[::-1], rtol=0.02):
            raise InputError("the mask is not of the size at which the photo was annotated")
        return rescaled(mask, photo.size)
    if not isinstance(segmentation, list) or not segmentation:
        return None
    polygons = segmentation if isinstance(segmentation[0], list) else [segmentation]
    with naming('"segmentation"'):
        numbers = [[fields.number(one, "a corner") for one in fields.listed(corners, "it")] for corners in polygons]
    return filled([scale * np.reshape(one, (-1, 2)) for one in numbers if len(one) % 2 == 0], photo.size)


def _read_index(instances: Path) -> tuple[ListedImages, dict[str, str]]:
    """It may lack images, if the results' ids are file names."""
    document = read_json(instances)
    with naming(instances):
        coco = fields.record(document, "an instances file")
        images = ListedImages(fields.listed(coco.get("images", []), "images"))
        return images, listed_categories(_list_in(coco, "categories"))


def _list_in(coco: Mapping[str, Any], key: str) -> list[Any]:
    return fields.listed(fields.required(coco, key), key)


def _by_image(annotations: list[Any]) -> dict[str, list[tuple[int, Any]]]:
    """Each with its number in the file."""
    by_image = defaultdict(list)
    for number, item in enumerate(annotations, 1):
        if not isinstance(item, dict) or "image_id" not in item:
            raise InputError(f'annotation {number} has no "image_id"')
        by_image[id_of(item["image_id"])].append((number, item))
    return by_image


def _stray_image(annotations: Mapping[str, object], images: ListedImages) -> str | None:
    return next((image for image in annotations if image not in images.by_id), None)


def _is_crowd(annotation: dict[str, Any]) -> bool:
    return annotation.get("iscrowd") in (1, "1")


def _scale(image: Image, photo: Photo) -> float:
    """From the size at which the photo was annotated to the size that it has."""
    if not (image.stated.get("width") and image.stated.get("height")):
        return 1
    width, height = fields.number(image.stated["width"], "width"), fields.number(image.stated["height"], "height")
    if abs(width * photo.size[1] - height * photo.size[0]) >= 0.02 * width * photo.size[1]:
        raise InputError(
            f"{image.path} was annotated at {width:g} x {height:g}, but the photo is "
            f"{photo.size[0]} x {photo.size[1]} when upright"
        )
    return photo.size[0] / width
