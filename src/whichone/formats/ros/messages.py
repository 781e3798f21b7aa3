"""What all messages share."""

from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.formats.numbers import finite_numbers


def check_kind(message: Any, kind: str, *fields: str) -> None:
    if not all(hasattr(message, field) for field in fields):
        raise InputError(f"this must be a {kind} message, not {type(message).__name__}")


def frame_of(message: Any) -> str:
    """tf2 drops the slash that ROS 1 put before a name."""
    return str(getattr(getattr(message, "header", None), "frame_id", "")).lstrip("/")


def vector_of(vector: Any, what: str) -> Floats:
    check_kind(vector, "geometry_msgs Point or Vector3", "x", "y", "z")
    return finite_numbers([vector.x, vector.y, vector.z], what, "x, y and z", (3,))


def rotation_of(orientation: Any) -> Floats:
    """ROS 1 leaves an unset quaternion at zero."""
    from scipy.spatial.transform import Rotation

    stated = [orientation.x, orientation.y, orientation.z, orientation.w]
    quaternion = finite_numbers(stated, "orientation", "x, y, z and w", (4,))
    return np.asarray(Rotation.from_quat(quaternion).as_matrix()) if quaternion.any() else np.eye(3)
