"""Where somebody is in a room. Axes are right-handed with z up, in metres, as in ROS."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from whichone.core.errors import InputError

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Pose:
    """A position, and the direction that is faced from there.

    Args:
        position: x, y and z in metres.
        facing: A direction of any length but zero. Without it, the middle of the scene is faced.

    Example:
        >>> Pose((0, 0, 1.3), facing=(1, 0, 0)).to_dict()
        {'position': [0, 0, 1.3], 'facing': [1, 0, 0]}
    """

    position: Point
    facing: Point | None = None

    def __post_init__(self) -> None:
        for key, point in list(vars(self).items()):  # a program may give a list or an array, and change it later
            numbers = point.tolist() if hasattr(point, "tolist") else point
            if isinstance(numbers, list | tuple):
                plain = tuple(number.tolist() if hasattr(number, "tolist") else number for number in numbers)
                object.__setattr__(self, key, plain)

    def to_dict(self) -> dict[str, list[float]]:
        """Return the pose as a scene file states it.

        Example:
            Pose((0, 0, 1.3)).to_dict()["position"]
        """
        return {key: list(point) for key, point in vars(self).items() if point is not None}


def as_pose(value: Any, what: str) -> Pose | None:
    """A Pose for its dictionary. Its numbers are checked with the rest of the scene."""
    if value is None or isinstance(value, Pose):
        return value
    if isinstance(value, Mapping) and value.keys() - {"facing"} == {"position"}:
        return Pose(**value)
    raise InputError(f'"{what}" must be a Pose, or a dictionary of "position" and optional "facing", not {value!r:.60}')
