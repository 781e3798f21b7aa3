"""What to call a thing in a list or an explanation, where its id would tell the reader nothing.

Unlike the speaker, it looks at no pixels and asks no listener, so it can name thousands of things at every turn.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from whichone.core.description import Description, Rank
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH

Place = Callable[[Entity], float | None]  # along an axis, where the scene gives it
Axis = tuple[str, str, Place]  # after the keys of the ranks that count from its two ends


class Namer:
    """Names each of some things by its label. Like things also get their stated colour, and then their place."""

    def __init__(self, things: Iterable[Entity], scene: Scene) -> None:
        self._axes = _room_axes(scene) if scene.is_room else _PICTURE_AXES
        self._by_label: dict[str, list[Entity]] = defaultdict(list)
        for thing in things:
            self._by_label[thing.label].append(thing)
        self._described: dict[str, Description] = {}

    def phrase(self, thing: Entity) -> str:
        if thing.id not in self._described:
            self._describe(self._by_label[thing.label])
        return ENGLISH.realise(self._described[thing.id])

    def _describe(self, like: Sequence[Entity]) -> None:
        noun = ENGLISH.nouns.name_of(like[0].label)
        by_looks: dict[Description, list[Entity]] = defaultdict(list)
        for thing in like:
            colours = ENGLISH.qualities.listed_colours(thing) if len(like) > 1 else ()
            by_looks[Description(type=noun, colours=colours)].append(thing)
        if Description(type=noun) in by_looks:  # a thing with no colour can be told from the others only by its place
            by_looks = {Description(type=noun): list(like)}
        for looks, things in by_looks.items():
            ranks = _ranks(things, self._axes) if len(things) > 1 else {}
            self._described |= {thing.id: replace(looks, ranks=ranks.get(thing.id, ())) for thing in things}


def _ranks(things: Sequence[Entity], axes: Sequence[Axis]) -> dict[str, tuple[Rank]]:
    """For each, on the first axis where no other is level with it."""
    ranks: dict[str, tuple[Rank]] = {}
    for first_end, last_end, place_of in axes:
        places = {thing.id: round(place, 2) for thing in things if (place := place_of(thing)) is not None}
        in_order = sorted(places.values())
        for one, place in places.items():
            before, up_to = bisect_left(in_order, place), bisect_right(in_order, place)
            if up_to - before == 1 < len(in_order):
                ranks.setdefault(one, (Rank(last_end) if up_to == len(in_order) else Rank(first_end, up_to),))
    return ranks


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
