"""Phrases for a stack: "the tall tower", "the red and blue blocks". A stack goes by its topmost thing that fits."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import PLURAL, THE, Colour, Description
from whichone.language import ENGLISH
from whichone.listener.rooms.exact import Exact
from whichone.listener.rooms.looks import has_colour
from whichone.listener.rooms.matcher import RoomMatch
from whichone.listener.rooms.places import Standpoint
from whichone.listener.rooms.room import Room

NOUNS = ENGLISH.nouns

_BY_ITS_TOP = {"tall": "high", "big": "high", "short": "low", "small": "low"}


def names_a_stack(description: Description, room: Room) -> bool:
    """By its noun. Where a thing is labelled "tower", that thing is meant."""
    noun = description.type
    if room.is_partial or noun is None or not NOUNS.is_stack(noun):
        return False
    return not any(NOUNS.is_kin(noun, name) for label, aliases in room.kinds for name in (label, *aliases))


def may_be_a_stack(description: Description, room: Room, is_landmark: bool) -> bool:
    """A plural landmark may be one, as in "on the green cubes", and so may a thing of two colours."""
    is_plural_landmark = is_landmark and description.determiner == PLURAL
    is_implied = description.stacked or len(description.colours) > 1 or is_plural_landmark
    return names_a_stack(description, room) or (is_implied and not room.is_partial and description.among is None)


class Stacked(Exact):
    def __init__(
        self,
        description: Description,
        room: Room,
        standpoint: Standpoint | None,
        match: Callable[[Description, Room, Standpoint], RoomMatch],
    ) -> None:
        noun = None if names_a_stack(description, room) else description.type
        determiner = THE if description.stacked and description.determiner == PLURAL else description.determiner
        ranks = tuple(replace(rank, key=_BY_ITS_TOP.get(rank.key, rank.key)) for rank in description.ranks)
        topmost = replace(description, type=noun, colours=(), determiner=determiner, ranks=ranks)
        super().__init__(topmost, room, standpoint, False, match)
        self.result.description, self.result.is_stack = replace(description, determiner=determiner), True
        self.fit.require(_tops_of_stacks(description.colours, self.rows, room, self.is_landmark))
        self.result.kind_fit = self.fit.value.copy()


def _tops_of_stacks(colours: tuple[Colour, ...], rows: np.ndarray, room: Room, is_landmark: bool) -> Floats:
    """Which of the rows head a stack of these colours: of no others if there is one, and else of others too."""
    everything = np.arange(len(room.entities))
    has = np.array([has_colour(colour, everything, room) for colour in colours]).reshape(len(colours), len(everything))
    columns = [room.column_under(row) for row in rows]
    merits = np.array([_merit(has[:, column] > 0) if len(column) > 1 else 0 for column in columns])
    is_top = (merits > 0) & (merits == merits.max(initial=0))
    if not is_landmark:  # what lies on a stack is part of it, unless the stack is to say where that thing is
        below = {row for column, heads in zip(columns, is_top, strict=True) if heads for row in column[1:]}
        is_top &= ~np.isin(rows, list(below))
    return np.asarray(is_top, dtype=float)


def _merit(has: np.ndarray) -> int:
    """`has` says which of the colours each thing of a column has, from the top down."""
    is_named = has.any(0) | (len(has) == 0)
    if is_named.all() and has.any(1).all():
        return 3
    run = int(np.append(is_named, False).argmin())
    if run > 1 and has[:, :run].any(1).all():
        return 2
    return int(len(has) > 1 and has.any(1).all())
