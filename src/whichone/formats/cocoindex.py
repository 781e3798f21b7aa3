"""What COCO's image ids and category ids stand for."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from whichone.core.classes import COCO_CLASSES
from whichone.core.errors import InputError
from whichone.formats import fields

NAME_INSTANCES = "name the instances file that the ids belong to with --labels, or Agent(labels=...)"

# COCO numbers its classes up to 90, leaving these out.
_UNUSED_IDS = (12, 26, 29, 30, 45, 66, 68, 69, 71, 83)
_COCO_IDS = dict(zip((str(n) for n in range(1, 91) if n not in _UNUSED_IDS), COCO_CLASSES, strict=True))

_log = logging.getLogger("whichone")


class Image(NamedTuple):
    id: str
    path: PurePosixPath
    stated: Mapping[str, Any]


class ListedImages:
    """The "images" of an instances file."""

    def __init__(self, items: Sequence[Any]) -> None:
        self.by_id: dict[str, Image] = {}
        self._by_name: dict[str, list[Image]] = defaultdict(list)
        for item in items:
            stated = fields.record(item, "an image")
            image = Image(id_of(fields.required(stated, "id")), _path_of(stated), stated)
            if (first := self.by_id.setdefault(image.id, image)) is not image:
                raise InputError(f'the images "{first.path}" and "{image.path}" both have the id {image.id}')
            self._by_name[_composed(image.path.name)].append(image)
        self._folders = {image.path.parent.name for image in self.by_id.values() if "file_name" in image.stated}

    def find(self, file: Path) -> Image:
        named, parts = self._by_name.get(_composed(file.name), []), file.absolute().parts
        if len(named) > 1:
            named = [image for image in named if parts[-len(image.path.parts) :] == image.path.parts]
        if len(named) != 1:
            raise InputError(f'{"more than one" if named else "no"} image has the file_name "{file.name}"')
        folder = file.absolute().parent.name
        if folder in self._folders and named[0].path.parent.name not in ("", folder):  # a frame of another video
            raise InputError(f'no image has the file_name "{folder}/{file.name}" (found: {named[0].path})')
        return named[0]

    def photos_in(self, folder: Path) -> dict[str, Path]:
        """Where the photo of each id should be. For LVIS the folder is val2017, or the one above it."""
        return {
            image.id: folder / image.path.name
            if "file_name" not in image.stated and not (folder / image.path).is_file()
            else folder / image.path
            for image in self.by_id.values()
        }

    def are_named_by(self, first_by_id: Mapping[str, Mapping[str, Any]]) -> bool:
        """Whether results go by these photos' names, and not by their ids. Ultralytics makes its own ids of names."""
        stems = {image.path.stem for image in self.by_id.values()}

        def is_own(image_id: str, result: Mapping[str, Any]) -> bool:
            if image_id not in self.by_id:
                return image_id in stems or bool(result.get("file_name"))
            return bool(result.get("file_name")) and _path_of(result).stem != self.by_id[image_id].path.stem

        return any(is_own(*first) for first in first_by_id.items())


class ImpliedImages:
    """For results without their instances file. By convention 000000000139.jpg has the id 139, and a.jpg the id "a"."""

    def __init__(self, results: Path, first_by_id: Mapping[str, Mapping[str, Any]]) -> None:
        self._results, self._ids, self._warned = results, first_by_id.keys(), set[str]()
        self._are_numbers = bool(self._ids) and all(name.isdecimal() for name in self._ids)
        # Ultralytics gives each result a file_name.
        self._by_name = {_path_of(item).name: name for name, item in first_by_id.items() if item.get("file_name")}

    def find(self, file: Path) -> Image:
        name = self._by_name.get(file.name) or self._id_from_name(file)
        if name not in self._ids:
            self._warn_once("no result has the image_id of %s; such a photo is taken as empty. If it is not, %s", file)
        return Image(name, PurePosixPath(file.name), {})

    def _id_from_name(self, file: Path) -> str:
        if coco_style := re.fullmatch(r"(?:COCO_[a-z]+\d{4}_)?(\d{12})", file.stem):
            number = coco_style[1]
        elif file.stem.isdecimal():
            number = file.stem
            self._warn_once("taking the number in a name such as %s as its image_id. If it is not, %s", file)
        elif self._are_numbers and not self._by_name:
            raise InputError(f"the image ids are numbers, and nothing says which is {file.name}; {NAME_INSTANCES}")
        else:
            number = None
        written = next((name for name in (file.stem, file.name) if name in self._ids), None)
        return written or (str(int(number)) if number else file.stem)

    def _warn_once(self, message: str, file: Path) -> None:
        if message not in self._warned:
            self._warned.add(message)
            _log.warning(f"%s: {message}", self._results, file.name, NAME_INSTANCES)


def id_of(value: Any) -> str:
    """7, 7.0 and "7" are one id."""
    return str(value).removesuffix(".0")


def listed_categories(items: Sequence[Any]) -> dict[str, str]:
    names: dict[str, str] = {}
    for item in items:
        category = fields.record(item, "a category")
        number, name = id_of(fields.required(category, "id")), fields.label(fields.required(category, "name"), "name")
        if names.setdefault(number, name) != name:
            raise InputError(f'the categories "{names[number]}" and "{name}" both have the id {number}')
    return names


def without_glosses(names: Mapping[str, str]) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    """Labels and aliases, by id. LVIS's "orange_(fruit)" is an orange. Two kinds of bow keep their glosses."""
    bare = {number: re.sub(r"(?<=.)_\([^()]*\)$", "", name) for number, name in names.items()}
    namesakes = Counter(bare.values())
    labels = {number: name if namesakes[name] == 1 else names[number] for number, name in bare.items()}
    return labels, {number: (name,) for number, name in bare.items() if name != labels[number]}


def categories_from_names(used: Collection[str], names: Mapping[int, str]) -> dict[str, str]:
    """Some tools count a list of names from 0 and some from 1, so the ids that are used must show which."""
    shifts = (0, 1) if 0 in names else (0,)
    numberings = [{str(number + shift): name for number, name in names.items()} for shift in shifts]
    if tuple(names.values()) == tuple(COCO_CLASSES):
        numberings.append(_COCO_IDS)
    fitting = [numbering for numbering in numberings if all(number in numbering for number in used)]
    if not fitting:
        raise InputError(f"the category ids do not fit the {len(names)} names of the labels; {NAME_INSTANCES}")
    if len({tuple(numbering[number] for number in used) for numbering in fitting}) > 1:
        raise InputError(f"the category ids could count the names from 0 or from 1; {NAME_INSTANCES}")
    return fitting[0]


def cocos_categories(used: Collection[str]) -> dict[str, str]:
    """COCO's own, unless an id shows that they are another model's."""
    if stray := next((number for number in used if number not in _COCO_IDS), None):
        raise InputError(f"the category id {stray} is not one of COCO's; {NAME_INSTANCES}")
    return _COCO_IDS


def _composed(name: str) -> str:
    """A Mac may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _path_of(image: Mapping[str, Any]) -> PurePosixPath:
    if not image.get("file_name") and "coco_url" in image:  # LVIS: http://.../val2017/000000397133.jpg
        return PurePosixPath(*str(image["coco_url"]).split("/")[-2:])
    return PurePosixPath(str(fields.required(image, "file_name")).replace("\\", "/"))
