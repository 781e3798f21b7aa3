"""Ways to say where an entity is that are true of it and of none of its rivals."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank, Relation
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.space.frames import Picture
from whichone.space.scales import AXES, axes_of, depth_from_size
from whichone.space.tuning import PLAIN
from whichone.speaker.landmarks import by_landmarks
from whichone.speaker.rooms.room_places import Comparison, are_placed

FURTHEST_COUNT = 3  # in a photo, where nobody counts further, and no two people would count the same things


def places_of(entity: Entity, rivals: Sequence[Entity], context: Context, asked: bool = False) -> Iterator[Description]:
    """The plainest come first. Where the rivals are `asked` about too, a place is heard as relative to them alone."""
    if not rivals:
        return
    if context.scene.is_room:
        if are_placed([entity, *rivals], context):
            yield from Comparison([entity, *rivals], [0], context).places(0)
        return
    layout = _Layout(entity, rivals)

    def suits(key: str) -> bool:
        return asked or not context.frame.has_perspective or layout.suits_a_photo(key, context.frame)

    def with_depth(axis: int) -> Iterator[Description]:
        for key in filter(suits, layout.ends(axis)):
            if context.is_perceived and (depth := layout.depth(key, context.frame)):
                yield place(depth)
            yield place(key)

    main_axis, cross_axis = axes_of(layout.boxes)
    yield from with_depth(main_axis)
    is_amid = len(rivals) == 2 and layout.is_clear(main_axis) and not layout.ends(main_axis)
    if is_amid and suits("middle"):
        yield place("middle")
    yield from layout.corners(context.frame)
    yield from by_landmarks(entity, layout.boxes, context)
    yield from with_depth(cross_axis)


def counted_places(entity: Entity, rivals: Sequence[Entity], context: Context) -> Iterator[Description]:
    """Ordinals and the like. They are a last resort, since one thing that was overlooked makes them wrong."""
    if not rivals:
        return
    if context.scene.is_room:
        if are_placed([entity, *rivals], context):
            yield from Comparison([entity, *rivals], [0], context).counted(0)
        return
    layout = _Layout(entity, rivals)
    for axis in sorted(axes_of(layout.boxes), key=lambda axis: not layout.is_clear(axis)):
        steps = layout.steps[:, axis]
        if (steps != 0).all():
            ahead = dict(zip(AXES[axis], (int((steps < 0).sum()), int((steps > 0).sum())), strict=True))
            for key in sorted(ahead, key=ahead.__getitem__):
                if context.frame.has_perspective and ahead[key] >= FURTHEST_COUNT:
                    break
                yield Description(ranks=(Rank(key, ahead[key] + 1, strict=True, counted=ahead[key] > 0),))


def in_area(name: str) -> Relation:
    return Relation("in", (Description(type=name),), words=ENGLISH.wording.in_area(name))


def place(key: str) -> Description:
    return Description(ranks=(Rank(key),))


class _Layout:
    """How an entity lies among its rivals. Its box comes first."""

    def __init__(self, entity: Entity, rivals: Sequence[Entity]) -> None:
        self.boxes = box_math.stack(thing.box for thing in (entity, *rivals))

    @cached_property
    def steps(self) -> Floats:
        """From the entity to each rival, in sides of the smaller."""
        centres, sides = box_math.centres(self.boxes), box_math.sides(self.boxes)
        return np.asarray((centres[1:] - centres[0]) / np.minimum(sides[1:], sides[0]))

    def is_clear(self, axis: int) -> bool:
        return bool(np.abs(self.steps[:, axis]).min() >= PLAIN["step"])

    def ends(self, axis: int) -> list[str]:
        """The end of the axis that it is clearly at, if any."""
        steps = self.steps[:, axis]
        is_at = (steps > 0).all(), (steps < 0).all()
        return [key for key, is_there in zip(AXES[axis], is_at, strict=True) if is_there and self.is_clear(axis)]

    def suits_a_photo(self, key: str, frame: Picture) -> bool:
        """Nobody says "at the top" of a thing near the lower edge, or of a speck a little above another."""
        shares = frame.shares(self.boxes)
        if key == "middle":
            return bool(abs(shares[0, axes_of(self.boxes)[0]] - 0.5) <= PLAIN["off_middle"])
        axis = int(key in AXES[1])
        inwards = shares[:, axis] if key == AXES[axis][0] else 1 - shares[:, axis]
        return bool(inwards[0] <= PLAIN["own_half"] and inwards[1:].min() - inwards[0] >= PLAIN["step_in_photo"])

    def depth(self, key: str, frame: Picture) -> str | None:
        """The lowest is "in front" only if its size says so too."""
        own, *others = depth_from_size(self.boxes, frame)
        if key == "bottom" and own - max(others) >= PLAIN["depth_lead"]:
            return "front"
        return "back" if key == "top" and min(others) - own >= PLAIN["depth_lead"] else None

    def corners(self, frame: Picture) -> Iterator[Description]:
        """The corner that it is nearest to, if every rival lies further in, or is much further from it."""
        shares, step = frame.shares(self.boxes), PLAIN["step"]
        across, down = (shares[0] > 0.5).astype(int)
        inwards = self.steps * (1 - 2 * across, 1 - 2 * down)
        is_outermost = inwards.min() > -step and min(inwards.max(1).min(), inwards.max(0).min()) >= 2 * step
        offsets = np.abs(shares - (across, down))
        own, *others = np.hypot(*offsets.T)
        is_nearest = offsets[0].max() <= PLAIN["corner"] and min(others) >= PLAIN["corner_lead"] * own
        if is_outermost or is_nearest:
            yield Description(ranks=ENGLISH.realise.corner(AXES[1][down], AXES[0][across]))
