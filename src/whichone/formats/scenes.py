"""Scene files: what a robot or simulator already knows of its world, or what `look` has seen."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.core.scene import Photo, Scene, implied_source
from whichone.core.source import DETECTED, Source
from whichone.formats import fields
from whichone.formats.confining import opened
from whichone.formats.entities import (
    as_listed,
    check_colours,
    check_text_sizes,
    entities_from,
    is_plain,
    made_up_ids,
)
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
    scene = current_scene(fields.record(document, "a scene"))
    if file is None and "image" in scene:
        raise InputError('"image" names a file, and none is read here; send the photo itself')
    if not isinstance(closed := scene.get("closed", True), bool):
        raise InputError('"closed" must be true or false')
    listed = fields.listed(fields.required(scene, "entities"), "entities")
    faint = fields.listed(scene.get("faint", []), "faint")
    photo = read_photo(beside(file, fields.name(scene["image"], "image"))) if file and "image" in scene else photo
    entities = entities_from([*listed, *faint], photo.size if photo else None)
    if file is None:
        check_text_sizes(entities)
    viewpoint, speaker = (pose_under(key, scene) for key in POSE_KEYS)
    read = Scene(entities[: len(listed)], photo, closed, entities[len(listed) :], viewpoint=viewpoint, speaker=speaker)
    check_colours(entities)
    implied = implied_source(read, is_file=True)
    # Other keys of a scene are the user's own, and so is a "source" of any other shape.
    stated = scene["source"] if isinstance(scene.get("source"), Mapping) else {}
    if stated.get("exact_boxes") is not None:
        return replace(read, source=_source(stated, implied))
    is_partial = implied.is_partial and stated.get("is_partial") is not False
    temporary_ids = implied.temporary_ids | made_up_ids(listed)
    return replace(read, source=replace(implied, is_partial=is_partial, temporary_ids=temporary_ids))


def checked(scene: Scene) -> Scene:
    """A scene that a program has built, held to the rules of a scene file. It is the same object if it keeps them."""
    with naming("the scene"):
        entities = entities_from([*map(as_listed, scene.entities)], scene.photo.size if scene.photo else None)
        viewpoint, speaker = (pose_under(key, vars(scene)) for key in POSE_KEYS)
        sound = replace(scene, entities=entities, viewpoint=viewpoint, speaker=speaker)
        check_colours(entities)
    has_same_poses = (viewpoint, speaker) == (scene.viewpoint, scene.speaker)
    return scene if has_same_poses and all(map(is_plain, scene.entities)) and entities == scene.entities else sound


def _source(stated: Any, implied: Source) -> Source:
    with naming('"source"'):
        source = fields.record(stated, "it")

        def numbers(key: str) -> dict[str, int]:
            fields.record(listed := source.get(key, {}), f'"{key}"')  # whose keys are names, to be kept as they are
            return {name: fields.whole(number, key) for name, number in listed.items()}

        return Source(
            fields.one_of([str(DETECTED.detector)], source["detector"], '"detector"') if "detector" in source else None,
            numbers("vocabulary"),
            fields.truth(source["exact_boxes"], "exact_boxes"),
            fields.truth(source.get("is_partial", implied.is_partial), "is_partial"),
            frozenset(map(str, fields.listed(source.get("temporary_ids", []), "temporary_ids"))),
            numbers("tracks"),
            frozenset(map(str, fields.listed(source.get("out_of_view", []), "out_of_view"))),
        )
