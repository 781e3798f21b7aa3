"""Scene files: what a robot or simulator already knows of its world, or what `look` has seen."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.core.scene import Photo, Scene, implied_source
from whichone.core.source import DETECTED, Source
from whichone.formats import fields
from whichone.formats.confining import opened
from whichone.formats.entities import as_listed, entities_from, is_plain, made_up_ids
from whichone.formats.files import beside, naming, read_json, starts_like_json
from whichone.formats.photos import read_photo
from whichone.formats.poses import POSE_KEYS, pose_under
from whichone.formats.upgrading import current_scene


def is_scene_file(path: Path) -> bool:
    """By content, as with photos. Other text under the name .json is a scene file with a fault to report."""
    if starts_like_json(path):
        return True
    with opened(path) as file:
        return path.suffix.lower() == ".json" and b"\0" not in file.read(256)


def read_scene(path: Path) -> Scene:
    document = read_json(path)
    with naming(path):
        return scene_from_dict(document, path)


def scene_from_dict(document: Any, file: Path | None, photo: Photo | None = None) -> Scene:
    """Without a `file`, as for an upload, the scene may not name an image. `photo` stands in for a named one."""
    stated = current_scene(fields.record(document, "a scene"), is_photo_given=photo is not None)
    if "image" in stated:
        if file is None:
            raise InputError('"image" names a file, and none is read here; send the photo itself')
        photo = read_photo(beside(file, fields.name(stated["image"], "image")))
    scene = _validated(stated, photo)
    implied = implied_source(scene, is_file=True)
    implied = replace(implied, temporary_ids=implied.temporary_ids | made_up_ids(stated["entities"]))
    return replace(scene, source=_source(stated.get("source"), implied))


def checked(scene: Scene) -> Scene:
    """A scene that a program has built, held to the rules of a scene file. It is the same object if it keeps them."""
    lists = {"entities": [*map(as_listed, scene.entities)], "faint": [*map(as_listed, scene.faint)]}
    with naming("the scene"):
        sound = _validated({**vars(scene), **lists, "closed": bool(scene.closed)}, scene.photo)
    has_no_arrays = all(map(is_plain, (*scene.entities, *scene.faint)))
    is_unchanged = has_no_arrays and all(getattr(sound, key) == getattr(scene, key) for key in (*lists, *POSE_KEYS))
    return scene if is_unchanged else replace(sound, source=scene.source)


def _validated(stated: Mapping[str, Any], photo: Photo | None) -> Scene:
    """Every scene passes through here, whether it comes from a file, a request, a saved conversation or a program."""
    if not isinstance(closed := stated.get("closed", True), bool):
        raise InputError('"closed" must be true or false')
    listed = fields.listed(fields.required(stated, "entities"), "entities")
    faint = fields.listed(stated.get("faint", []), "faint")
    entities = entities_from([*listed, *faint], photo.size if photo else None)
    viewpoint, speaker = (pose_under(key, stated) for key in POSE_KEYS)
    return Scene(entities[: len(listed)], photo, closed, entities[len(listed) :], viewpoint=viewpoint, speaker=speaker)


def _source(stated: Any, implied: Source) -> Source:
    """What is not stated is as the scene implies. A "source" that is no object is the user's own, like other keys."""
    if not isinstance(stated, Mapping):
        return implied
    with naming('"source"'):
        source = {fields.key_of(key): value for key, value in stated.items()}  # with a null, which says "no detector"
        fields.check_keys(source, _SOURCE_READERS)
        return replace(implied, **{key: _SOURCE_READERS[key](value, key) for key, value in source.items()})


def _detector(value: Any, key: str) -> str | None:
    return None if value is None else fields.one_of([str(DETECTED.detector)], value, f'"{key}"')


def _numbers(value: Any, key: str) -> dict[str, int]:
    fields.record(value, f'"{key}"')  # whose keys are names, to be kept as they are
    return {name: fields.whole(number, key) for name, number in value.items()}


def _ids(value: Any, key: str) -> frozenset[str]:
    return frozenset(map(str, fields.listed(value, key)))


_SOURCE_READERS: dict[str, Callable[[Any, str], Any]] = {
    "detector": _detector,
    "vocabulary": _numbers,
    "exact_boxes": fields.truth,
    "is_partial": fields.truth,
    "temporary_ids": _ids,
    "tracks": _numbers,
    "out_of_view": _ids,
}
