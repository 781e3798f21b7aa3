"""Where somebody is in a room. Axes are right-handed with z up, in metres, as in ROS."""

from dataclasses import dataclass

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

    def to_dict(self) -> dict[str, list[float]]:
        """The pose as a scene file states it."""
        return {key: list(point) for key, point in vars(self).items() if point is not None}
