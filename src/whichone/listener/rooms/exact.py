"""Match by exact geometry, where every part is true or false: in a closed room, and for several things in any."""

from dataclasses import replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank, Relation
from whichone.language import ENGLISH
from whichone.listener.evidence.choice import choose_exactly, strength
from whichone.listener.odds import likely
from whichone.listener.proposals.names import suiting
from whichone.listener.rooms.looks import parts_of_looks
from whichone.listener.rooms.matcher import Matcher, as_relation
from whichone.listener.rooms.places import scale_for
from whichone.space.relations import RELATIONS
from whichone.space.room_scales import VIEWED, tie_among
from whichone.space.tuning import ROOM


class Exact(Matcher):
    def narrow(self) -> None:
        description = self.description
        if description.type is None:
            self.fit.require(suiting(description.use, self.result.found.entities))
        self.fit.require(self._truth_of(description))
        for excluded in description.excluded:
            self.fit.require(1 - self.fits_of(excluded))
        if self.fit.value.any():
            self._choose(description.ranks)

    def _truth_of(self, description: Description) -> Floats:
        truth = np.ones(len(self.rows))
        for part in parts_of_looks(description, self.rows, self.prior, self.room):
            if part.truth is None:
                self.result.unused.append(part.words)
            else:
                truth *= part.truth
        for relation in description.relations:
            truth *= self._truth_of_relation(relation, self.fit.value * truth)
        return truth

    def _truth_of_relation(self, relation: Relation, fit: Floats) -> Floats:
        relating, is_understood = self.relating(relation), relation.name in RELATIONS
        if not is_understood:
            self.result.unused += [relation.marker] if relation.marker else []
            if relating and relation.marker:  # a guess, for the question that follows
                self.result.choice = replace(self.result.choice, hint=-relating.distance)
            return np.ones(len(self.rows))
        if relating is None:
            if (truth := self._truth_of_setting(relation)) is not None:
                return truth
            return self._without_landmark(relation)
        truth = relating.truth * self.is_no_landmark(relating.relation, relating.landmarks)
        if RELATIONS[relation.name].prefers_nearest and self.description.determiner.most == 1 and (fit * truth).any():
            truth = truth * relating.clearly_nearest(fit * truth)
        return np.asarray(truth)

    def _without_landmark(self, relation: Relation) -> Floats:
        """Only a closed room can say that there is no such thing."""
        if not self.room.is_partial:
            return np.zeros(len(self.rows))
        self.result.unused.append(ENGLISH.realise.relation(relation))
        return np.ones(len(self.rows))

    def _truth_of_setting(self, relation: Relation) -> Floats | None:
        """A room has a floor and walls, whether or not they are listed."""
        noun, room = relation.landmarks[0].type or "", self.room
        if ENGLISH.nouns.is_wall(noun):
            return ROOM.ramp("at_wall", room.wall_gaps[self.rows].min(1))
        if ENGLISH.nouns.is_floor(noun):
            return ROOM.ramp("on_floor", room.solids.bottom[self.rows] - room.layout.floor)
        return None

    def _choose(self, ranks: tuple[Rank, ...]) -> None:
        """One rank chooses, together with its equals ("front left"); the others filter."""
        take = self.description.determiner.take
        if len({rank.key for rank in ranks} & {*VIEWED, "top", "bottom"}) > 1:  # they say which corner
            ranks = tuple(rank for rank in ranks if rank.key != "corner")
        scales = {rank: scale for rank in ranks if (scale := self._scale(rank)) is not None}
        strongest = max(map(strength, scales), default=None) if take else None
        for rank, scale in scales.items():
            counted = scale[likely(self.fit.value)]
            if strength(rank) != strongest and self.fit.value.any():
                self.fit.require(scale >= (counted.min() + counted.max()) / 2 - 1e-9)
        choosing = [rank for rank in scales if strength(rank) == strongest]
        if take and choosing and self.fit.value.any():
            self.result.nth = choosing[0].nth
            summed = np.sum([scales[rank] for rank in choosing], axis=0)
            tie = tie_among(choosing[0].key, self.room.solids[self.rows])
            self.result.choice = choose_exactly(summed, self.fit.value, self.result.nth, take, tie)

    def _scale(self, rank: Rank) -> Floats | None:
        if rank.landmark is None:
            scale = scale_for(rank, self.rows, self.fit.value, self.standpoint, self.room)[0]
            if rank.key in ("ahead", "astern"):
                self.fit.require(scale > -np.pi / 2)
            return scale
        relation = as_relation(rank)
        if (relating := self.relating(relation)) is None:
            self.fit.require(self._without_landmark(relation))
            return None
        self.fit.require(np.isfinite(relating.distance) & self.is_no_landmark(relating.relation, relating.landmarks))
        return np.nan_to_num(relating.distance, posinf=0) * (-1 if rank.key == "closest" else 1)
