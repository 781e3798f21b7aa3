"""Ways to say where one of several things in a room is, or how large, that are plainly true of it and of no other."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank, Relation, Stance
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.geometry.bodies import Standpoint
from whichone.listener.geometry.views import views_for
from whichone.space.layout import View
from whichone.space.relations import RELATIONS
from whichone.space.room import Bearings
from whichone.space.room_scales import scale_of
from whichone.space.solids import Pairs, norm
from whichone.speaker.rooms.landmarks import Landmark, landmarks_for

# A speaker says only what is plain to see, which is less than a listener accepts.
TRUE, FALSE = 0.9, 0.1  # degrees of a relation
STEP = 0.5  # along a scale, in sizes of the things
LARGER = 1.3  # times
NEXT_TO = 0.8  # the widest gap, in the pair's scale
FURTHER = 1.4  # times as far from a landmark
IN_CORNER = 0.45  # metres from it
NOTICEABLE = 0.3  # the least size of a landmark, in the thing's
WITHIN = 0.6  # the share of the thing
SAME_WAY = 0.7  # the cosine between two views
FURTHEST_COUNT = 3
LANDMARKS_EACH = 4

_NOWHERE = View(np.zeros(2), np.ones(2))  # for the scales that are the same from everywhere
_UNSIDED = Bearings(np.zeros(2), np.zeros(2))  # and for such relations


def are_placed(things: Sequence[Entity], context: Context) -> bool:
    return all(thing.centre is not None and thing.id in context.room.row_of for thing in things)


class Comparison:
    """Some placed things, measured once against each other. Landmarks are chosen for those at `subjects`."""

    def __init__(self, things: Sequence[Entity], subjects: Sequence[int], context: Context) -> None:
        self._context, self._room = context, context.room
        self._rows = np.array([self._room.row_of[thing.id] for thing in things])
        self._subjects, self.solids = self._rows[list(subjects)], self._room.solids[self._rows]
        self.step = STEP * float(np.median(self.solids.size))
        self._scales: dict[str, Floats] = {}
        self._degrees: dict[str, Floats] = {}

    def places(self, at: int) -> Iterator[Description]:
        """For the thing at this index, the plainest first."""
        if self._is_stacked:
            yield from self._levels(at)
        yield from self._supports(at)
        yield from self._neighbours(at)
        yield from self._sides(at)
        yield from self._corner(at)
        yield from self.sizes(at)
        if not self._is_stacked:
            yield from self._levels(at)
        yield from self._middle(at)
        yield from self._distances(at)
        yield from self._depths(at)
        yield from self._sides_facing(at)

    def counted(self, at: int) -> Iterator[Description]:
        """A last resort, since one thing that was overlooked makes a count wrong."""
        scales = {"top": self.heights[None], "bottom": -self.heights[None]}
        if self.rightwards is not None:
            scales |= {"left": -self.rightwards, "right": self.rightwards}
        counts = {key: self._count(at, scale) for key, scale in scales.items()}
        for nth, key in sorted((nth, key) for key, nth in counts.items() if nth):
            yield Description(ranks=(Rank(key, nth, strict=True, counted=nth > 1),))
        for key, sign in (("closest", -1), ("farthest", 1)):
            leads = np.array([_lead(at, sign * distances) for distances in self.pairs.distance.T])
            for landmark in self._where(at, leads >= self._step_along):
                yield Description(ranks=(Rank(key, strict=True, landmark=landmark.description),))

    def sizes(self, at: int) -> Iterator[Description]:
        if self.solids.is_point.any():
            return
        is_upright = self.solids.half[at].argmax() == 2
        for key in ("tall", "short", "big", "small") if is_upright else ("big", "small", "long"):
            if _lead(at, self._scale(key)) >= np.log(LARGER):
                yield Description(ranks=(ENGLISH.realise.graded(key, len(self._rows)),))
                return

    @cached_property
    def landmarks(self) -> list[Landmark]:
        return landmarks_for(self._subjects, self._rows, LANDMARKS_EACH, self._context)

    @cached_property
    def pairs(self) -> Pairs:
        """A row for each thing, and a column for each landmark."""
        columns = np.array([landmark.row for landmark in self.landmarks], dtype=int)
        return Pairs(self._room.solids[self._rows[:, None]], self._room.solids[columns])

    @property
    def heights(self) -> Floats:
        return self._scale("top")

    @cached_property
    def rightwards(self) -> Floats | None:
        """A row for the robot and one for the person. A side is said only where it is the same for both."""
        return np.array([view.rightwards(self.solids) for view in self._views]) if self._views else None

    def degrees(self, name: str) -> Floats:
        if name not in self._degrees:
            self._degrees[name] = RELATIONS[name].in_room(self.pairs, _UNSIDED)
        return self._degrees[name]

    # By landmarks

    def _supports(self, at: int) -> Iterator[Description]:
        """Scanned boxes overlap loosely, so a thing must lie well within what it is said to be on or in."""
        if not self.landmarks:
            return
        shares, landmarks = self.pairs.shares[at], self.pairs.landmarks
        is_within = shares[:, :2].prod(1) >= WITHIN
        is_plain = {
            "on": is_within & ((shares[:, 2] < TRUE) | self._are_supports),
            "in": is_within & (shares[:, 2] >= WITHIN),
            "under": self._is_noticeable(at),
            "above": landmarks.top > self._room.layout.floor + self.step,  # everything is above a rug
        }
        for name in is_plain:
            for landmark in self._where(at, _only(at, self.degrees(name)) & is_plain[name]):
                yield related(name, landmark)

    def _neighbours(self, at: int) -> Iterator[Description]:
        if not self.landmarks:
            return
        pairs = self.pairs
        is_close = pairs.gap <= NEXT_TO * pairs.scale
        is_close |= (pairs.things.is_point | pairs.landmarks.is_point) & (self.degrees("near") >= FALSE)
        is_beside = pairs.shared_footprint[at] < TRUE
        is_only = is_close[at] & (is_close.sum(0) == 1) & self._is_closest(at)
        for landmark in self._where(at, is_only & is_beside & self._is_noticeable(at)):
            yield related("near", landmark)
        carried = RELATIONS["on"].in_room(pairs.converse, _UNSIDED)
        is_untouched = np.delete(self.degrees("with"), at, 0).max(0) <= FALSE
        for landmark in self._where(at, _only(at, carried) & is_untouched & (pairs.offset[at, :, 2] < 0)):
            yield Description(relations=(ENGLISH.realise.carrying(landmark.description),))

    def _distances(self, at: int) -> Iterator[Description]:
        distances, is_noticeable = self.pairs.distance, self._is_noticeable(at)
        is_farthest = distances[at] >= FURTHER * np.delete(distances, at, 0).max(0) + self.step
        for key, holds in (("closest", self._is_closest(at)), ("farthest", is_farthest)):
            for landmark in self._where(at, holds & is_noticeable):
                yield Description(ranks=(Rank(key, strict=True, landmark=landmark.description),))

    def _is_closest(self, at: int) -> np.ndarray:
        distances = self.pairs.distance
        return np.asarray(
            np.delete(distances, at, 0).min(0) >= np.maximum(FURTHER * distances[at], distances[at] + self.step)
        )

    def _is_noticeable(self, at: int) -> np.ndarray:
        return np.asarray(self.pairs.landmarks.size >= NOTICEABLE * min(self.solids.size[at], 1))

    def _where(self, at: int, holds: np.ndarray) -> list[Landmark]:
        """The nearest first, with a start for the large."""
        columns = np.flatnonzero(holds)
        remoteness = (self.pairs.distance[at] + self.step) / np.sqrt(self.pairs.landmarks.size)
        return [self.landmarks[column] for column in columns[np.argsort(remoteness[columns], kind="stable")]]

    # By the others, and by the room

    def _levels(self, at: int) -> Iterator[Description]:
        """A tall thing is not "the top one" beside a short one, so both its ends must be past the others'."""
        ends = np.array([self.solids.bottom, self.solids.top])
        for key, scale in (("top", ends), ("bottom", -ends)):
            if _lead(at, scale) >= self._step_up:
                yield Description(ranks=(ENGLISH.realise.level(key, self._is_stacked, len(self._rows)),))

    def _sides(self, at: int) -> Iterator[Description]:
        if self.rightwards is not None:
            yield from (Description(ranks=(Rank(key),)) for key in self._ends(at, self.rightwards))

    def _sides_facing(self, at: int) -> Iterator[Description]:
        """The side must also be the one that the listener takes if the person says only "the left one"."""
        if not self.landmarks or (self.rightwards is not None and self._ends(at, self.rightwards)):
            return
        unsaid = views_for(self.solids, Standpoint(), None, self._room)[0]
        for landmark in self._where(at, self._is_noticeable(at))[:LANDMARKS_EACH]:
            views = [unsaid, *views_for(self.solids, Standpoint(facing=np.array([landmark.row])), None, self._room)]
            for key in self._ends(at, np.array([view.rightwards(self.solids) for view in views])):
                yield Description(ranks=(Rank(key),), stance=Stance(facing=landmark.description))

    def _ends(self, at: int, rightwards: Floats) -> list[str]:
        return [key for key, sign in (("left", -1), ("right", 1)) if _lead(at, sign * rightwards) >= self.step]

    def _depths(self, at: int) -> Iterator[Description]:
        """Between two who look different ways, "in front" has no one meaning."""
        if self._views and self._views[0].forward @ self._views[-1].forward >= SAME_WAY:
            distances = np.array([view.distance(self.solids) for view in self._views])
            for key, sign in (("front", -1), ("back", 1)):
                if _lead(at, sign * distances) >= 2 * self.step:
                    yield Description(ranks=(Rank(key),))

    def _corner(self, at: int) -> Iterator[Description]:
        """Only where walls are listed: the outermost thing of a table top is in no corner."""
        if self._room.layout.is_wall.any():
            scale = self._scale("corner")
            if scale[at] >= -IN_CORNER and _lead(at, scale) >= IN_CORNER:
                yield Description(ranks=(Rank("corner"),))

    def _middle(self, at: int) -> Iterator[Description]:
        """Of three in a row."""
        if len(self._rows) == 3:
            first, second = np.delete(self.solids.centre, at, 0) - self.solids.centre[at]
            is_between = first @ second < -TRUE * norm(first) * norm(second)
            if is_between and _lead(at, self._scale("middle")) >= self._step_along:
                yield Description(ranks=(Rank("middle"),))

    def _count(self, at: int, scales: Floats) -> int | None:
        """Its place from the high end, if that is clear and the same on each row of `scales`."""
        ahead = np.delete(scales, at, 1) - scales[:, at, None]
        counts = set((ahead > 0).sum(1).tolist())
        is_clear = len(counts) == 1 and np.abs(ahead).min() >= self._step_along and max(counts) < FURTHEST_COUNT
        return counts.pop() + 1 if is_clear else None

    @cached_property
    def _step_up(self) -> float:
        """Flat things in a stack are told apart by less than their size."""
        least_height = 2 * float(self.solids.half[:, 2].min())
        return max(STEP * least_height, self.step / (8 if self._is_stacked else 1))

    @property
    def _step_along(self) -> float:
        return self._step_up if self._is_stacked else self.step

    @cached_property
    def _are_supports(self) -> np.ndarray:
        """A thing within a shelf's box is on it; within a bin's, it is not."""
        return np.array([ENGLISH.nouns.is_support(self._room.entities[one.row].label) for one in self.landmarks])

    @cached_property
    def _is_stacked(self) -> bool:
        spread = np.ptp(self.solids.centre, axis=0)
        return bool(norm(spread[:2]) < min(spread[2], 2 * self.step))

    @cached_property
    def _views(self) -> list[View]:
        return [view for view in (self._room.stated_view("you"), self._room.stated_view("i")) if view]

    def _scale(self, key: str) -> Floats:
        if key not in self._scales:
            everything = np.ones(len(self._rows), dtype=bool)
            self._scales[key] = scale_of(key, self.solids, self._room.layout, _NOWHERE, everything)
        return self._scales[key]


def related(name: str, landmark: Landmark) -> Description:
    marker = ENGLISH.realise.in_a_room(name)
    return Description(relations=(Relation(name, (landmark.description,), marker),))


def _lead(at: int, scales: Floats) -> float:
    """Over the best of the others. Of several scales, the least."""
    return float((scales[..., at] - np.delete(scales, at, -1).max(-1)).min())


def _only(at: int, degrees: Floats) -> np.ndarray:
    """The columns that are plainly true in this row and plainly false in every other."""
    return np.asarray((degrees[at] >= TRUE) & (np.delete(degrees, at, 0).max(0) <= FALSE))
