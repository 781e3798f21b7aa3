"""The parts of a description that rank things, and the points of view that they are meant from."""

from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import SIZES, Anchor, Rank
from whichone.listener.odds import likely
from whichone.listener.rooms.parts import Part, contrast
from whichone.listener.rooms.room import Room
from whichone.space.layout import View
from whichone.space.room_scales import VIEWED, scale_of, tie_among
from whichone.space.solids import norm, unit

STATED_VIEW = 2.5  # how much more a side counts where the scene says whose it is
_OF_A_BOARD = ("top", "bottom", "middle", "end", "alone")


@dataclass(frozen=True)
class Standpoint:
    """The things that a sentence has set its point of view by, as rows of the room."""

    facing: np.ndarray | None = None
    at: np.ndarray | None = None
    turned_away: bool = False

    @property
    def is_set(self) -> bool:
        return self.facing is not None or self.at is not None


def views_for(focus: np.ndarray, standpoint: Standpoint, anchor: Anchor | None, room: Room) -> list[View]:
    """Three views of these things, the likeliest first. They differ only as far as there is room for doubt."""
    solids, layout = room.solids, room.layout
    if not standpoint.is_set:
        stated = room.stated_view(anchor)
        return [stated] * 3 if stated else layout.views_of(solids[focus])
    middle = solids.centre[focus, :2].mean(0)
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
        return [View(start, turn * unit(goal - start), is_stated=True)] * 3
    squarely = -room.fronts[there]
    start = goal - squarely * max(1.5, float((goal - layout.centre) @ squarely), float((goal - middle) @ squarely) + 1)
    forwards = [squarely, layout.views_of(solids[np.append(focus, there)])[1].forward, unit(goal - layout.centre)]
    return [View(goal if standpoint.turned_away else start, turn * forward, is_stated=True) for forward in forwards]


def scale_for(rank: Rank, rows: np.ndarray, chances: Floats, standpoint: Standpoint, room: Room) -> list[Floats]:
    """The rank's scale from each of the three views. `chances` are the candidates' so far."""
    counted = likely(chances)
    room.check_placed(rows[counted], rank.words or rank.key)
    is_viewed = rank.key in (*VIEWED, "top", "bottom")
    views = views_for(rows[counted], standpoint, rank.anchor, room) if is_viewed else [View(np.zeros(2), np.ones(2))]
    if room.is_board and rank.key in _OF_A_BOARD:
        return [_scale_on_a_board(rank.key, rows, views[0], room)] * 3
    scales = [scale_of(rank.key, room.solids[rows], room.layout, view, counted) for view in views]
    return scales * (3 // len(scales))


def _scale_on_a_board(key: str, rows: np.ndarray, view: View, room: Room) -> Floats:
    """There places are parts of the board, and a piece is alone if it is in no stack."""
    solids, gaps = room.solids[rows], room.wall_gaps[rows]
    if key in ("top", "bottom"):
        return view.ahead(solids) * (1 if key == "top" else -1)
    if key == "alone":
        is_stacked = np.isin(rows, room.supports) | np.array([len(room.column_under(row)) > 1 for row in rows])
        return np.asarray(-solids.size * is_stacked)
    return np.asarray(-gaps.min(1) if key == "end" else -norm(solids.centre[:, :2] - room.layout.centre))


def part_of_rank(rank: Rank, rows: np.ndarray, chances: Floats, standpoint: Standpoint, room: Room) -> Part:
    weights, tie = chances / chances.sum(), tie_among(rank.key, room.solids[rows])
    features = {}
    for view, scale in enumerate(scale_for(rank, rows, chances, standpoint, room)):
        ahead = _count_ahead(scale, np.minimum(2 * chances / chances.max(), 1), tie)
        features[f"place_{view}"] = -np.minimum(np.abs(ahead - (rank.nth - 1)), 2)
        if rank.nth == 1:
            features[f"lead_{view}"] = contrast(scale, weights, 2 * tie)
            features[f"side_{view}"] = np.tanh(scale / (10 * tie)) * (rank.key in ("left", "right"))
    is_stated = rank.key in VIEWED and not standpoint.is_set and room.stated_view(rank.anchor) is not None
    is_side = rank.key in ("left", "right") or is_stated  # from a stated view, depth is as plain as left and right
    group = "size" if rank.key in SIZES else "side" if is_side else rank.key
    cues = ["rank", f"rank {group}"]
    if rank.nth > 1:
        cues.append("rank ordinal")
    elif not is_side:
        cues.append(f"rank {rank.key} own")
    if rank.key in VIEWED and standpoint.is_set:
        cues.append(f"rank {group} facing" if standpoint.facing is not None else f"rank {group} from")
    if rank.strict:
        cues.append("rank strict")
    return Part("rank", cues, features, rank.words, boost=STATED_VIEW if is_stated else 1)


def _count_ahead(scale: Floats, counts: Floats, tie: float) -> Floats:
    """How many others are further along the scale. One that is level counts half."""
    order = np.argsort(scale)
    beyond = np.append(np.cumsum(counts[order][::-1])[::-1], 0)
    level, clear = (beyond[np.searchsorted(scale[order], scale + margin)] for margin in (-tie / 2, tie / 2))
    return np.asarray((level - counts + clear) / 2)


def _nearest(rows: np.ndarray, place: Floats, room: Room) -> int:
    return int(rows[np.linalg.norm(room.solids.centre[rows, :2] - place, axis=1).argmin()])
