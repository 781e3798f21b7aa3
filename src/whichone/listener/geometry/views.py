"""The points of view from which the sides of things in a room may be meant."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Anchor
from whichone.listener.geometry.bodies import WAYS, Standpoint
from whichone.listener.room import Room
from whichone.space.layout import View
from whichone.space.solids import Solids, unit


def views_for(focus: Solids, standpoint: Standpoint, anchor: Anchor | None, room: Room) -> list[View]:
    """Three views of these things, the likeliest first. They differ only as far as there is room for doubt."""
    solids, layout = room.solids, room.layout
    if not standpoint.is_set:
        stated = room.stated_view(anchor)
        return [stated] * WAYS if stated else layout.views_of(focus)
    middle = focus.centre[:, :2].mean(0)
    if standpoint.facing is None:
        assert standpoint.at is not None
        there = _nearest(standpoint.at, middle, room)
        start = solids.centre[there, :2]
        forwards = [room.fronts[there], unit(layout.centre - start), unit(middle - start)]
        return [View(start, forward, is_stated=True) for forward in forwards]
    there = _nearest(standpoint.facing, middle, room)
    goal, turn = solids.centre[there, :2], -1 if standpoint.turned_away else 1
    if standpoint.at is not None:
        start = solids.centre[_nearest(standpoint.at, middle, room), :2]
        return [View(start, turn * unit(goal - start), is_stated=True)] * WAYS
    squarely = -room.fronts[there]
    start = goal - squarely * max(1.5, float((goal - layout.centre) @ squarely), float((goal - middle) @ squarely) + 1)
    both = Solids.joined([focus, solids[np.array([there])]])
    forwards = [squarely, layout.views_of(both)[1].forward, unit(goal - layout.centre)]
    return [View(goal if standpoint.turned_away else start, turn * forward, is_stated=True) for forward in forwards]


def _nearest(rows: np.ndarray, place: Floats, room: Room) -> int:
    return int(rows[np.linalg.norm(room.solids.centre[rows, :2] - place, axis=1).argmin()])
