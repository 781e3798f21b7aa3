"""Scene files: what a robot or simulator already knows of its world, or what `look` has seen."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.pose import Pose
from whichone.core.scene import SCENE_VERSION, UNNAMED, Entity, Scene
from whichone.core.source import DETECTED, Source
from whichone.formats import fields
from whichone.formats.files import beside, naming, read_json, starts_like_json
from whichone.formats.photos import read_photo

_ENTITY_KEYS = {
    "id",
    "label",
    "xyxy",
    "attributes",
    "score",
    "data",
    "class_scores",
    "centre",
    "size",
    "yaw",
    "aliases",
}


def is_scene_file(path: Path) -> bool:
    """By content, as with photos. Other text under the name .json is a scene file with a fault to report."""
    if starts_like_json(path):
        return True
    with path.open("rb") as file:
        return path.suffix.lower() == ".json" and b"\0" not in file.read(256)


def read_scene(path: Path) -> Scene:
    document = read_json(path)
    with naming(path):
        return scene_from_dict(document, path)


def scene_from_dict(document: Any, file: Path | None) -> Scene:
    """Without a `file`, as for an upload, the scene may not name an image."""
    scene = fields.record(document, "a scene")
    if file is None and "image" in scene:
        raise InputError('"image" names a file, and none is read here; send the photo itself')
    fields.check_version(scene, SCENE_VERSION, "scene files")
    if not isinstance(closed := scene.get("closed", True), bool):
        raise InputError('"closed" must be true or false')
    listed = fields.listed(fields.required(scene, "entities"), "entities")
    faint = fields.listed(scene.get("faint", []), "faint")
    photo = read_photo(beside(file, fields.name(scene["image"], "image"))) if file and "image" in scene else None
    entities = entities_from([*listed, *faint], photo.size if photo else None)
    if file is None:
        _check_sizes(entities)
    poses = {
        key: Pose(tuple(scene[key]["position"]), tuple(scene[key]["facing"]))
        for key in ("viewpoint", "speaker")
        if key in scene
    }
    read = Scene(entities[: len(listed)], photo, closed, entities[len(listed) :], **poses)
    # Other keys of a scene are the user's own, and so is a "source" of any other shape.
    if isinstance(scene.get("source"), Mapping) and scene["source"].get("exact_boxes") is not None:
        return replace(read, source=_source(scene["source"]))
    return replace(read, source=replace(read.source, temporary_ids=read.source.temporary_ids | made_up_ids(listed)))


def made_up_ids(items: list[Any]) -> frozenset[str]:
    """The ids that `entities_from` gives to the items that have none."""
    return frozenset(f"e{n}" for n, item in enumerate(items, 1) if "id" not in fields.record(item, "an entity"))


def _source(stated: Any) -> Source:
    with naming('"source"'):
        source = fields.record(stated, "it")

        def numbers(key: str) -> dict[str, int]:
            fields.record(listed := source.get(key, {}), f'"{key}"')  # whose keys are names, to be kept as they are
            return {name: fields.whole(number, key) for name, number in listed.items()}

        return Source(
            fields.one_of([str(DETECTED.detector)], source["detector"], '"detector"') if "detector" in source else None,
            numbers("vocabulary"),
            fields.truth(source["exact_boxes"], "exact_boxes"),
            fields.truth(source.get("is_partial", False), "is_partial"),
            frozenset(map(str, fields.listed(source.get("temporary_ids", []), "temporary_ids"))),
            numbers("tracks"),
        )


def checked(scene: Scene) -> Scene:
    """A scene that a program has built, held to the rules of a scene file. It is the same object if it keeps them."""
    with naming("the scene"):
        entities = entities_from([*map(as_listed, scene.entities)], scene.photo.size if scene.photo else None)
    is_plain = all(type(corner) in (int, float) for entity in scene.entities for corner in entity.xyxy)
    return scene if is_plain and entities == scene.entities else replace(scene, entities=entities)


def as_listed(item: Any) -> Any:
    """An Entity or its dictionary, with lists and numbers for any arrays and tensors."""
    stated = {key: getattr(item, key) for key in _ENTITY_KEYS} if isinstance(item, Entity) else item
    if not isinstance(stated, Mapping):
        return stated
    return {
        key: value.tolist() if key != "data" and hasattr(value, "tolist") else value for key, value in stated.items()
    }


def entities_from(items: list[Any], size: tuple[int, int] | None, skip_empty: bool = False) -> tuple[Entity, ...]:
    """`size` is that of the photo, if there is one. Detectors give boxes of no area, which `skip_empty` leaves out."""
    fields.check_count(len(items))
    entities = []
    for number, item in enumerate(items, 1):
        if skip_empty and _is_empty(item):
            logging.getLogger("whichone").warning("skipped detection %d, whose box has no area", number)
        else:
            entities.append(_entity(item, number, size))
    return fields.distinct(entities)


def _is_empty(item: Any) -> bool:
    box = item.get("xyxy") if isinstance(item, Mapping) else None
    return isinstance(box, list | tuple) and len(box) == 4 and (box[0] == box[2] or box[1] == box[3])


def _entity(item: Any, number: int, size: tuple[int, int] | None) -> Entity:
    with naming(f"entity {number}"):
        entity = fields.record(item, "an entity")
        box = (
            None
            if "centre" in entity and "xyxy" not in entity
            else fields.four_numbers(fields.required(entity, "xyxy"), "xyxy")
        )
        # Ignoring {"colour": "red"} beside the label would answer "the red cup" wrongly without a word.
        if stray := sorted(entity.keys() - _ENTITY_KEYS):
            raise InputError(f'unknown key "{stray[0]}"; put it under "attributes" or "data"')
        attributes = fields.attributes(entity.get("attributes", {}))
        _check_depth([attributes, entity.get("data")])
        return Entity(
            id=fields.name(entity.get("id", f"e{number}"), "id"),
            label=fields.name(entity.get("label", UNNAMED) if size else fields.required(entity, "label"), "label"),
            xyxy=box and fields.box_within(box, size),
            centre=tuple(entity["centre"]) if "centre" in entity else None,
            size=tuple(entity["size"]) if "size" in entity else None,
            yaw=entity.get("yaw"),
            aliases=tuple(entity.get("aliases", ())),
            attributes=attributes,
            score=fields.probability(entity.get("score", 1), "score"),
            data=entity.get("data"),
            class_scores={
                key.replace("_", " "): fields.probability(score, "class_scores")
                for key, score in fields.record(entity.get("class_scores", {}), '"class_scores"').items()
            },
        )


def _check_depth(values: list[Any]) -> None:
    """Refuse what could not be written into an answer again."""
    level = values
    for _ in range(limits.DATA_DEPTH + 1):
        containers = {id(value): value for value in level if isinstance(value, dict | list | tuple)}.values()
        if not containers:
            return
        level = [item for one in containers for item in (one.values() if isinstance(one, dict) else one)]
    raise InputError(f'"data" or "attributes" is nested deeper than the limit of {limits.DATA_DEPTH}')


def _check_sizes(uploaded: Sequence[Entity]) -> None:
    """Every phrase is compared with these texts, and a server's other users wait meanwhile."""
    for number, entity in enumerate(uploaded, 1):
        sizes = {
            "id": (len(entity.id), limits.UPLOADED_NAME_CHARACTERS),
            "label": (len(entity.label), limits.UPLOADED_NAME_CHARACTERS),
            "attributes": (
                len(json.dumps(entity.attributes, ensure_ascii=False)),
                limits.UPLOADED_ATTRIBUTE_CHARACTERS,
            ),
        }
        for key, (size, limit) in sizes.items():
            if size > limit:
                raise InputError(f'entity {number}: "{key}" has {size:,} characters; the limit is {limit:,}')
