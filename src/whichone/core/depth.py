"""A depth frame, and the camera that took it."""

from dataclasses import dataclass, field

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.pose import Pose, optical_axes

Intrinsics = tuple[float, float, float, float]  # fx, fy, cx, cy in pixels

LEVEL_CAMERA = Pose((0, 0, 0), facing=(1, 0, 0), up=(0, 0, 1))


@dataclass(frozen=True, eq=False)
class Depth:
    """For each pixel of a photo, the metres along the optical axis, or NaN for no reading."""

    metres: Floats = field(repr=False)
    intrinsics: Intrinsics
    camera: Pose = LEVEL_CAMERA

    def seen_at(self, columns: np.ndarray, rows: np.ndarray) -> Floats:
        """The points at these pixels, in the camera's optical frame: x right, y down, z forward."""
        fx, fy, cx, cy = self.intrinsics
        ahead = self.metres[rows, columns].astype(float)
        return np.stack([(columns - cx) / fx * ahead, (rows - cy) / fy * ahead, ahead], -1)

    def pixels_of(self, points: Floats) -> tuple[Floats, Floats]:
        """Where points of the scene show, and how far ahead each is. One that is not ahead has no true pixel."""
        fx, fy, cx, cy = self.intrinsics
        seen = (points - self.camera.position) @ optical_axes(self.camera).T
        ahead = seen[:, 2]
        return seen[:, :2] / np.where(ahead > 0, ahead, 1)[:, None] * (fx, fy) + (cx, cy), ahead
