"""Which way the axes of a message's frame point, and so how its positions become the scene's, where z is up."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.depth import LEVEL_CAMERA
from whichone.core.errors import InputError
from whichone.core.pose import Point, Pose, optical_axes
from whichone.formats.files import naming
from whichone.formats.numbers import finite_numbers
from whichone.formats.ros.messages import check_kind, frame_of, rotation_of, vector_of

Axes = Literal["optical", "body", "world"]

# Only REP 103 and REP 105 give names a meaning. Others prove nothing: RealSense's camera_link has x forward, and
# Azure Kinect's rgb_camera_link has z forward.
_NAMES: dict[Axes, str] = {
    "optical": r"optical",
    "body": r"(^|[/_])base_(link|footprint)$",
    "world": r"(^|[/_])(map|odom|world)(_[^/]*)?$",
}
_ON_A_ROBOT = r"cam|_link$"
_FORWARD_AND_UP: dict[Axes, tuple[Point, Point]] = {"optical": ((0, 0, 1), (0, -1, 0)), "body": ((1, 0, 0), (0, 0, 1))}
_EDGE_OF_VIEW = 0.4  # metres ahead for each metre aside, at the corner of a view that is 136 degrees across


@dataclass(frozen=True, eq=False)
class Placement:
    """From a message's frame to the scene's axes, and where the scene is seen from."""

    rotation: Floats
    translation: Floats
    viewpoint: Pose | None

    def moved(self, point: Floats) -> Floats:
        return np.asarray(self.rotation @ point + self.translation)


def axes_of(frame: str, stated: Axes | None = None) -> Axes | None:
    """As the user states them, or else as the name does."""
    if stated is not None and stated not in get_args(Axes):
        raise InputError(f'axes are "optical", "body" or "world", not {stated!r:.40}')
    return stated or next((axes for axes, name in _NAMES.items() if re.search(name, frame.lower())), None)


def placement_of(frame: str, axes: Axes | None, transform: Any, positions: Floats) -> Placement:
    """`positions` are those of the things, a row each. Without a transform, the frame is taken to be level."""
    if transform is not None:
        with naming("the transform"):
            return _transformed(frame, axes, transform)
    if axes == "optical":
        return Placement(optical_axes(LEVEL_CAMERA).T, np.zeros(3), LEVEL_CAMERA)
    if axes is None and _could_be_in_view(positions):
        raise InputError(
            f'the name of their frame, "{frame}", does not say which way its axes point. Give tf\'s transform from it '
            'to base_link or map as transform=, or give axes="optical" (z forward, y down), axes="body" (x forward, '
            'z up) or axes="world" (z up, and nobody at the origin)'
        )
    is_at_origin = axes == "body" or (axes is None and re.search(_ON_A_ROBOT, frame.lower()))
    return Placement(np.eye(3), np.zeros(3), LEVEL_CAMERA if is_at_origin else None)


def _could_be_in_view(positions: Floats) -> bool:
    """Of a camera that looks along z. If nothing is, the frame is not an optical one."""
    return bool((positions[:, 2] > _EDGE_OF_VIEW * np.linalg.norm(positions[:, :2], axis=1)).any())


def _transformed(frame: str, axes: Axes | None, transform: Any) -> Placement:
    rotation, translation = _motion(getattr(transform, "transform", transform))
    target, source = frame_of(transform), str(getattr(transform, "child_frame_id", "")).lstrip("/")
    if frame and source and source != frame:
        if target != frame:
            raise InputError(f'it is from "{source}" to "{target}", and the message is in "{frame}"')
        rotation, translation, target = rotation.T, -rotation.T @ translation, source  # it was looked up backwards
    if axes_of(target) == "optical":
        raise InputError(f'it leads to "{target}"; give one to a frame whose z is up, such as base_link or map')
    position = _point(translation)
    if axes in _FORWARD_AND_UP:
        forward, up = _FORWARD_AND_UP[axes]
        return Placement(rotation, translation, Pose(position, _point(rotation @ forward), _point(rotation @ up)))
    if axes is None and re.search(_ON_A_ROBOT, frame.lower()):
        return Placement(rotation, translation, Pose(position))
    return Placement(rotation, translation, LEVEL_CAMERA if axes_of(target) == "body" else None)


def _motion(transform: Any) -> tuple[Floats, Floats]:
    """The rotation and the translation."""
    if not isinstance(transform, np.ndarray | list | tuple):
        check_kind(transform, "geometry_msgs TransformStamped or Transform", "rotation", "translation")
        return rotation_of(transform.rotation), vector_of(transform.translation, "translation")
    matrix = finite_numbers(transform, "transform", "a 4 x 4 matrix", (4, 4))
    rotation = matrix[:3, :3]
    is_a_turn = np.allclose(rotation @ rotation.T, np.eye(3), atol=0.01) and np.linalg.det(rotation) > 0
    if not (is_a_turn and np.allclose(matrix[3], (0, 0, 0, 1))):
        raise InputError("a matrix must hold a rotation, with the translation in its last column")
    return rotation, matrix[:3, 3]


def _point(vector: Floats) -> Point:
    x, y, z = (vector.round(6) + 0.0).tolist()
    return x, y, z
