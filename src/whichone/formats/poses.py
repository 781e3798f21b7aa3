"""Check where things and people are in a room: centres, sizes, turns and poses."""

import math
from collections.abc import Mapping
from typing import Any, TypedDict

from whichone.core.errors import InputError
from whichone.core.pose import Point, Pose
from whichone.formats import fields
from whichone.formats.files import naming

SOLID_KEYS = ("centre", "center", "size", "yaw")
POSE_KEYS = ("viewpoint", "speaker")

_MOST_YAW = 4 * math.pi  # the sum of two angles, which a program may not have wrapped


class Solid(TypedDict, total=False):
    centre: Point
    size: Point | None
    yaw: float | None


def solid_of(entity: Mapping[str, Any]) -> Solid:
    """The arguments of an Entity that place it in a room. There are none without a centre."""
    centres = {fields.three_numbers(entity[key], key) for key in ("centre", "center") if key in entity}
    if len(centres) > 1:
        raise InputError('"centre" and "center" differ; give one of them')
    if not centres:
        if stray := next((key for key in SOLID_KEYS if key in entity), None):
            raise InputError(f'"{stray}" needs a "centre"; give that, or put it under "attributes" or "data"')
        return {}
    return {
        "centre": centres.pop(),
        "size": _size(entity["size"]) if "size" in entity else None,
        "yaw": _yaw(entity["yaw"]) if "yaw" in entity else None,
    }


def pose_under(key: str, stated: Mapping[str, Any]) -> Pose | None:
    """The viewpoint or the speaker of a scene, from a dictionary or a Pose."""
    if (value := stated.get(key)) is None:
        return None
    with naming(f'"{key}"'):
        pose = fields.record(vars(value) if isinstance(value, Pose) else value, "it")
        fields.check_keys(pose, ("position", "facing", "up"))
        position = fields.three_numbers(fields.required(pose, "position"), "position")
        facing = fields.three_numbers(pose["facing"], "facing") if "facing" in pose else None
        if facing is not None and not any(facing):
            raise InputError('"facing" has no length; give a direction such as [1, 0, 0], or leave it out')
        return Pose(position, facing, fields.three_numbers(pose["up"], "up") if "up" in pose else None)


def _size(value: Any) -> Point:
    size = fields.three_numbers(value, "size")
    if min(size) < 0:
        raise InputError(f'"size" must not be negative, but has {min(size):g}')
    return size


def _yaw(value: Any) -> float:
    if abs(yaw := fields.number(value, "yaw")) > _MOST_YAW:
        raise InputError(f'"yaw" is in radians, and {yaw:g} is more than two full turns; convert it from degrees')
    return yaw
