"""vision_msgs: Detection2DArray and Detection3DArray, in the layouts from ROS 1 to Jazzy."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.depth import LEVEL_CAMERA
from whichone.core.errors import InputError
from whichone.core.pose import Pose, optical_axes
from whichone.core.scene import UNNAMED, Scene
from whichone.core.source import Source
from whichone.formats.detections import UNTRACKED, Labels
from whichone.formats.entities import entities_from, made_up_ids
from whichone.formats.files import naming
from whichone.formats.numbers import finite_numbers
from whichone.formats.ros.messages import check_kind, frame_of

_ON_THE_ROBOT = ("_link", "base_footprint")  # how frames end that look along their x axis (REP 103, REP 105)
_STEEP = 0.7  # the sine of a slope past which a box's x axis is taken to stand upright
_UNTURNED = np.eye(3)


def scene_of(message: Any, size: tuple[int, int] | None, labels: Labels | None) -> Scene:
    """`size` is that of the photo. Boxes in an optical frame are turned so that z is up."""
    check_kind(message, "vision_msgs Detection2DArray or Detection3DArray", "detections")
    detections = list(message.detections)
    for detection in detections:
        check_kind(detection, "vision_msgs Detection2D or Detection3D", "results", "bbox")
    is_solid = "3D" in type(message).__name__ or any(hasattr(one.bbox, "size") for one in detections)
    if is_solid and size:
        raise InputError("boxes in metres have no place in the image; leave it out, or give a Detection2DArray")
    frame = _frame(message, detections) if is_solid else ""
    names = labels if labels is None or isinstance(labels, Mapping) else dict(enumerate(labels))
    items, vocabulary = [], dict[str, int]()
    for number, (detection, track) in enumerate(zip(detections, _tracks(detections), strict=True), 1):
        with naming(f"detection {number}"):
            best = max(detection.results, key=lambda result: _hypothesis(result)[1], default=None)
            class_id, score = _hypothesis(best) if best else (UNNAMED, 0)
            label = _label(class_id, names)
            place = _solid(detection, best, "optical" in frame) if is_solid else {"xyxy": _box(detection.bbox)}
        items.append({"id": track, "label": label, "score": score if best else None, **place})
        vocabulary |= {label: int(class_id)} if class_id.isdecimal() else {}
    _drop_unset(items)
    tracks = {item["id"]: int(item["id"]) for item in items if (item["id"] or "").isdecimal()}
    source = Source(vocabulary=vocabulary, temporary_ids=made_up_ids(items), tracks=tracks)
    return Scene(entities_from(items, size, skip_empty=True), source=source, viewpoint=_viewpoint(frame))


def _frame(message: Any, detections: list[Any]) -> str:
    frames = sorted({frame_of(one) or frame_of(message) for one in detections or [message]})
    if len(frames) > 1:
        raise InputError(f'they are in several frames, "{frames[0]}" and "{frames[1]}"; transform them into one')
    return frames[0]


def _viewpoint(frame: str) -> Pose | None:
    return LEVEL_CAMERA if "optical" in frame or frame.endswith(_ON_THE_ROBOT) else None


def _tracks(detections: list[Any]) -> list[str | None]:
    """Some nodes put the class in the id. One that occurs twice follows no single thing."""
    ids = [str(getattr(one, "id", getattr(one, "tracking_id", ""))).strip() for one in detections]
    counts = Counter(ids)
    return [name if name not in ("", str(UNTRACKED)) and counts[name] == 1 else None for name in ids]


def _hypothesis(result: Any) -> tuple[str, float]:
    """Before Galactic, the class and score were fields of the result itself."""
    hypothesis = getattr(result, "hypothesis", result)
    class_id = hypothesis.class_id if hasattr(hypothesis, "class_id") else hypothesis.id
    return str(class_id).strip(), float(hypothesis.score)


def _label(class_id: str, names: Mapping[Any, str] | None) -> str:
    if names and class_id in names:
        return str(names[class_id])
    if not class_id.removeprefix("-").isdecimal():
        return class_id or UNNAMED
    if names is None:
        raise InputError(f"its class is the number {class_id}; give the classes' names as labels")
    if int(class_id) not in names:
        raise InputError(f"the labels have no name for class {class_id}")
    return str(names[int(class_id)])


def _drop_unset(items: list[dict[str, Any]]) -> None:
    """A field that a node never fills in is zero throughout, and says neither "absent" nor "facing along x"."""
    has_scores, has_fronts = any(item["score"] for item in items), any(item.get("is_turned") for item in items)
    for item in items:
        upright_size = item.pop("size_along_the_axes", None)
        item.pop("is_turned", None)
        if not has_scores:
            item["score"] = None
        if "centre" in item and not has_fronts:
            item.update(yaw=None, size=upright_size)


def _box(bbox: Any) -> list[float]:
    """The upright box round it. Before Humble, its centre was a geometry_msgs Pose2D, which has no `position`."""
    middle = getattr(bbox.center, "position", bbox.center)
    stated = [middle.x, middle.y, bbox.size_x, bbox.size_y, bbox.center.theta]
    x, y, width, height, theta = finite_numbers(stated, "bbox", "a centre, a size and an angle", (5,)).tolist()
    _check_size([width, height])
    cosine, sine = abs(math.cos(theta)), abs(math.sin(theta))
    across, down = (width * cosine + height * sine) / 2, (width * sine + height * cosine) / 2
    return [round(corner, 2) for corner in (x - across, y - down, x + across, y + down)]


def _solid(detection: Any, best: Any, is_optical: bool) -> dict[str, Any]:
    """A tilted box becomes the upright one round it."""
    pose, size = detection.bbox.center, _vector(detection.bbox.size, "size")
    _check_size(size.tolist())
    if best and not (size.any() or _vector(pose.position, "position").any()):  # a pose estimator gives no box
        pose = best.pose.pose
    to_scene = optical_axes(LEVEL_CAMERA).T if is_optical else _UNTURNED
    own = _rotation(pose.orientation)
    axes = to_scene @ own
    heading = axes[:, 0] if abs(axes[2, 0]) < _STEEP else axes[:, 1]
    yaw = math.atan2(heading[1], heading[0])
    unturn = np.array([[math.cos(yaw), math.sin(yaw), 0], [-math.sin(yaw), math.cos(yaw), 0], [0, 0, 1]])

    def extent(turned: Floats) -> list[float] | None:
        return (np.abs(turned) @ size).round(6).tolist() if size.any() else None

    return {
        "centre": (to_scene @ _vector(pose.position, "position")).tolist(),
        "size": extent(unturn @ axes),
        "yaw": round(yaw, 6),
        "size_along_the_axes": extent(axes),
        "is_turned": not np.allclose(own, _UNTURNED),
    }


def _rotation(orientation: Any) -> Floats:
    """ROS 1 leaves an unset quaternion at zero."""
    from scipy.spatial.transform import Rotation

    stated = [orientation.x, orientation.y, orientation.z, orientation.w]
    quaternion = finite_numbers(stated, "orientation", "x, y, z and w", (4,))
    return np.asarray(Rotation.from_quat(quaternion).as_matrix()) if quaternion.any() else _UNTURNED


def _vector(vector: Any, what: str) -> Floats:
    return finite_numbers([vector.x, vector.y, vector.z], what, "x, y and z", (3,))


def _check_size(sides: list[float]) -> None:
    if min(sides) < 0:
        raise InputError(f"its size, {sides}, is negative")
