"""Pointing gestures."""

from dataclasses import dataclass

from whichone.core.pose import Point


@dataclass(frozen=True)
class Pixel:
    """A place in a picture, in the pixels of its boxes."""

    x: float
    y: float


@dataclass(frozen=True)
class Ray:
    """In the scene's axes. The direction has length one."""

    origin: Point
    direction: Point


Gesture = Pixel | Ray
