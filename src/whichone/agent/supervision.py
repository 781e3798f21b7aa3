"""To and from supervision's Detections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from whichone.agent.answer import Answer
from whichone.core.errors import InputError
from whichone.core.scene import Scene
from whichone.formats.detections import detections_of, scene_of
from whichone.formats.files import naming
from whichone.formats.photos import Picture, photo_of


def from_detections(
    detections: Any, image: Picture | None = None, *, labels: Sequence[str] | Mapping[int, str] | None = None
) -> Scene:
    """A closed scene. With the `image` (a path, PIL image or RGB array), colours and other words work too."""
    photo = None if image is None else photo_of(image)
    with naming("the detections"):
        return replace(scene_of(detections, photo.size if photo else None, labels), photo=photo)


def to_detections(source: Scene | Answer) -> Any:
    """A scene's entities or an answer's referents. Labels are in `data["class_name"]`, and ids in `data["id"]`."""
    if isinstance(source, Answer):
        return detections_of(source.referents, [referent.probability for referent in source.referents], source.scene)
    if not isinstance(source, Scene):
        raise InputError(f"detections are made from a Scene or an Answer, not from {type(source).__name__}")
    return detections_of(source.entities, [entity.score for entity in source.entities], source)
