"""Entities from COCO JSON: an instances file, or a detector's list of results."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from whichone.core.classes import COCO_NAMES
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Photo, Scene
from whichone.core.source import Source
from whichone.formats import fields
from whichone.formats.cocoindex import (
    NAME_INSTANCES,
    Image,
    ImpliedImages,
    ListedImages,
    categories_from_names,
    cocos_categories,
    id_of,
    listed_categories,
    without_glosses,
)
from whichone.formats.cocoshapes import is_from_cvat, shape_of
from whichone.formats.files import naming, read_json

_FEWEST_BESIDE_A_CROWD = 10  # COCO boxes a dozen things of a kind before it marks the rest as a crowd
_SUPERVISIONS_SUPERCATEGORY = "common-objects"  # which it gives to every category that it exports

_log = logging.getLogger("whichone")


class CocoBoxes:
    """A COCO file, indexed once for any number of photos.

    A list of results has only ids. `labels` is the instances file that they belong to, or the names of the classes.
    """

    def __init__(self, path: Path, labels: Path | Mapping[int, str] | None = None) -> None:
        self.path = path
        self._images: ListedImages | ImpliedImages
        self._has_warned_of_crowds = False
        document = read_json(path)
        with naming(path):
            coco = {"annotations": document} if isinstance(document, list) else fields.record(document, "a COCO file")
            if isinstance(document, list):
                self._annotations = _by_image(document)
                self._images, names = self._index_of_results(labels)
            else:
                self._images = ListedImages(_list_in(coco, "images"))
                names = listed_categories(_list_in(coco, "categories"))
                self._annotations = _by_image(_list_in(coco, "annotations"))
                if stray := _stray_image(self._annotations, self._images):
                    _log.warning("%s: no image has the id %s; annotations of such ids are skipped", path, stray)
        self._labels, self._aliases = without_glosses(names)
        self._is_from_supervision = any(
            category.get("supercategory") == _SUPERVISIONS_SUPERCATEGORY for category in coco.get("categories", ())
        )

    def photos_in(self, folder: Path) -> list[Path]:
        """Where each listed photo should be."""
        return [*self._images.photos_in(folder).values()] if isinstance(self._images, ListedImages) else []

    def absent(self, file: Path) -> set[str]:
        """The labels of which the photo holds none. LVIS says which were looked for; COCO looked for all."""
        image = self._images.find(file)
        sought = fields.listed(image.stated.get("neg_category_ids", [*self._labels]), "neg_category_ids")
        present = {id_of(item.get("category_id")) for _, item in self._annotations.get(image.id, [])}
        return {self._labels[one] for one in map(id_of, sought) if one in self._labels and one not in present}

    def crowds(self, file: Path) -> set[str]:
        """The labels of which the photo holds more than are boxed one by one."""
        image = self._images.find(file)
        crowded = [item.get("category_id") for item in self._crowds_among(self._annotations.get(image.id, [])).values()]
        partly_boxed = fields.listed(image.stated.get("not_exhaustive_category_ids", []), "not_exhaustive_category_ids")
        return {self._labels.get(id_of(category), "") for category in crowded + partly_boxed}

    def scene(self, photo: Photo, file: Path) -> Scene:
        vocabulary = {name: int(number) for number, name in self._labels.items() if re.fullmatch(r"\d{1,9}", number)}
        with naming(self.path):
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
            crowds = self._crowds_among(annotations)
            single = (self._entity(item, number, photo, scale) for number, item in annotations if number not in crowds)
            entities = fields.distinct(filter(None, single))
            self._warn_of_lone_crowds(crowds, entities)
            stated = (fields.four_numbers(item["bbox"], "bbox") for _, item in annotations if item.get("bbox"))
            if fields.are_shares(stated):
                raise InputError(f'the boxes of {file.name} run from 0 to 1, but a "bbox" is in pixels')
            return entities

    def _crowds_among(self, annotations: Sequence[tuple[int, Any]]) -> dict[int, Any]:
        """By their numbers. supervision calls any mask with a hole, or in pieces, a crowd, although it is one thing."""
        flagged = {number: item for number, item in annotations if _is_crowd(item)}
        singles = Counter(id_of(item.get("category_id")) for number, item in annotations if number not in flagged)
        return {
            number: item
            for number, item in flagged.items()
            if not self._is_from_supervision or singles[id_of(item.get("category_id"))] >= _FEWEST_BESIDE_A_CROWD
        }

    def _warn_of_lone_crowds(self, crowds: Mapping[int, Any], things: Sequence[Entity]) -> None:
        boxed = Counter(thing.label for thing in things)
        for number, item in crowds.items():
            is_lone = boxed[self._labels.get(id_of(item.get("category_id")), "")] < _FEWEST_BESIDE_A_CROWD
            if is_lone and not self._has_warned_of_crowds:
                self._has_warned_of_crowds = True
                _log.warning(
                    '%s: annotation %s is left out, like every crowd. If it is one thing, set its "iscrowd" to 0',
                    self.path,
                    item.get("id", number),
                )

    def _index_of_results(
        self, labels: Path | Mapping[int, str] | None
    ) -> tuple[ListedImages | ImpliedImages, dict[str, str]]:
        results = [item for listed in self._annotations.values() for _, item in listed]
        used = dict.fromkeys(id_of(item["category_id"]) for item in results if item.get("category_id") is not None)
        first_by_id = {image: listed[0][1] for image, listed in self._annotations.items()}
        implied = ImpliedImages(self.path, first_by_id)
        if labels == COCO_NAMES:
            return implied, cocos_categories(used)
        if isinstance(labels, Path):
            images, categories = _read_index(labels)
            if stray := next((number for number in used if number not in categories), None):
                raise InputError(f"{labels} has no category with the id {stray}")
            if not images.by_id or images.are_named_by(first_by_id):
                return implied, categories
            if stray := _stray_image(self._annotations, images):
                raise InputError(f"{labels} has no image with the id {stray}; these results are of other photos")
            return images, categories
        if labels is not None:
            return implied, categories_from_names(used, labels)
        if all(item.get("category_name") is not None for item in results):  # as SAHI writes them
            named = [{"id": item.get("category_id"), "name": item["category_name"]} for item in results]
            return implied, listed_categories(named)
        raise InputError(
            f"the results have category ids and no names; {NAME_INSTANCES}. "
            "If the ids are COCO's own, where 1 is a person, give --labels coco"
        )

    def _entity(self, item: Any, number: int, photo: Photo, scale: float) -> Entity | None:
        """None for a box of no area."""
        with naming(place := f"annotation {item.get('id', number)}"):
            annotation = fields.record(item, "an annotation")
            (left, top, right, bottom), mask = shape_of(annotation, photo.size, scale)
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
                aliases=self._aliases.get(category, ()),
                mask=mask,
            )


def listed_images(document: Any) -> ListedImages:
    """An instances file may lack them, if the results' ids are file names."""
    return ListedImages(fields.listed(fields.record(document, "an instances file").get("images", []), "images"))


def _read_index(instances: Path) -> tuple[ListedImages, dict[str, str]]:
    document = read_json(instances)
    with naming(instances):
        return listed_images(document), listed_categories(_list_in(fields.record(document, "it"), "categories"))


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
    """In CVAT the flag only says that a thing's mask is in run lengths."""
    return annotation.get("iscrowd") in (1, "1") and not is_from_cvat(annotation)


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
