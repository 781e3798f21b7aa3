"""What matching a description in a room needs either way: its candidates, its landmarks and its point of view."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank, Relation
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.evidence.choice import Choice
from whichone.listener.match import Match
from whichone.listener.odds import likely
from whichone.listener.rooms.kinds import propose
from whichone.listener.rooms.parts import Part
from whichone.listener.rooms.places import Standpoint
from whichone.listener.rooms.relations import Landmark, Relating
from whichone.listener.rooms.room import Room
from whichone.space import room as geometry
from whichone.space.solids import Pairs

PRESENT = 0.3  # a landmark that is less likely to be listed is taken as absent
GUESS = 0.45  # the most that a thing is trusted when the words only hint at it, so that whichone asks


@dataclass
class RoomMatch(Match):
    rows: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=int))  # of the candidates, in the room
    parts: list[Part] = field(default_factory=list)  # kept for refitting


class Matcher:
    """`standpoint` is given for a landmark, which takes over its referent's. `match` is how landmarks are matched."""

    def __init__(
        self,
        description: Description,
        room: Room,
        standpoint: Standpoint | None,
        is_plural: bool,
        match: Callable[[Description, Room, Standpoint], RoomMatch],
    ) -> None:
        self.description, self.room, self.is_landmark, self._match = description, room, standpoint is not None, match
        self.proposal = propose(description, room, is_plural)
        self.rows = self.proposal.rows
        found = Candidates.of(room.things(self.rows), room.model.judges, list(self.proposal.chances))
        found.fit.require(found.prior)
        is_a_need = description.use and not (description.type or description.proform or description.among)
        found.sureness = GUESS if is_a_need or self.proposal.is_a_stretch else 1
        self.fit, self.prior = found.fit, found.prior / max(found.prior.sum(), 1e-9)
        unchosen = Choice(found.fit.value, np.ones(len(self.rows)))
        self.result = RoomMatch(description, found, found.prior, unchosen, rows=self.rows)
        self._landmarks: dict[Description, RoomMatch] = {}
        self.standpoint = standpoint or self._standpoint()

    def relating(self, relation: Relation) -> Relating | None:
        """None if a landmark is absent."""
        landmarks = [self._landmark(part) for part in relation.landmarks]
        present = [landmark for landmark in landmarks if landmark]
        if not present or (len(present) < len(landmarks) and not self.room.is_partial):
            return None
        needed = np.concatenate([self.rows[likely(self.prior)], *(one.rows[likely(one.chances)] for one in present)])
        self.room.check_placed(needed, ENGLISH.realise.relation(relation))
        parts = tuple(part for part, landmark in zip(relation.landmarks, landmarks, strict=True) if landmark)
        return Relating(replace(relation, landmarks=parts), present, self.rows, self.standpoint, self.room)

    def is_no_landmark(self, relation: Relation, landmarks: list[Landmark]) -> np.ndarray:
        """In "the cup next to a cup" either may be the landmark; otherwise a landmark is never the referent."""
        is_free = np.ones(len(self.rows), dtype=bool)
        for part, landmark in zip(relation.landmarks, landmarks, strict=True):
            is_landmark = np.isin(self.rows, landmark.rows[landmark.chances >= 0.5])
            is_other_kind = part.type not in (None, self.description.type) and not is_landmark.all()
            if (is_other_kind and not landmark.is_stack) or part.among is not None:
                is_free &= ~is_landmark
            if relation.name == "near" and self.description.type is None:
                is_free &= ~self._carries(landmark)
        return is_free

    def _carries(self, landmark: Landmark) -> np.ndarray:
        """Nobody calls a shelf "the thing next to" what stands on it."""
        solids = self.room.solids
        return np.asarray(
            geometry.on(Pairs(solids[landmark.rows[[landmark.chances.argmax()]]], solids[self.rows])) > 0.5
        )

    def fits_of(self, excluded: Description) -> Floats:
        """How far each candidate is what is ruled out."""
        if excluded.type is None and excluded.among is None:
            excluded = replace(excluded, among=frozenset(entity.id for entity in self.result.found.entities))
        denied = self._match(excluded, self.room, self.standpoint)
        self.result.unused += denied.unused
        fits = np.zeros(len(self.room.entities))
        fits[denied.rows] = denied.contending * (not denied.unused)
        return np.asarray(fits[self.rows])

    def _landmark(self, part: Description, standpoint: Standpoint | None = None) -> Landmark | None:
        if part not in self._landmarks:
            is_like_it = part.type is None and part.proform == "one" and part.among is None
            typed = replace(part, type=self.description.type) if is_like_it else part
            self._landmarks[part] = matched = self._match(typed, self.room, standpoint or self.standpoint)
            if standpoint is None:
                self.result.landmarks.append(matched)
        matched = self._landmarks[part]
        chances = matched.as_landmark()[1]
        if self.room.is_partial and len(chances):  # the lead of the best is already among the standings
            chances = matched.choice.contention * (matched.presence or 0) * (matched.found.fit.value > 0)
        is_kept = chances > 0.02 * chances.max(initial=0)
        is_present = chances.max(initial=0) >= (PRESENT if self.room.is_partial else 1e-3)
        return Landmark(matched.rows[is_kept], chances[is_kept], matched.is_stack) if is_present else None

    def _standpoint(self) -> Standpoint:
        stance = self.description.stance
        if stance is None:
            return Standpoint()

        def rows_of(part: Description | None) -> np.ndarray | None:
            if part is None or (part.type and ENGLISH.nouns.is_kin(part.type, self.description.type or "?")):
                return None
            if (landmark := self._landmark(part, Standpoint())) is None:
                self.result.unused.append(ENGLISH.realise(part))
                return None
            is_any_wall = ENGLISH.nouns.is_wall(part.type or "") and not part.is_modified
            return None if is_any_wall else landmark.rows[likely(landmark.chances)]

        return Standpoint(rows_of(stance.facing), rows_of(stance.at), stance.turned_away)


def as_relation(rank: Rank) -> Relation:
    assert rank.landmark is not None
    return Relation(rank.key, (rank.landmark,), words=rank.words)
