"""What a turn does. An act holds all that is needed to apply it and to word the reply."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.referring import Referral
from whichone.dialogue.replies.absences import Absence, absence_of
from whichone.dialogue.replies.offers import Offer, offer_in_turn
from whichone.dialogue.request import Ids
from whichone.dialogue.state import State
from whichone.speaker.questions import Option

UNDERSPECIFIED = 0.3  # how plausible a phrase is that fits several things
UNCHECKED = 0.7  # and one with a word that the scene is silent on


@dataclass(frozen=True)
class Reference:
    """The user refers to things: in a request, an answer, a correction or a statement."""

    referral: Referral
    read_in: State = field(repr=False)
    is_statement: bool = False

    @cached_property
    def outcome(self) -> Outcome:
        resolution = self.referral.resolution
        outcome = resolution.outcome(self.read_in.caution or 0)
        is_a_guess = resolution.description.among is None or resolution.probabilities["found"] < 1
        is_too_risky = is_a_guess and resolution.probabilities["found"] < self.read_in.threshold
        return "ambiguous" if outcome == "found" and is_too_risky else outcome

    @cached_property
    def absence(self) -> Absence | None:
        """Why it is missing, where the conversation knows."""
        return absence_of(self.referral, self.read_in) if self.outcome == "missing" else None

    @cached_property
    def offer(self) -> Offer | None:
        return None if self.absence else offer_in_turn(self.referral, self.outcome, self.read_in.context)

    @cached_property
    def referents(self) -> list[Entity]:
        return self.referral.resolution.referents(self.outcome)

    @property
    def best(self) -> list[Entity]:
        """The referents of a find, and else the best guess, if there is one."""
        if self.outcome == "found":
            return self.referents
        is_held_back = self.outcome == "ambiguous" and self.referral.resolution.description.determiner.take != 1
        return self.referral.resolution.referents("found") if is_held_back else self.referents[:1]

    @property
    def plausibility(self) -> float:
        """That somebody would put it so. People mostly say enough, in words that the scene knows."""
        resolution = self.referral.resolution
        singling_out = UNDERSPECIFIED + (1 - UNDERSPECIFIED) * (1 - resolution.probabilities["ambiguous"])
        return resolution.plausibility * singling_out * UNCHECKED ** min(len(resolution.match.unused), 2)

    def doubted(self, sureness: float) -> Reference:
        return replace(self, referral=replace(self.referral, resolution=self.referral.resolution.doubted(sureness)))

    def contested(self) -> Reference:
        """The words may have been others, so a find is at most an even chance, and has to be confirmed."""
        resolution = replace(self.referral.resolution.doubted(0.5), must_ask=True)
        return (
            replace(self, referral=replace(self.referral, resolution=resolution)) if self.outcome == "found" else self
        )

    def having_missed(self, words: tuple[str, ...]) -> Reference:
        resolution = replace(self.referral.resolution, unheard=(*self.referral.resolution.unheard, *words))
        return replace(self, referral=replace(self.referral, resolution=resolution)) if words else self

    @property
    def options(self) -> tuple[Option, ...]:
        return self.offer.options if self.offer else ()

    @property
    def kept_numbers(self) -> tuple[Ids, ...]:
        """Those of the last question, if the answer ruled nothing out and the reply lists no options anew."""
        numbers = self.referral.numbers
        return numbers if len(self.options) <= 1 and set(chain(*numbers)) == {one.id for one in self.entities} else ()

    @property
    def entities(self) -> list[Entity]:
        """All that the turn brings up: the referents, and whatever is offered."""
        return [*self.referents, *(entity for option in self.options for entity in option.entities)]

    @property
    def counted(self) -> list[Entity]:
        """The things that "I see only two" speaks of."""
        if self.outcome != "missing" or self.absence or self.offer:
            return []
        resolution = self.referral.resolution
        shortfall = resolution.shortfall()
        return [entity for entity, _ in resolution.candidates[: shortfall.fitting]] if shortfall.of_the_kind else []


@dataclass(frozen=True)
class Remark:
    """The user says something that is about no thing."""

    is_understood: bool  # as "yes" and "never mind" are
    example_label: str | None  # of a thing that could be asked for
    talk: str | None = None  # thanks, a greeting or a call for help
    unheard: tuple[str, ...] = ()
    actions: tuple[str, ...] | None = None  # the robot's, for a call for help
    unoffered: tuple[int, int] | None = None  # a number that no option has, and how many options there are


@dataclass(frozen=True)
class Cancel:
    """The user drops the open question, and whatever request it was for."""


@dataclass(frozen=True)
class Forget:
    """The user takes back the last statement."""


@dataclass(frozen=True)
class Describe:
    """The agent names a thing."""

    entity_id: str
    description: Description | None  # None where it uses a given name
