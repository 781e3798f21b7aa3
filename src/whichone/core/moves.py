"""Where one thing is to end up."""

from dataclasses import dataclass
from typing import Any

from whichone.core.pose import Point


@dataclass(frozen=True)
class Move:
    """Where a step puts one thing.

    Attributes:
        id: The thing's.
        position: Where its centre is to end up, in a scene with metres.
        at: In a picture without depth, the x and y of the free pixel on which it is to be set down.
        size: Its extent at the end, if it has to be turned: a spoon stands on end in a mug.
        yaw: With `size`, how far that box is turned about z.

    Example:
        command("examples/room.json", "put the red cup on the counter").steps[0].moves[0].id  # 'cup1'
    """

    id: str
    position: Point | None = None
    at: tuple[int, int] | None = None
    size: Point | None = None
    yaw: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return its id and position, and any `at`, `size` and `yaw`, as values that JSON can hold.

        Example:
            move.to_dict()["position"]
        """
        optional = {name: list(value) for name, value in (("at", self.at), ("size", self.size)) if value}
        turned = {"yaw": self.yaw} if self.yaw else {}
        return {"id": self.id, "position": self.position and list(self.position), **optional, **turned}
