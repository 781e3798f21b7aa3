"""The shortlist of candidates for one description, and the two ways in which a step may narrow it.

One thing is chosen by weighing, since any part may be loosely meant. Several are those that all is true of.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Relation
from whichone.core.errors import InputError
from whichone.core.scene import Entity
from whichone.listener import rewording
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence import listed
from whichone.listener.evidence.contrasts import own_features
from whichone.listener.evidence.measurements import TRUE, Part, fit_of_all
from whichone.listener.evidence.relations import Landmark, Relating
from whichone.listener.evidence.selection import Choice
from whichone.listener.geometry.bodies import Bodies, Geometry, Outlook
from whichone.listener.geometry.picture import InPicture
from whichone.listener.match import Match, Narrowing, Spoken
from whichone.listener.odds import likely

PRESENT = 0.3  # a listed thing that is less likely to fit is taken as absent
GLIMPSED = 0.05  # the same for a perceived one, whose chance goes on counting
NEGLIGIBLE = 0.02  # of the likeliest landmark's chance


class Matcher(Protocol):
    """Landmarks and exclusions are descriptions too."""

    def __call__(
        self, description: Description, context: Context, outlook: Outlook, among: Candidates | None = None
    ) -> Match: ...


class Shortlist:
    def __init__(self, result: Match, context: Context, outlook: Outlook, match: Matcher, is_landmark: bool) -> None:
        self.result, self.description = result, result.description
        self.context, self.outlook, self.is_landmark = context, outlook, is_landmark
        self._match = match
        self.odds = np.zeros(0)  # for each candidate, from the parts so far
        self.shortfalls: dict[str, Floats] = {}  # how far each is behind the best, on what pixels show
        self.sets = np.zeros(0)  # the group that each belongs to, within which it is ranked

    def start(self) -> None:
        """Once it is settled what the candidates are."""
        count = len(self.things)
        self.result.kind_fit, self.result.choice = self.found.fit.value.copy(), Choice.among(count)
        self.odds, self.sets = np.zeros(count), np.zeros(count)
        self.note()

    def note(self, *spoken: Spoken) -> None:
        """Whatever has changed since the last note is owed to these parts."""
        result, fit = self.result, self.found.fit
        so_far = len(result.parts), len(result.unused), len(fit.evidence)
        result.trail.append(Narrowing(spoken, fit.value.copy(), self.odds, result.choice.contention, *so_far))

    @property
    def found(self) -> Candidates:
        return self.result.found

    @property
    def things(self) -> list[Entity]:
        return self.found.entities

    @property
    def has_any(self) -> bool:
        return bool(self.found.fit.value.any())

    @property
    def is_weighed(self) -> bool:
        return self.description.determiner.take == 1

    @property
    def can_be_placed(self) -> bool:
        return not self.context.scene.is_room or bool(self.found.is_placed[likely(self.found.fit.value)].all())

    def is_beyond_measure(self, landmarks: Sequence[Landmark] = ()) -> bool:
        """Whether the things that matter have neither positions nor boxes in one picture, as some are out of view."""
        scene, others = self.context.scene, [entity for landmark in landmarks for entity in landmark.likeliest]
        lacks_positions = not (self.can_be_placed and all(one.centre for one in others))
        return (
            bool(scene.source.out_of_view) and scene.is_room and lacks_positions and not self._are_pictured(landmarks)
        )

    def _are_pictured(self, landmarks: Sequence[Landmark] = ()) -> bool:
        """Whether all are in the latest picture, in a scene that also has what is beyond it."""
        scene = self.context.scene
        has_groups = self.description.shape or any(landmark.members for landmark in landmarks)
        if has_groups or not (scene.is_room and scene.source.out_of_view):
            return False
        things = [*self.things, *(entity for landmark in landmarks for entity in landmark.entities)]
        return all(one.xyxy for one in things) and not all(one.centre for one in things)

    @property
    def prior(self) -> Floats:
        fit = self.found.fit.value + 1e-9
        return np.asarray(fit / fit.sum())

    @property
    def weights(self) -> Floats:
        """How far each is in the running so far. A rank is among the things that fit the rest."""
        odds = np.where(self.found.fit.value > 0, self.odds, -np.inf)
        judged = [part for part in self.result.parts if part.truth is not None]
        is_plainly_so = (
            fit_of_all(judged, len(odds)) > TRUE if judged and not self.context.scene.source.is_partial else 0
        )
        return np.asarray(self.found.fit.value * np.maximum(np.exp((odds - odds.max()) / 2), is_plainly_so))

    def require(self, truth: Floats, words: str, habits: Sequence[str] = ()) -> None:
        """Where the scene is silent, what such words (`habits`) have been found to go with still shifts the odds."""
        if not self.has_any:
            return
        fits, is_told = listed.settled(truth, self.found.fit.value > 0)
        self.found.fit.require(fits)
        if not is_told:
            self.pass_over(words, [f"word {word}" for word in habits])

    def weigh(self, part: Part) -> None:
        setting = (*self.geometry().cues, *["landmark"] * self.is_landmark)
        self.result.parts.append(part)
        if len(self.odds) > 1:
            self.odds = self.odds + part.log_odds(self._own_features, setting, self.context.model)

    def narrow_by(self, part: Part) -> None:
        if self.is_weighed:
            self.weigh(part)
        elif part.fit is not None and not self.context.is_perceived:
            self.found.fit.require(part.fit)

    def pass_over(self, words: str, cues: Sequence[str] = ()) -> None:
        """Words that this scene gives no way to judge are reported, so that nothing is dropped unseen."""
        if words:
            self.result.unused.append(words)
        if cues and self.is_weighed and self.can_be_placed:
            self.weigh(Part(["word", *cues]))

    def match(self, description: Description, among: Candidates | None = None) -> Match:
        return self._match(description, self.context, self.outlook, among)

    def landmark(self, part: Description, relation: str = "") -> Landmark | None:
        """None if it is absent."""
        if part.person:
            return None
        part = rewording.as_landmark(part, relation)
        is_untyped = part.type is None and part.among is None and part.number is None
        if is_untyped and (part.proform == "one" or part.shape):  # "the cup behind the red one"
            part = replace(part, type=self.description.type)
        matched = self.match(part)
        self.result.landmarks.append(matched)
        are_enough = matched.nth == 1 or np.count_nonzero(matched.found.fit.value) >= matched.nth
        chances = matched.contending * are_enough
        if chances.max(initial=0) < (GLIMPSED if self.context.is_perceived else PRESENT):
            return None
        kept = np.flatnonzero(chances > NEGLIGIBLE * chances.max())
        entities = [matched.found.entities[row] for row in kept]
        return Landmark(entities, chances[kept], matched.found.searched, matched.members)

    def relating(self, relation: Relation, landmarks: list[Landmark], is_metric: bool, words: str = "") -> Relating:
        """`words` are blamed if a thing that matters has no place."""
        others = [entity for landmark in landmarks for entity in landmark.likeliest]
        if self._are_pictured(landmarks):
            things = self.found.bodies_in(self.context.in_picture)
            return Relating(relation, landmarks, things, self.context.in_picture, self.outlook, self.found.searched)
        geometry = self.geometry(is_metric, needs_view=relation.name in ("before", "behind"), others=others)
        things = self.bodies(geometry, words, others)
        return Relating(relation, landmarks, things, geometry, self.outlook, self.found.searched)

    def geometry(self, is_metric: bool = False, needs_view: bool = False, others: Sequence[Entity] = ()) -> Geometry:
        """In a picture, metres serve only for what they show better, and only if all that matters has been measured."""
        scene = self.context.scene
        if scene.is_room:
            is_pictured = self._are_pictured() and not others
            return self.context.in_picture if is_pictured else self.context.in_room
        can_be_measured = is_metric and (scene.viewpoint is not None or not needs_view)
        is_measured = can_be_measured and self.found.is_placed[likely(self.found.fit.value)].all()
        return self.context.in_room if is_measured and all(one.centre for one in others) else self.context.in_picture

    def bodies(self, geometry: Geometry | None = None, needed_for: str = "", others: Sequence[Entity] = ()) -> Bodies:
        needs_positions = needed_for and self.context.scene.is_room and not isinstance(geometry, InPicture)
        if needs_positions and not (self.can_be_placed and all(one.centre for one in others)):
            likeliest = (self.things[row] for row in np.argsort(-self.found.fit.value, kind="stable"))
            unplaced = next(one for one in (*others, *likeliest) if not one.centre)
            raise InputError(f'the entity "{unplaced.id}" has no "centre", as others do, and "{needed_for}" needs it')
        return self.found.bodies_in(geometry or self.geometry())

    @cached_property
    def _own_features(self) -> Floats:
        features = own_features(self.bodies(), self.prior, self.geometry())
        return np.zeros_like(features) if self.found.are_unlike else features


def head_of(description: Description) -> str:
    return (description.type or "").rpartition(" ")[2]
