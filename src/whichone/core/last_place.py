"""Where a thing was last seen, for when the scene's boxes and positions no longer show it."""

from dataclasses import dataclass

from whichone.core.pose import Point


@dataclass(frozen=True)
class LastPlace:
    relation: str  # on, in or near
    landmark: str  # an id
    centre: Point | None = None  # the thing's own. Once it has another, this place is out of date
