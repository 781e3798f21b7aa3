"""What to call a thing in a list or an explanation, where its id would tell the reader nothing.

Unlike the speaker, it looks at no pixels and asks no listener, so it can name thousands of things at every turn.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from whichone.core import boxes as box_math
from whichone.core.description import Description, Rank
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.space.scales import axes_of

Place = Callable[[Entity], float | None]  # along an axis, where the scene gives it
Axis = tuple[str, str, Place]  # after the keys of the ranks that count from its two ends


class Namer:
    """Names each of some things by its label. Like things also get their stated colour, and then their place.

    `unmarked` gives the further things that a label may be true of. They get no name, and are never counted.
    """

    def __init__(
        self, things: Iterable[Entity], scene: Scene, unmarked: Callable[[str], Sequence[Entity]] = lambda _: ()
    ) -> None:
        self._scene, self._unmarked = scene, unmarked
        self._by_label: dict[str, list[Entity]] = defaultdict(list)
        for thing in things:
            self._by_label[thing.label].append(thing)
        self._described: dict[str, Description] = {}

    def phrase(self, thing: Entity) -> str:
        return ENGLISH.realise(self.description(thing))

    def description(self, thing: Entity) -> Description:
        if thing.id not in self._described:
            self._describe(self._by_label[thing.label])
        return self._described[thing.id]

    def _describe(self, like: Sequence[Entity]) -> None:
        noun, unmarked = ENGLISH.nouns.name_of(like[0].label), self._unmarked(like[0].label)
        by_looks: dict[Description, list[Entity]] = defaultdict(list)
        for thing in like:
            colours = ENGLISH.qualities.listed_colours(thing) if len(like) > 1 else ()
            by_looks[Description(type=noun, colours=colours)].append(thing)
        if Description(type=noun) in by_looks:  # a thing with no colour can be told from the others only by its place
            by_looks = {Description(type=noun): list(like)}
        for looks, things in by_looks.items():
            axes = _room_axes(self._scene) if self._scene.is_room else _picture_axes([*things, *unmarked])
            ranks = _ranks(things, (), axes) | _ranks(things, unmarked, axes)
            self._described |= {thing.id: replace(looks, ranks=ranks.get(thing.id, ())) for thing in things}


def _ranks(things: Sequence[Entity], unmarked: Sequence[Entity], axes: Sequence[Axis]) -> dict[str, tuple[Rank]]:
    """For each, on the first axis where no other is level with it, and from an end with nothing unmarked before it."""
    ranks: dict[str, tuple[Rank]] = {}
    for first_end, last_end, place_of in axes:
        places, not_to_pass = _places(things, place_of), _places(unmarked, place_of).values()
        in_order = sorted([*places.values(), *not_to_pass])
        for one, place in places.items():
            before, up_to = bisect_left(in_order, place), bisect_right(in_order, place)
            from_first = [Rank(first_end, up_to)] * all(other > place for other in not_to_pass)
            from_last = [Rank(last_end, len(in_order) - before)] * all(other < place for other in not_to_pass)
            usable = from_last + from_first if up_to == len(in_order) else from_first + from_last
            if usable and up_to - before == 1 < len(in_order):
                ranks.setdefault(one, (usable[0],))
    return ranks


def _places(things: Sequence[Entity], place_of: Place) -> dict[str, float]:
    return {thing.id: round(place, 2) for thing in things if (place := place_of(thing)) is not None}


def _picture_axes(things: Sequence[Entity]) -> list[Axis]:
    """The one along which they are spread comes first, so that a pile is counted from the top."""
    boxes = box_math.stack(thing.xyxy for thing in things if thing.xyxy)
    return [_PICTURE_AXES[axis] for axis in axes_of(boxes)] if len(boxes) > 1 else []


_PICTURE_AXES: list[Axis] = [
    ("left", "right", lambda thing: thing.xyxy[0] + thing.xyxy[2] if thing.xyxy else None),
    ("top", "bottom", lambda thing: thing.xyxy[1] + thing.xyxy[3] if thing.xyxy else None),
]


def _room_axes(scene: Scene) -> list[Axis]:
    """A room has no left unless it says which way is faced."""

    def along(x: float, y: float, z: float) -> Place:
        return lambda thing: x * thing.centre[0] + y * thing.centre[1] + z * thing.centre[2] if thing.centre else None

    if scene.viewpoint is None or scene.viewpoint.facing is None:
        return []
    ahead_x, ahead_y, _ = scene.viewpoint.facing
    return [("left", "right", along(ahead_y, -ahead_x, 0)), ("top", "bottom", along(0, 0, -1))]
