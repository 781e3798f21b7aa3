"""Entities from COCO JSON: an instances file, or a detector's list of results."""

from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import Any

from whichone.core.classes import COCO_CLASSES
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Photo
from whichone.formats import fields
from whichone.formats.files import naming, read_json

# A results file has no categories of its own. COCO numbers its classes up to 90, leaving these out.
_UNUSED_IDS = (12, 26, 29, 30, 45, 66, 68, 69, 71, 83)
_COCO_IDS = dict(zip((str(n) for n in range(1, 91) if n not in _UNUSED_IDS), COCO_CLASSES, strict=True))


class CocoBoxes:
    """A COCO file, indexed once for any number of photos."""

    def __init__(self, path: Path) -> None:
        self.path = path
        document = read_json(path)
        self._is_results = isinstance(document, list)
        self._images: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._annotations: dict[str, list[tuple[int, Any]]] = defaultdict(list)
        with naming(path):
            coco = {"annotations": document} if self._is_results else fields.record(document, "a COCO file")
            self._labels = _COCO_IDS if self._is_results else _categories(coco)
            for item in [] if self._is_results else fields.listed(fields.required(coco, "images"), "images"):
                image = fields.record(item, "an image")
                image["file_name"] = PurePosixPath(str(fields.required(image, "file_name")).replace("\\", "/"))
                self._images[image["file_name"].name].append(image)
            for number, item in enumerate(fields.listed(fields.required(coco, "annotations"), "annotations"), 1):
                if not isinstance(item, dict) or "image_id" not in item:
                    raise InputError(f'annotation {number} has no "image_id"')
                self._annotations[_id(item["image_id"])].append((number, item))

    def file_names(self) -> list[str]:
        return [str(image["file_name"]) for named in self._images.values() for image in named]

    def crowds(self, file: Path) -> set[str]:
        """The labels of which the photo holds more than are boxed one by one."""
        annotations = self._annotations.get(_id(self._image(file).get("id")), [])
        return {self._labels.get(_id(item.get("category_id")), "") for _, item in annotations if _is_crowd(item)}

    def entities(self, photo: Photo, file: Path) -> tuple[Entity, ...]:
        """The annotations of the photo in this file. Crowd regions are left out: they are not single things."""
        with naming(self.path):
            image = self._image(file)
            scale = _scale(image, photo)
            annotations = self._annotations.get(_id(fields.required(image, "id")), [])
            fields.check_count(len(annotations))
            single = [(number, item) for number, item in annotations if not _is_crowd(item)]
            return fields.distinct(self._entity(item, number, photo, scale) for number, item in single)

    def _image(self, file: Path) -> dict[str, Any]:
        if self._is_results:  # by convention the id is the file's name: 000000000139.jpg is 139
            return {"id": file.stem if file.stem in self._annotations or not file.stem.isdecimal() else int(file.stem)}
        named = self._images.get(file.name, [])
        if len(named) > 1:
            parts = file.absolute().parts
            named = [image for image in named if parts[-len(image["file_name"].parts) :] == image["file_name"].parts]
        if len(named) != 1:
            raise InputError(f'{"more than one" if named else "no"} image has the file_name "{file.name}"')
        return named[0]

    def _entity(self, item: Any, number: int, photo: Photo, scale: float) -> Entity:
        with naming(f"annotation {item.get('id', number)}"):
            annotation = fields.record(item, "an annotation")
            x, y, width, height = (
                side * scale for side in fields.four_numbers(fields.required(annotation, "bbox"), "bbox")
            )
            if (category := _id(fields.required(annotation, "category_id"))) not in self._labels:
                raise InputError(f"there is no category with the id {category}")
            return Entity(
                id=fields.name(annotation.get("id", number), "id"),
                label=self._labels[category],
                xyxy=fields.box_within(
                    (round(x, 2), round(y, 2), round(x + width, 2), round(y + height, 2)), photo.size
                ),
                score=fields.probability(annotation.get("score", 1), "score"),
            )


def _id(value: Any) -> str:
    """7, 7.0 and "7" are one id."""
    return str(value).removesuffix(".0")


def _is_crowd(annotation: dict[str, Any]) -> bool:
    return annotation.get("iscrowd") in (1, "1")


def _categories(coco: dict[str, Any]) -> dict[str, str]:
    categories = [
        fields.record(item, "a category") for item in fields.listed(fields.required(coco, "categories"), "categories")
    ]
    return {_id(fields.required(item, "id")): fields.name(fields.required(item, "name"), "name") for item in categories}


def _scale(image: dict[str, Any], photo: Photo) -> float:
    """From the size at which the photo was annotated to the size that it has."""
    if not (image.get("width") and image.get("height")):
        return 1
    width, height = fields.number(image["width"], "width"), fields.number(image["height"], "height")
    if abs(width * photo.size[1] - height * photo.size[0]) >= 0.02 * width * photo.size[1]:
        raise InputError(
            f"{image['file_name']} was annotated at {width:g} x {height:g}, but the photo is "
            f"{photo.size[0]} x {photo.size[1]} when upright"
        )
    return photo.size[0] / width
