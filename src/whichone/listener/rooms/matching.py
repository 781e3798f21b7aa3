"""How well each thing of a room fits a description.

In a closed room every part is true or false by exact geometry. In a scanned one, where things and attributes are missing
and people misname what is there, each part only shifts the odds, as far as it has been seen to be reliable.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import PLURAL, RELATED, SIZES, THE, Description, Rank, Relation
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.evidence.choice import Choice, choose_exactly, strength
from whichone.listener.fit import Evidence
from whichone.listener.match import Match
from whichone.listener.odds import likely, log, sigmoid
from whichone.listener.proposals.names import suiting
from whichone.listener.rooms.kinds import Proposal, propose
from whichone.listener.rooms.looks import own_features, part_of_use, parts_of_looks
from whichone.listener.rooms.model import RIVAL
from whichone.listener.rooms.parts import Part
from whichone.listener.rooms.places import Standpoint, part_of_rank, scale_for
from whichone.listener.rooms.relations import DISTANCES, Landmark, Relating
from whichone.listener.rooms.room import Room
from whichone.space.relations import RELATIONS
from whichone.space.room_scales import tie_among
from whichone.space.tuning import ROOM

PRESENT = 0.3  # a landmark that is less likely to be listed is taken as absent
LEVEL = 0.12  # log odds: a lead this small tells two things apart for nobody
GUESS = 0.45  # the most that a thing is trusted when only habits of speech speak for it, so that whichone asks
CONTRADICTED = 0.25  # what is left of the fit of a thing that the geometry or a measured colour flatly contradicts


@dataclass
class RoomMatch(Match):
    rows: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=int))
    proposal: Proposal | None = None
    is_plural: bool = False  # as it was said, whatever it is taken to mean
    parts: list[Part] = field(default_factory=list)  # kept for refitting


def match_in_room(description: Description, room: Room, standpoint: Standpoint | None = None) -> RoomMatch:
    matched = _Matcher(description, room, standpoint).match()
    if room.is_partial and standpoint is None and description.determiner == PLURAL and _is_one_entity(matched):
        return _Matcher(replace(description, determiner=THE), room, None, said_in_plural=True).match()
    return matched


def _is_one_entity(matched: RoomMatch) -> bool:
    """A scan often has "the shoes" or "the curtains" as one thing."""
    labels = (entity.label for entity in matched.found.entities[:1])
    return (matched.contending >= 0.5).sum() < 2 or any(map(ENGLISH.nouns.plural_name, labels))


class _Matcher:
    def __init__(
        self, description: Description, room: Room, standpoint: Standpoint | None, said_in_plural: bool = False
    ) -> None:
        self.is_plural = said_in_plural or description.determiner.take != 1
        self.description, self.room, self.is_landmark = description, room, standpoint is not None
        self.proposal = (
            propose(description, room, self.is_plural)
            if room.entities
            else Proposal(np.zeros(0, dtype=int), np.zeros(0), 0)
        )
        self.rows = self.proposal.rows
        found = Candidates.of(room.things(self.rows), room.model.judges, list(self.proposal.chances))
        found.fit.require(found.prior)
        everything = Choice(found.fit.value, np.ones(len(self.rows)))
        self.result = RoomMatch(
            description,
            found,
            found.prior,
            everything,
            rows=self.rows,
            proposal=self.proposal,
            is_plural=self.is_plural,
        )
        self.fit, self.prior = found.fit, found.prior / max(found.prior.sum(), 1e-9)
        self.standpoint = standpoint or self._standpoint()

    def match(self) -> RoomMatch:
        description = self.description
        if not len(self.rows):
            return self.result
        if self.room.is_partial and (description.determiner.take == 1 or self.is_landmark):
            self._weigh()
        else:
            self._require()
        return self.result

    # A closed room, or several things in an open one

    def _require(self) -> None:
        description = self.description
        if description.type is None:
            self.fit.require(suiting(description.use, self.result.found.entities))
        self.fit.require(self._truth_of(description))
        for excluded in description.excluded:
            self.fit.require(1 - self._fits_of(excluded))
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
        relating, is_understood = self._relating(relation), relation.name in RELATIONS
        if not is_understood:
            self.result.unused += [relation.marker] if relation.marker else []
            if relating and relation.marker:  # a guess, for the question that follows
                self.result.choice = replace(self.result.choice, hint=-relating.distance)
            return np.ones(len(self.rows))
        if relating is None:
            if (truth := self._truth_of_setting(relation)) is not None:
                return truth
            self.result.unused += [ENGLISH.realise.relation(relation)] * self.room.is_partial
            return np.full(len(self.rows), float(self.room.is_partial))
        truth = relating.truth * self._is_no_landmark(relation, relating.landmarks)
        if RELATIONS[relation.name].prefers_nearest and self.description.determiner.most == 1 and (fit * truth).any():
            truth = truth * relating.clearly_nearest(fit * truth)
        return truth

    def _truth_of_setting(self, relation: Relation) -> Floats | None:
        """A room has a floor and walls, whether or not they are listed."""
        noun, room = relation.landmarks[0].type or "", self.room
        if ENGLISH.nouns.is_wall(noun):
            return ROOM.ramp("at_wall", room.wall_gaps[self.rows].min(1))
        if ENGLISH.nouns.is_floor(noun):
            return ROOM.ramp("on_floor", room.solids.bottom[self.rows] - room.layout.floor)
        return None

    def _is_no_landmark(self, relation: Relation, landmarks: list[Landmark]) -> np.ndarray:
        """In "the cup next to a cup" either may be the landmark; otherwise a landmark is never the referent."""
        pairs = zip(relation.landmarks, landmarks, strict=True)
        others = [one.rows[one.chances >= 0.5] for part, one in pairs if self._is_other_kind(part, one)]
        return ~np.isin(self.rows, np.concatenate([np.zeros(0, dtype=int), *others]))

    def _is_other_kind(self, part: Description, landmark: Landmark) -> bool:
        return part.among is not None or (
            part.type != self.description.type
            and len(landmark.rows) < len(self.rows) + 1
            and part.type is not None
            and not set(self.rows) <= set(landmark.rows)
        )

    def _fits_of(self, excluded: Description) -> Floats:
        """How far each candidate is what is ruled out."""
        if excluded.type is None and excluded.among is None:
            excluded = replace(excluded, among=frozenset(entity.id for entity in self.result.found.entities))
        denied = match_in_room(excluded, self.room, self.standpoint)
        self.result.unused += denied.unused
        fits = np.zeros(len(self.room.entities))
        fits[denied.rows] = denied.contending * (not denied.unused)
        return fits[self.rows]

    def _choose(self, ranks: tuple[Rank, ...]) -> None:
        """One rank chooses, together with its equals ("front left"); the others filter."""
        take = self.description.determiner.take
        scales = {rank: scale for rank in ranks if (scale := self._scale(rank)) is not None}
        strongest = max(map(strength, scales), default=None) if take else None
        for rank, scale in scales.items():
            counted = scale[likely(self.fit.value)]
            if strength(rank) != strongest and self.fit.value.any():
                self.fit.require(scale >= (counted.min() + counted.max()) / 2 - 1e-9)
        choosing = [rank for rank in scales if strength(rank) == strongest]
        if take and choosing and self.fit.value.any():
            self.result.nth = choosing[0].nth
            scale, tie = sum(scales[rank] for rank in choosing), tie_among(choosing[0].key, self.room.solids[self.rows])
            self.result.choice = choose_exactly(np.asarray(scale), self.fit.value, self.result.nth, take, tie)

    def _scale(self, rank: Rank) -> Floats | None:
        if rank.landmark is None:
            scale = scale_for(rank, self.rows, self.fit.value, self.standpoint, self.room)[0]
            if rank.key in ("ahead", "astern"):
                self.fit.require(scale > -np.pi / 2)
            return scale
        relation = _as_relation(rank)
        if (relating := self._relating(relation)) is None:
            self.result.unused += [ENGLISH.realise.relation(relation)] * self.room.is_partial
            self.fit.require(self.room.is_partial)
            return None
        self.fit.require(np.isfinite(relating.distance) & self._is_no_landmark(relation, relating.landmarks))
        return np.nan_to_num(relating.distance, posinf=0) * (-1 if rank.key == "closest" else 1)

    # One thing in a scanned room

    def _weigh(self) -> None:
        description, result = self.description, self.result
        standing = log(self.prior)
        if description.type is None or ENGLISH.nouns.is_broad(description.type):
            if description.among is None and (description.type or ENGLISH.nouns.says_a_use(description.use)):
                standing += self._weighed(part_of_use(description, self.rows, self.prior, self.room))
        for part in self._parts(description):
            standing += self._weighed(part)
        for excluded in description.excluded:
            standing += self._denial(excluded)
        # A rank is among the things that fit the rest.
        chances = np.exp((standing - standing.max()) / 2) * np.sqrt(self.prior)
        for rank in (rank for rank in description.ranks if rank.landmark is None):
            standing += self._weighed(part_of_rank(rank, self.rows, chances, self.standpoint, self.room))
            result.nth = max(result.nth, rank.nth)
        standing += log(self.fit.value / result.found.prior)
        result.choice = self._rivalry(standing)
        uncontradicted = self.fit.value / result.found.prior
        result.presence = self.proposal.presence * float(uncontradicted[standing.argmax()])

    def _parts(self, description: Description) -> Iterator[Part]:
        yield from parts_of_looks(description, self.rows, self.prior, self.room)
        for words in description.unheard:
            yield Part("word", [f"word {word}" for word in words.split()], {}, words)
        for relation in _relations_of(description):
            yield self._part_of_relation(relation)
            # What is said after a landmark is often about the thing itself: "the chair at the desk by the window".
            for landmark in relation.landmarks if not self.is_landmark else ():
                for further in _relations_of(landmark):
                    yield replace(self._part_of_relation(further), sort="secondhand", contradicted=None, words="")
                for rank in (rank for rank in landmark.ranks if not rank.landmark and rank.key not in SIZES):
                    part = part_of_rank(rank, self.rows, self.prior, self.standpoint, self.room)
                    yield replace(part, sort="secondhand rank", words="")

    def _part_of_relation(self, relation: Relation) -> Part:
        name, noun = relation.name, (relation.landmarks[0].type or "").rpartition(" ")[2]
        words = ENGLISH.realise.relation(relation)
        relating = self._relating(relation)
        is_setting = ENGLISH.nouns.is_structure(noun) or relating is None
        of_the_place = [f"place {noun}"] if is_setting and name not in ("farthest", "opposite") else []
        if relating is None:
            return Part("word", of_the_place, {}, "" if name == RELATED and not relation.marker else words)
        group = "side" if name in ("left", "right") else name
        marked = [f"relation {group} {word}" for word in relation.marker.split()[:3] if name == RELATED]
        marked = marked or [f"relation {group} {relation.marker}"]
        is_remote = name in ("farthest", "opposite")
        cues = [*(["relation"] * (not is_remote)), f"relation {group}", *marked, *of_the_place]
        cues += ["relation to structure"] * (is_setting and not is_remote)
        cues += ["relation to its like"] * (relation.landmarks[0].type == self.description.type)
        part = relating.part(self.prior, cues, words)
        if name == RELATED:
            part.sort, part.truth = "mention", None
            if relation.marker and marked[0] not in self.room.model.cues:
                self.result.unused.append(relation.marker)
        elif name in ("on", "in", "under") and not is_setting:
            part.is_flat = bool(np.sum(relating.truth > 0.8) > 1)
        elif name in DISTANCES:
            part.sort = "distance"
        if self.description.type is None:
            self.fit.require(np.where(self._is_no_landmark(relation, relating.landmarks), 1, 0.01))
        return part

    def _denial(self, excluded: Description) -> Floats:
        if excluded.among is not None or (
            excluded.type and not ENGLISH.nouns.is_kin(excluded.type, self.description.type or excluded.type)
        ):
            self.fit.require(1 - self._fits_of(excluded))
            return np.zeros(len(self.rows))
        if not excluded.is_modified:
            self.fit.require(1 - self._fits_of(excluded) * (excluded.type != self.description.type))
        ranks = (rank for rank in excluded.ranks if rank.landmark is None)
        parts = [
            *self._parts(excluded),
            *(part_of_rank(rank, self.rows, self.prior, self.standpoint, self.room) for rank in ranks),
        ]
        for part in parts:
            is_stated = part.sort == "listed" and part.truth is not None
            part.is_denied, part.contradicted = True, part.truth if is_stated else None
        return sum(map(self._weighed, parts), np.zeros(len(self.rows)))

    def _weighed(self, part: Part) -> Floats:
        if part.contradicted is not None:
            is_measured = part.sort == "relation" or (
                part.sort == "colour" and any(self.room.colours[row] for row in self.rows)
            )
            self.fit.require(1 - part.contradicted * (1 - CONTRADICTED * is_measured))
        is_mute = part.sort in ("word", "listed", "colour") and part.truth is None
        if is_mute and part.words and not (part.sort == "word" and self.room.model.cues.keys() & set(part.cues)):
            self.result.unused.append(part.words)
        elif part.sort == "word" and part.words in self.description.unheard:
            self.result.heard.append(part.words)
        if len(self.rows) == 1:
            return np.zeros(1)
        self.result.parts.append(part.with_own(self._own))
        return part.log_odds(self.prior, self.room.model)

    def _rivalry(self, standing: Floats) -> Choice:
        others = np.delete(np.arange(len(standing)), standing.argmax())
        gap = (standing.max() - standing[others]).clip(max=12)
        features = {
            "gap": gap,
            "small_gap": np.minimum(gap, 1.5),
            "middling_gap": np.minimum(gap, 4),
            "unheard": min(len(self.result.unused), 2),
            "typeless": self.description.type is None,
            "strict": any(rank.strict for rank in self.description.ranks),
        }
        rivalry, contention = Evidence(RIVAL, others, features), np.ones(len(standing))
        if self.is_landmark:
            contention[others] = np.exp(-gap)
        else:
            odds = np.exp(rivalry.scores(self.room.model.judges))  # that it is meant, and not the best
            contention[others] = np.where(gap < LEVEL, 1, np.minimum(odds, 0.99))
        is_level, is_a_guess = bool((gap < LEVEL).any()), self._is_a_guess(standing)
        surest = 0 if is_level and is_a_guess else GUESS if is_level or is_a_guess else 1
        return Choice(standing, contention, (rivalry,), surest)

    def _is_a_guess(self, standing: Floats) -> bool:
        """Whether all that the scene can confirm of the best is as true of the runner-up: both are on the table."""
        if len(standing) < 2:
            return False
        best, second = np.argsort(-standing, kind="stable")[:2]
        if self.result.found.prior[second] < self.result.found.prior[best] / 2:
            return False
        parts = [part for part in self.result.parts if part.sort not in ("word", "mention")]
        return all(
            part.is_flat and part.truth is not None and part.truth[second] >= part.truth[best] - 0.1 for part in parts
        )

    @cached_property
    def _own(self) -> Floats:
        return own_features(self.rows, self.prior, self.room)

    # Either

    def _relating(self, relation: Relation) -> Relating | None:
        """None if a landmark is absent."""
        landmarks = [self._landmark(part) for part in relation.landmarks]
        present = [landmark for landmark in landmarks if landmark]
        if not present or (len(present) < len(landmarks) and not self.room.is_partial):
            return None
        needed = np.concatenate([self.rows[likely(self.prior)], *(one.rows[likely(one.chances)] for one in present)])
        self.room.check_placed(needed, ENGLISH.realise.relation(relation))
        parts = tuple(part for part, landmark in zip(relation.landmarks, landmarks, strict=True) if landmark)
        return Relating(replace(relation, landmarks=parts), present, self.rows, self.standpoint, self.room)

    def _landmark(self, part: Description, standpoint: Standpoint | None = None) -> Landmark | None:
        if part not in self._landmarks:
            is_like_it = part.type is None and part.proform == "one" and part.among is None
            typed = replace(part, type=self.description.type) if is_like_it else part
            self._landmarks[part] = matched = match_in_room(typed, self.room, standpoint or self.standpoint)
            if standpoint is None:
                self.result.landmarks.append(matched)
        matched = self._landmarks[part]
        chances = matched.as_landmark()[1]
        if self.room.is_partial and len(chances):  # the lead of the best is already among the standings
            chances = matched.choice.contention * (matched.presence or 0) * (matched.found.fit.value > 0)
        is_kept = chances > 0.02 * chances.max(initial=0)
        is_present = chances.max(initial=0) >= (PRESENT if self.room.is_partial else 1e-3)
        return Landmark(matched.rows[is_kept], chances[is_kept]) if is_present else None

    @cached_property
    def _landmarks(self) -> dict[Description, RoomMatch]:
        return {}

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


def _relations_of(description: Description) -> list[Relation]:
    return [*description.relations, *(_as_relation(rank) for rank in description.ranks if rank.landmark)]


def _as_relation(rank: Rank) -> Relation:
    assert rank.landmark is not None
    return Relation(rank.key, (rank.landmark,), words=rank.words)
