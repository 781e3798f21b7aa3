"""Where vision_msgs' detections are: in pixels, in metres, or both."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.formats.numbers import finite_numbers
from whichone.formats.ros.frames import Placement
from whichone.formats.ros.messages import rotation_of, vector_of

_FLAT = 0.011  # depthai-ros gives a box of pixels a thickness of 0.01
_SLACK = 1  # metres by which a thing's own origin may lie outside its box
_LONGEST_SIDE, _FARTHEST_SEEN = 30, 100  # metres, for the median of a message
_ROWS_APART, _SHORTEST_FOCUS = 5, 100  # pixels
_SLOPES_APART = 0.03  # about two degrees


@dataclass(frozen=True, eq=False)
class Place:
    """In the message's own frame. `size` is along the box's own axes, which `turn` gives."""

    xyxy: list[float] | None = None
    position: Floats | None = None
    size: Floats | None = None
    turn: Floats = field(default_factory=lambda: np.eye(3))

    def in_scene(self, placement: Placement | None) -> dict[str, Any]:
        """The keys of an entity. A box has no front, so it gets no yaw, and becomes the unturned box round it."""
        if placement is None or self.position is None:
            return {"xyxy": self.xyxy}
        size = None if self.size is None else (np.abs(placement.rotation @ self.turn) @ self.size).round(6).tolist()
        return {"xyxy": self.xyxy, "centre": placement.moved(self.position).tolist(), "size": size}


def pose_of(result: Any) -> Any:
    """That of a hypothesis, if the node has filled it in."""
    pose = getattr(getattr(result, "pose", None), "pose", None)
    return pose if pose is not None and any((pose.position.x, pose.position.y, pose.position.z)) else None


def are_pixels(boxes: Sequence[Any], poses: Sequence[Any], is_optical: bool) -> bool:
    """Whether BoundingBox3D holds boxes of the image, as depthai-ros has it. Those are flat, and lie at z = 0."""
    if not all(box.center.position.z == 0 and box.size.z <= _FLAT for box in boxes):
        return False
    if not any(box.center.position.x or box.center.position.y for box in boxes):
        return False
    return is_optical or any(pose and pose.position.z > _FLAT for pose in poses)  # else they may be rugs on a floor


def in_image(bbox: Any, pose: Any) -> Place:
    """A stereo camera may add a position, which is zero or NaN where it has no reading."""
    position = np.array([pose.position.x, pose.position.y, pose.position.z], float) if pose else np.zeros(3)
    return Place(_upright_box(bbox), position if np.isfinite(position).all() and position[2] > 0 else None)


def in_space(bbox: Any, pose: Any) -> Place:
    """A pose estimator may leave the box's centre unset, and its size too."""
    size, centre = vector_of(bbox.size, "size"), vector_of(bbox.center.position, "position")
    _check_size(size.tolist())
    position = vector_of(pose.position, "position") if pose else centre
    if pose and not centre.any():
        return Place(None, position, size if size.any() else None, rotation_of(pose.orientation))
    if np.linalg.norm(position - centre) > np.linalg.norm(size) / 2 + _SLACK:
        raise InputError(
            f"its box is at {centre.round(2).tolist()} and its pose at {position.round(2).tolist()}; "
            "give both in metres and in one frame, or leave one at zero"
        )
    return Place(None, centre, size if size.any() else None, rotation_of(bbox.center.orientation))


def with_y_down(places: Sequence[Place], height: int | None, is_usually_up: bool) -> list[Place]:
    """DepthAI's firmware has y up, although its frame is called optical. The rows of the boxes show which way it is."""
    seen = [((one.xyxy[1] + one.xyxy[3]) / 2, one.position) for one in places if one.xyxy and one.position is not None]
    rows, slopes = [row for row, _ in seen], [position[1] / position[2] for _, position in seen]
    if height and rows and np.ptp(rows) < _ROWS_APART:  # the camera's axis meets the middle row
        rows, slopes = [*rows, height / 2], [*slopes, 0]
    is_shown = bool(rows) and np.ptp(rows) >= _ROWS_APART
    is_up = np.cov(rows, slopes)[0, 1] < 0 if is_shown else is_usually_up
    flip = np.array([1, -1 if is_up else 1, 1])
    return [one if one.position is None else replace(one, position=one.position * flip) for one in places]


def with_sizes(places: Sequence[Place]) -> list[Place]:
    """Boxes that lie apart show the focal length, and so how large things are. Each is as deep as its shorter side."""
    seen = [(np.reshape(one.xyxy, (2, 2)), one.position) for one in places if one.xyxy and one.position is not None]
    pixels, slopes = np.array([box.mean(0) for box, _ in seen]), np.array([at[:2] / at[2] for _, at in seen])
    across, down = (_focal_length(slopes[:, axis], pixels[:, axis]) if seen else None for axis in (0, 1))
    focal = np.array([across or down or 0, down or across or 0])  # they differ if the image was squeezed for a network

    def sized(place: Place) -> Place:
        if place.xyxy is None or place.position is None or not focal.all():
            return place
        sides = np.subtract(place.xyxy[2:], place.xyxy[:2]) * place.position[2] / focal
        return replace(place, size=np.append(sides, sides.min()))

    return [*map(sized, places)]


def _focal_length(slopes: Floats, pixels: Floats) -> float | None:
    if np.ptp(slopes) < _SLOPES_APART:
        return None
    focal = float(np.polyfit(slopes, pixels, 1)[0])
    return focal if focal >= _SHORTEST_FOCUS else None


def check_metres(places: Sequence[Place], is_optical: bool) -> None:
    sides = [one.size.max() for one in places if one.size is not None]
    distances = [one.position[2] for one in places if one.position is not None and is_optical]
    for what, lengths, most in (("long", sides, _LONGEST_SIDE), ("away", distances, _FARTHEST_SEEN)):
        if lengths and (median := np.median(lengths)) > most:
            raise InputError(f"things would be {median:g} metres {what}, so they are in another unit; give metres")


def _upright_box(bbox: Any) -> list[float]:
    """The one round it. Before Humble, its centre was a geometry_msgs Pose2D, which has no `position`."""
    middle = getattr(bbox.center, "position", bbox.center)
    sides = (bbox.size.x, bbox.size.y) if hasattr(bbox, "size") else (bbox.size_x, bbox.size_y)
    stated = [middle.x, middle.y, *sides, getattr(bbox.center, "theta", 0)]
    x, y, width, height, theta = finite_numbers(stated, "bbox", "a centre, a size and an angle", (5,)).tolist()
    _check_size([width, height])
    cosine, sine = abs(math.cos(theta)), abs(math.sin(theta))
    across, down = (width * cosine + height * sine) / 2, (width * sine + height * cosine) / 2
    return [round(corner, 4) for corner in (x - across, y - down, x + across, y + down)]


def _check_size(sides: list[float]) -> None:
    if min(sides) < 0:
        raise InputError(f"its size, {sides}, is negative")
