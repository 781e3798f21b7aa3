"""Where somebody is in a room. Axes are right-handed with z up, in metres, as in ROS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Pose:
    """A position, and the direction that is faced from there.

    Args:
        position: x, y and z in metres.
        facing: A direction of any length but zero. Without it, the middle of the scene is faced.
        up: Where the top of a camera points, if it is rolled. Only `to_camera` and `from_camera` use it.

    Example:
        >>> Pose((0, 0, 1.3), facing=(1, 0, 0)).to_dict()
        {'position': [0, 0, 1.3], 'facing': [1, 0, 0]}
    """

    position: Point
    facing: Point | None = None
    up: Point | None = None

    def __post_init__(self) -> None:
        for key, point in list(vars(self).items()):  # a program may give a list or an array, and change it later
            numbers = point.tolist() if hasattr(point, "tolist") else point
            if isinstance(numbers, list | tuple):
                plain = tuple(number.tolist() if hasattr(number, "tolist") else number for number in numbers)
                object.__setattr__(self, key, plain)

    def to_camera(self, point: Sequence[float]) -> Point:
        """Express a point of the scene in the optical frame of a camera with this pose.

        Args:
            point: x, y and z in the scene's axes.

        Returns:
            Metres to the right, down and forward.

        Example:
            Pose((0, 0, 0), facing=(1, 0, 0)).to_camera((2, 0, 1))  # (0.0, -1.0, 2.0)
        """
        x, y, z = (optical_axes(self) @ np.subtract(point, self.position)).tolist()
        return x, y, z

    def from_camera(self, point: Sequence[float]) -> Point:
        """Express a point of the camera's optical frame in the scene's axes.

        Args:
            point: Metres to the right, down and forward.

        Returns:
            x, y and z in the scene's axes.

        Example:
            Pose((0, 0, 0), facing=(1, 0, 0)).from_camera((0, -1, 2))  # (2.0, 0.0, 1.0)
        """
        x, y, z = (np.asarray(point) @ optical_axes(self) + self.position).tolist()
        return x, y, z

    def to_dict(self) -> dict[str, list[float]]:
        """Return the pose as a scene file states it.

        Example:
            Pose((0, 0, 1.3)).to_dict()["position"]
        """
        return {key: list(point) for key, point in vars(self).items() if point is not None}


def optical_axes(camera: Pose) -> Floats:
    """Its right, down and forward, a row each."""
    forward = np.array(camera.facing or (0, 0, 0), dtype=float)
    right = np.cross(forward, camera.up or (0, 0, 1))
    if not right.any():
        raise InputError('a camera needs "facing", and an "up" that is not along it')
    axes = np.array([right, np.cross(forward, right), forward])
    return np.asarray(axes / np.linalg.norm(axes, axis=1, keepdims=True))


def as_pose(value: Any, what: str) -> Pose | None:
    """A Pose for its dictionary. Its numbers are checked with the rest of the scene."""
    if value is None or isinstance(value, Pose):
        return value
    if isinstance(value, Mapping) and value.keys() - {"facing", "up"} == {"position"}:
        return Pose(**value)
    raise InputError(f'"{what}" must be a Pose, or a dictionary of "position" and optional "facing", not {value!r:.60}')
