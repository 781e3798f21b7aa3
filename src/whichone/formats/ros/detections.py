"""vision_msgs: Detection2DArray and Detection3DArray, in the layouts from ROS 1 to Jazzy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Scene
from whichone.core.source import Source
from whichone.formats import fields
from whichone.formats.classnames import Labels, names_by_number
from whichone.formats.detections import UNTRACKED
from whichone.formats.entities import entities_from, made_up_ids
from whichone.formats.files import naming
from whichone.formats.ros.frames import Axes, Placement, axes_of, placement_of
from whichone.formats.ros.messages import check_kind, frame_of
from whichone.formats.ros.positions import (
    Place,
    are_pixels,
    check_metres,
    in_image,
    in_space,
    pose_of,
    with_sizes,
    with_y_down,
)

Names = Mapping[Any, str]


def scene_of(
    message: Any,
    size: tuple[int, int] | None,
    labels: Labels | None,
    axes: Axes | None = None,
    transform: Any = None,
    has_depth: bool = False,
) -> Scene:
    """`size` is that of the photo. If it `has_depth`, that will place the things, and their own poses are left out."""
    check_kind(message, "vision_msgs Detection2DArray or Detection3DArray", "detections")
    detections = list(message.detections)
    for detection in detections:
        check_kind(detection, "vision_msgs Detection2D or Detection3D", "results", "bbox")
    likeliest = [max(one.results, key=lambda result: _hypothesis(result)[1], default=None) for one in detections]
    places, placement = _places(message, likeliest, size, axes, transform)
    if has_depth:
        placement = None
    names = None if labels is None else names_by_number(labels)
    hypotheses = [_hypothesis(best) if best else (UNNAMED, None) for best in likeliest]
    has_scores = any(score for _, score in hypotheses)  # a field that a node never fills in is zero throughout
    tracks = _tracks(detections, [class_id for class_id, _ in hypotheses], names)
    items, vocabulary = list[dict[str, Any]](), dict[str, int]()
    for number, ((class_id, score), track, place) in enumerate(zip(hypotheses, tracks, places, strict=True), 1):
        with naming(f"detection {number}"):
            label = _label(class_id, names)
        items.append({"id": track, "label": label, "score": score if has_scores else None, **place.in_scene(placement)})
        vocabulary |= {label: int(class_id)} if class_id.isdecimal() else {}
    numbered = {item["id"]: int(item["id"]) for item in items if (item["id"] or "").isdecimal()}
    source = Source(vocabulary=vocabulary, temporary_ids=made_up_ids(items), tracks=numbered)
    viewpoint = placement.viewpoint if placement else None
    return Scene(entities_from(items, size, skip_empty=True), source=source, viewpoint=viewpoint)


def _places(
    message: Any, likeliest: Sequence[Any], size: tuple[int, int] | None, axes: Axes | None, transform: Any
) -> tuple[list[Place], Placement | None]:
    """There is no placement for boxes that are only in the image."""
    boxes, poses = [one.bbox for one in message.detections], [*map(pose_of, likeliest)]
    is_3d = "3D" in type(message).__name__ or any(hasattr(box, "size") for box in boxes)
    frame = _frame(message) if is_3d or any(poses) else frame_of(message)
    axes = axes_of(frame, axes)
    is_solid = is_3d and not are_pixels(boxes, poses, axes == "optical")
    if is_solid and size and boxes:
        raise InputError("boxes in metres have no place in the image; leave it out, or give a Detection2DArray")
    places = []
    for number, (box, pose) in enumerate(zip(boxes, poses, strict=True), 1):
        with naming(f"detection {number}"):
            places.append(in_space(box, pose) if is_solid else in_image(box, pose))
    if not is_solid:
        if size and fields.are_shares(one.xyxy for one in places if one.xyxy):
            raise InputError("the boxes run from 0 to 1, but a bbox is in pixels")
        if is_3d:
            axes = axes or "optical"  # the frame of an image is, whatever its name
        if axes != "optical" or all(one.position is None for one in places):
            return places, None
        places = with_sizes(with_y_down(places, size[1] if size else None, is_usually_up=is_3d))
    check_metres(places, axes == "optical")
    positions = np.array([one.position for one in places if one.position is not None]).reshape(-1, 3)
    return places, placement_of(frame, axes, transform, positions)


def _frame(message: Any) -> str:
    frames = sorted({frame_of(one) or frame_of(message) for one in list(message.detections) or [message]})
    if len(frames) > 1:
        raise InputError(f'they are in several frames, "{frames[0]}" and "{frames[1]}"; transform them into one')
    return frames[0]


def _tracks(detections: Sequence[Any], classes: Sequence[str], names: Names | None) -> list[str | None]:
    """An id follows no single thing if it occurs twice, or if the node writes each thing's class there."""
    ids = [str(getattr(one, "id", getattr(one, "tracking_id", ""))).strip() for one in detections]
    stated = [(one, class_id) for one, class_id in zip(ids, classes, strict=True) if one not in ("", str(UNTRACKED))]
    spell_classes = all(_name(one, names).casefold() == _name(class_id, names).casefold() for one, class_id in stated)
    one_for_each_class = len(set(stated)) == len(dict(stated)) == len({class_id for _, class_id in stated})
    if spell_classes or (one_for_each_class and len(set(stated)) < len(stated)):
        return [None] * len(ids)
    counts = Counter(one for one, _ in stated)
    return [one if counts[one] == 1 else None for one in ids]


def _hypothesis(result: Any) -> tuple[str, float]:
    """Before Galactic, the class and score were fields of the result itself."""
    hypothesis = getattr(result, "hypothesis", result)
    class_id = hypothesis.class_id if hasattr(hypothesis, "class_id") else hypothesis.id
    return str(class_id).strip(), float(hypothesis.score)


def _name(class_id: str, names: Names | None) -> str:
    """The class id itself, if the names do not list it."""
    by_id = names or {}
    return str(by_id.get(class_id, by_id.get(int(class_id), class_id) if class_id.isdecimal() else class_id))


def _label(class_id: str, names: Names | None) -> str:
    if class_id.isdecimal() and names is None:
        raise InputError(f'its class is the number {class_id}; give the classes\' names as labels, or labels="coco"')
    if class_id.isdecimal() and not {class_id, int(class_id)} & set(names or ()):
        raise InputError(f"the labels have no name for class {class_id}")
    name = _name(class_id, names).strip()
    return UNNAMED if name in ("", "-1") else name
