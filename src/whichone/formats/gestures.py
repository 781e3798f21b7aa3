"""A caller's `at` or `ray`, checked against the scene that it points into."""

import math
from collections.abc import Sequence

import numpy as np

from whichone.core.errors import InputError
from whichone.core.gesture import Gesture, Pixel, Ray
from whichone.core.scene import Scene
from whichone.formats.numbers import finite_numbers

PixelLike = Sequence[float] | np.ndarray | str
RayLike = Sequence[Sequence[float] | np.ndarray] | PixelLike


def gesture_of(at: PixelLike | None, ray: RayLike | None) -> Gesture | None:
    if at is not None and ray is not None:
        raise InputError('a gesture is either "at" or "ray", not both')
    if at is not None:
        return Pixel(*finite_numbers(at, "at", "a pixel's x and y", (2,)).tolist())
    if ray is None:
        return None
    form = "an origin and a direction, each with x, y and z"
    origin, direction = finite_numbers(ray, "ray", form, (2, 3), (6,)).reshape(2, 3)
    if not (length := math.hypot(*direction)):
        raise InputError("the ray's direction has no length")
    return Ray(tuple(origin.tolist()), tuple((direction / length).tolist()))


def checked_gesture(gesture: Gesture | None, scene: Scene) -> Gesture | None:
    if gesture is None:
        return None
    if isinstance(gesture, Ray):
        has_depth = scene.photo is not None and scene.photo.depth is not None
        if not (scene.is_room or has_depth or any(entity.centre for entity in scene.entities)):
            raise InputError('a ray needs a scene with positions; give its depth, or point with "at"')
    elif scene.photo is not None:
        width, height = scene.photo.size
        if not (0 <= gesture.x <= width and 0 <= gesture.y <= height):
            raise InputError(f"the pixel ({gesture.x:g}, {gesture.y:g}) is outside the photo, of {width} x {height}")
    elif not all(entity.xyxy for entity in scene.entities):
        raise InputError('"at" is a pixel, and this scene is no picture; point with "ray"')
    return gesture
