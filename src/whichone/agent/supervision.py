"""To and from supervision's Detections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from whichone.agent.answer import Answer
from whichone.agent.depth import with_depth
from whichone.core.errors import InputError
from whichone.core.scene import Scene
from whichone.formats.depth import IntrinsicsLike
from whichone.formats.detections import detections_of, scene_of
from whichone.formats.files import naming
from whichone.formats.photos import Picture, photo_of


def from_detections(
    detections: Any,
    image: Picture | None = None,
    *,
    labels: Sequence[str] | Mapping[int, str] | None = None,
    depth: Picture | None = None,
    intrinsics: IntrinsicsLike | None = None,
    depth_scale: float | None = None,
) -> Scene:
    """Make a scene of supervision's Detections.

    Args:
        detections: Their tracker ids, if they have any, become the entities' ids.
        image: A path, PIL image or RGB array. With it, colours and other words work too.
        labels: The name of each class id, if the detections have no `data["class_name"]`. Or "coco".
        depth: As for `look`.
        intrinsics: As for `look`.
        depth_scale: As for `look`.

    Returns:
        A closed scene: nothing but the detections can be pointed at.

    Example:
        point(from_detections(detections, frame), "the red cup")
    """
    photo = None if image is None else photo_of(image)
    with naming("the detections"):
        scene = replace(scene_of(detections, photo.size if photo else None, labels), photo=photo)
    return with_depth(scene, depth, intrinsics, depth_scale)


def to_detections(source: Scene | Answer) -> Any:
    """Turn entities into supervision's Detections.

    Args:
        source: A scene for its entities, or an answer for its referents.

    Returns:
        Detections with the labels in `data["class_name"]`, and the ids in `data["id"]`.

    Raises:
        InputError: If a thing has no `xyxy`, as in a room.

    Example:
        BoxAnnotator().annotate(frame, to_detections(answer))
    """
    if isinstance(source, Answer):
        return detections_of(source.referents, [referent.probability for referent in source.referents], source.scene)
    if not isinstance(source, Scene):
        raise InputError(f"detections are made from a Scene or an Answer, not from {type(source).__name__}")
    return detections_of(source.entities, [entity.score for entity in source.entities], source)
