"""Place names in a picture so that none covers another."""

from collections.abc import Iterator

from whichone.core.boxes import Box

_STEPS = 4  # rings of places round a thing


class Labels:
    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._taken: list[Box] = []

    def reserve(self, box: Box) -> None:
        self._taken.append(box)

    def place(self, thing: Box, width: float, height: float, on_it: bool, rings: int = _STEPS) -> Box | None:
        """The nearest free place, which is then taken."""
        for x, y in _middles(thing, width, height, on_it, rings):
            spot = x - width / 2, y - height / 2, x + width / 2, y + height / 2
            is_inside = min(spot[:2]) >= 0 and spot[2] <= self._size[0] and spot[3] <= self._size[1]
            if is_inside and not any(overlap(spot, other) for other in self._taken):
                self.reserve(spot)
                return spot
        return None


def overlap(one: Box, other: Box) -> bool:
    across = one[0] < other[2] and other[0] < one[2]
    down = one[1] < other[3] and other[1] < one[3]
    return across and down


def _middles(thing: Box, width: float, height: float, on_it: bool, rings: int) -> Iterator[tuple[float, float]]:
    left, top, right, bottom = thing
    x, y = (left + right) / 2, (top + bottom) / 2
    if on_it:
        downs = [step * height for step in (0, 1, -1, 1.5, 2, -2, 2.5) if abs(step) * height <= (bottom - top) / 2]
        acrosses = [step * width for step in (0, -0.3, 0.3, -0.6, 0.6) if abs(step) * width <= (right - left) / 2]
        yield from ((x + across, y + down) for across in acrosses for down in downs)
    for ring in range(rings):
        gap = 3 + ring * height
        above, below = top - gap - height / 2, bottom + gap + height / 2
        before, after = left - gap - width / 2, right + gap + width / 2
        yield from ((x, above), (after, y), (before, y), (x, below), (after, above), (before, above))
