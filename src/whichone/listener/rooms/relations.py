"""The parts of a description that relate things to landmarks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Relation
from whichone.listener.odds import likely, log
from whichone.listener.rooms.parts import Part, contrast
from whichone.listener.rooms.places import STATED_VIEW, Standpoint, views_for
from whichone.listener.rooms.room import Room
from whichone.space import room as geometry
from whichone.space.relations import RELATIONS
from whichone.space.room import Bearings
from whichone.space.solids import Pairs, Solids, dot, nearest_rows, norm, to_the_left, unit
from whichone.space.tuning import ROOM

DISTANCES = ("closest", "farthest")
_SIDES = ("left", "right", "before", "behind")
SUPPORTS = ("on", "in", "under", "above")
_OPPOSITES = {"on": "under", "above": "under", "under": "above", "left": "right", "right": "left"}
_OPPOSITES |= {"before": "behind", "behind": "before"}
_MOST_ENDS = 8  # that are tried for each landmark of "between"


@dataclass(frozen=True)
class Landmark:
    rows: np.ndarray
    chances: Floats  # that each is meant
    is_stack: bool = False


class Relating:
    """One relation between the candidates and a landmark that is itself uncertain."""

    def __init__(
        self, relation: Relation, landmarks: list[Landmark], rows: np.ndarray, standpoint: Standpoint, room: Room
    ) -> None:
        self.relation, self.landmarks, self.rows, self.standpoint, self.room = (
            relation,
            landmarks,
            rows,
            standpoint,
            room,
        )
        landmark = landmarks[0]
        columns = nearest_rows(room.solids[rows], room.solids[landmark.rows])
        self.others = landmark.rows[columns]
        self.chances = landmark.chances[columns] * (self.others != rows[:, None])
        self.pairs = Pairs(room.solids[rows[:, None]], room.solids[self.others])

    @cached_property
    def truth(self) -> Floats:
        """The probability that each candidate stands so to some landmark."""
        if self._ends is not None:
            return np.asarray((geometry.between(*self._ends[0]) * self._ends[1]).max(1))
        return np.asarray(1 - np.prod(1 - self._degrees * self.chances, axis=1))

    @cached_property
    def distance(self) -> Floats:
        """To the nearest of the likely landmarks."""
        is_likely = self.chances >= self.landmarks[0].chances.max() / 2
        return np.asarray(np.where(is_likely, self.pairs.distance, np.inf).min(1))

    def clearly_nearest(self, fit: Floats) -> np.ndarray:
        margin = ROOM["clearly_nearer"] * self.room.solids.size[self.rows]
        return np.asarray(self.distance <= self.distance[likely(fit)].min() + margin)

    def part(self, prior: Floats, cues: list[str], words: str) -> Part:
        name, room = self.relation.name, self.room
        # Each candidate is measured against the landmark that it is likeliest to be described by.
        merit = 2 * log(self.chances) + log(self._degrees + 0.15) - np.log(self.pairs.distance + self.pairs.scale / 4)
        if name in DISTANCES:
            merit = np.where(self.chances >= self.landmarks[0].chances.max() / 2, -self.pairs.distance, merit - 1e3)
        best = np.arange(len(self.rows)), merit.argmax(1)
        others = self.others[best]
        pairs = Pairs(room.solids[self.rows], room.solids[others])
        is_near = geometry.near(self.pairs) * np.minimum(2 * self.chances, 1)
        features = {
            "holds": self.truth / self.landmarks[0].chances.max(),
            "sure": log(self.chances[best] / self.landmarks[0].chances.max()).clip(min=-3) / 2,
            "is_landmark": np.isin(self.rows, self.landmarks[0].rows[likely(self.landmarks[0].chances)]),
            **_distances(pairs, prior),
            **_contacts(pairs),
            **self._directions(pairs, others),
            **self._counts((is_near * np.maximum(geometry.touching(self.pairs), 0.5)).sum(1)),
            **self._betweenness(),
        }
        contradicted = self._contradicted()
        if name == "facing" and room.has_front[self.rows].all():
            return Part("listed", [], {}, words, self.truth)
        boost = STATED_VIEW if name in _SIDES and self._is_frame_stated else 1
        return Part("relation", cues, features, words, self.truth, contradicted, boost=boost)

    def _contradicted(self) -> Floats:
        """Which candidates are nowhere near what should carry them, or plainly on its other side."""
        name, is_possible = self.relation.name, self.chances > 0.05
        can_tell = name in SUPPORTS or (name in _SIDES and self._is_frame_stated)
        if not can_tell or self.relation.marker.startswith("has") or self.landmarks[0].chances.max() < 0.8:
            return np.zeros(len(self.rows))
        is_ruled_out = (self.pairs.level_gap > self.pairs.scale) & (name in SUPPORTS)
        if name in _OPPOSITES:
            is_ruled_out |= RELATIONS[_OPPOSITES[name]].in_room(self.pairs, self._bearings(self.others)) > 0.9
        return np.asarray((is_ruled_out | ~is_possible).all(1) * (self.truth < 0.05))

    @cached_property
    def _is_frame_stated(self) -> bool:
        has_own_front = self.relation.name in ("before", "behind") and self.room.has_front[self.others].all()
        return not self.standpoint.is_set and bool(self.room.stated_view(None) or has_own_front)

    @cached_property
    def _degrees(self) -> Floats:
        name, bearings = self.relation.name, self._bearings(self.others)
        if name not in RELATIONS:
            return np.ones(self.chances.shape)
        if name == "facing":
            return geometry.looks_at(self.pairs, self.room.fronts[self.rows[:, None]])
        degrees = RELATIONS[name].in_room(self.pairs, bearings)
        if self.relation.marker == f"{name} side":  # which may be its own left half
            is_that_half = dot(self.pairs.offset[..., :2], bearings.left) * (1 if name == "left" else -1) > 0
            degrees = np.maximum(degrees, geometry.touching(self.pairs) * is_that_half)
        return degrees

    def _bearings(self, others: np.ndarray) -> Bearings:
        """A thing's left is the onlooker's, unless it is said to be its own. Its front is its own if it has one."""
        room, anchor = self.room, self.relation.anchor
        fronts, has_front = room.fronts[others], room.has_front[others][..., None]
        view = (
            views_for(self.rows, self.standpoint, anchor, room)[0]
            if self.standpoint.is_set
            else room.stated_view(anchor)
        )
        forward = -fronts if view is None else np.broadcast_to(view.forward, fronts.shape)
        left = to_the_left(np.where(has_front & (anchor == "it"), fronts, forward))
        if room.is_board and view is not None:
            return Bearings(left, forward)
        is_own_front = has_front | (self.relation.name not in _SIDES) | self.standpoint.is_set
        return Bearings(left, np.where(is_own_front, fronts, -forward))

    def _directions(self, pairs: Pairs, others: np.ndarray) -> dict[str, Floats]:
        room, bearings, level = self.room, self._bearings(others), pairs.offset[:, :2]
        direction = level / (norm(level) + pairs.scale / 4)[:, None]
        is_guessed = not (self.standpoint.is_set or room.stated_view(None) or self.relation.anchor == "it")
        radial_left = (
            to_the_left(unit(pairs.landmarks.centre[:, :2] - room.layout.centre)) if is_guessed else bearings.left
        )
        side = {"left": -1, "right": 1}.get((self.relation.marker.split() or [""])[0]) or {"left": -1, "right": 1}.get(
            self.relation.name, 0
        )
        across = to_the_left(bearings.front)
        out_of_line = np.abs(dot(level, across)) - pairs.landmarks.reach(across) - pairs.things.reach(across)
        in_plane = np.abs(dot(level, room.fronts[others])) - pairs.landmarks.reach(room.fronts[others])
        is_parallel = dot(room.fronts[self.rows], room.fronts[others]) > 0.9
        return {
            "rightwards": -side * dot(direction, bearings.left),
            "rightwards_radially": -side * dot(direction, radial_left),
            "in_front": dot(direction, bearings.front),
            "out_of_line": np.tanh(np.maximum(out_of_line, 0) / pairs.scale),
            "same_wall": is_parallel * (in_plane < pairs.things.reach(room.fronts[others]) + pairs.scale / 4),
            "aligned": np.exp(-np.maximum(pairs.gaps[:, :2].min(1), 0) / pairs.scale * 2),
        }

    def _counts(self, count: Floats) -> dict[str, Floats]:
        """For "the desk with two monitors"."""
        determiner = self.relation.landmarks[0].determiner
        is_counted = determiner.take is not None and determiner.take > 1
        return {"count": np.log1p(count), "miscount": np.log1p(np.abs(count - determiner.least)) * is_counted}

    def _betweenness(self) -> dict[str, Floats]:
        if self._ends is None:
            return {}
        along, aside = geometry.along_and_aside(*self._ends[0])
        centred, off = -np.minimum(np.abs(along - 0.5), 1.5), -np.minimum(aside, 1.5)
        best = np.arange(len(self.rows)), (centred + off + log(self._ends[1]) / 3).argmax(1)
        return {"centred": 3 * centred[best], "off_the_line": 3 * off[best]}

    @cached_property
    def _ends(self) -> tuple[tuple[Solids, Solids, Solids], Floats] | None:
        """For "between": the candidates and every two landmarks, and the probability that each two are meant."""
        if self.relation.name != "between":
            return None
        first, second = (self._nearest_ends(landmark) for landmark in (self.landmarks[0], self.landmarks[-1]))
        ones, others = np.repeat(first[0], second[0].shape[1], 1), np.tile(second[0], first[0].shape[1])
        chances = np.repeat(first[1], second[1].shape[1], 1) * np.tile(second[1], first[1].shape[1]) * (ones != others)
        solids = self.room.solids
        return ((solids[self.rows[:, None]], solids[ones], solids[others]), chances) if chances.any() else None

    def _nearest_ends(self, landmark: Landmark) -> tuple[np.ndarray, Floats]:
        solids = self.room.solids
        columns = nearest_rows(solids[self.rows], solids[landmark.rows])
        apart = norm(solids.centre[self.rows, None] - solids.centre[landmark.rows[columns]])
        columns = np.take_along_axis(columns, np.argsort(apart / (landmark.chances[columns] + 1e-9))[:, :_MOST_ENDS], 1)
        return landmark.rows[columns], landmark.chances[columns] * (landmark.rows[columns] != self.rows[:, None])


def _distances(pairs: Pairs, prior: Floats) -> dict[str, Floats]:
    """In ratios, so that what is learned in rooms holds on a table too."""
    unit_length = float(prior @ pairs.scale)
    gap, centres = np.log(pairs.gap / unit_length + 0.15), np.log(norm(pairs.offset) / unit_length + 0.15)
    level_gap, counted = np.log(pairs.level_gap / unit_length + 0.15), likely(prior)
    both = np.log(pairs.distance / unit_length + 0.05)
    return {
        "gap": gap,
        "level_gap": level_gap,
        "centres": centres,
        "gap_behind": np.tanh(3 * (level_gap - level_gap[counted].min()).clip(min=0)),
        "centres_behind": np.tanh(3 * (centres - centres[counted].min()).clip(min=0)),
        "gap_ahead": np.tanh(5 * (level_gap[counted].max() - level_gap).clip(min=0)),
        "centres_ahead": np.tanh(5 * (centres[counted].max() - centres).clip(min=0)),
        "nearest_on_the_level": np.exp(-60 * (level_gap - level_gap[counted].min()).clip(min=0)),
        "farthest_on_the_level": np.exp(-60 * (level_gap[counted].max() - level_gap).clip(min=0)),
        "nearest": np.exp(-12 * (both - both[counted].min()).clip(min=0)),
        "farthest": np.exp(-20 * (both[counted].max() - both).clip(min=0)),
        "larger": contrast(np.log(pairs.things.size / pairs.landmarks.size), prior, 0.2),
    }


def _contacts(pairs: Pairs) -> dict[str, Floats]:
    return {
        "touching": geometry.touching(pairs),
        "near": geometry.near(pairs),
        "on": geometry.on(pairs),
        "above": geometry.above(pairs),
        "below": geometry.under(pairs),
        "inside": pairs.shares.prod(-1),
        "over": pairs.shared_footprint,
        "rise": np.tanh(2 * pairs.offset[:, 2] / pairs.scale),
    }
