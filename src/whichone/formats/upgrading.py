"""Scene files and corpora of earlier versions, turned into today's form. Their readers know no other."""

import re
from collections.abc import Mapping
from typing import Any

from whichone.core.scene import SCENE_VERSION
from whichone.core.source import Source
from whichone.formats import fields
from whichone.formats.entities import is_colour
from whichone.formats.poses import POSE_KEYS

CORPUS_VERSION = 3  # 2 added the keys of rooms to views, and 3 those of a game's trials to mentions

Document = dict[str, Any]

_CENTRE_KEYS = ("centre", "center")


def current_scene(scene: Document, is_photo_given: bool) -> Document:
    version = fields.check_version(scene, SCENE_VERSION, "scene files")
    if version <= 2:
        scene = _with_source_stated(scene, is_photo_given or "image" in scene)
    return _scene_from_version_1(scene) if version == 1 else scene


def current_dialogue(dialogue: Mapping[str, Any]) -> Mapping[str, Any]:
    version = fields.check_version(dialogue, CORPUS_VERSION, "corpora")
    if version > 1 or not isinstance(dialogue.get("views"), list):
        return dialogue
    return {**dialogue, "views": [*map(_view_from_version_1, dialogue["views"])]}


def _scene_from_version_1(scene: Document) -> Document:
    """Its list is never incomplete, the keys of poses are the user's own, and a colour may be any value.

    People also write rooms by hand and leave the version out. So those last two hold only without the keys of rooms.
    """
    lists = {key: scene[key] for key in ("entities", "faint") if isinstance(scene.get(key), list)}
    entities = [item for items in lists.values() for item in items if isinstance(item, Mapping)]
    keys = {key for entity in entities for key, value in fields.record(entity, "an entity").items() if value != []}
    has_centres = not keys.isdisjoint(_CENTRE_KEYS)
    own_keys = [key for key in POSE_KEYS if not (has_centres and isinstance(scene.get(key), Mapping))]
    current = {key: value for key, value in scene.items() if key not in own_keys}
    if keys.isdisjoint((*_CENTRE_KEYS, "aliases", "mask")):
        current |= {key: [*map(_with_colour_as_text, items)] for key, items in lists.items()}
    if scene.get("closed") is not False:
        return current
    return current | {"source": {"is_partial": False, **scene.get("source", {})}}


def _with_source_stated(scene: Document, has_photo: bool) -> Document:
    """Versions 1 and 2 stated all of a source or none, and an object without "exact_boxes" was the user's own.

    Where they stated none, they wrote the things of an open photo as e1, e2 and so on if those ids did not last.
    """
    source = fields.record(scene["source"], '"source"') if isinstance(scene.get("source"), Mapping) else {}
    if "exact_boxes" in source:
        unstated: Document = {"detector": None, "vocabulary": {}, "temporary_ids": []}
        return scene | {"source": unstated | {key: source[key] for key in Source.__annotations__ if key in source}}
    was_perceived = "version" in scene and has_photo and scene.get("closed") is False
    temporary_ids = source.get("temporary_ids") or (_numbered_ids(scene.get("entities")) if was_perceived else [])
    others = {key: value for key, value in scene.items() if key != "source"}
    return others | ({"source": {"temporary_ids": temporary_ids}} if temporary_ids else {})


def _numbered_ids(entities: Any) -> list[str]:
    """All the ids, or none if any is spelt otherwise."""
    listed = entities if isinstance(entities, list) else []
    ids = [str(item.get("id", f"e{n}")) for n, item in enumerate(listed, 1) if isinstance(item, Mapping)]
    return ids if all(re.fullmatch(r"e\d+", one) for one in ids) else []


def _with_colour_as_text(item: Any) -> Any:
    """Where it has none of the forms of a colour: 17 becomes "17"."""
    entity = fields.record(item, "an entity") if isinstance(item, Mapping) else {}
    if not isinstance(entity.get("attributes"), Mapping):
        return item
    attributes = fields.attributes(entity["attributes"])
    if is_colour(attributes.get("colour", ())):
        return item
    return entity | {"attributes": attributes | {"colour": str(attributes["colour"]).replace("#", "")}}


def _view_from_version_1(view: Any) -> Any:
    """The keys of poses are the user's own."""
    if not isinstance(view, Mapping):
        return view
    return {key: value for key, value in view.items() if fields.key_of(key) not in POSE_KEYS}
