"""What a turn does. An act holds all that is needed to apply it and to word the reply."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.absences import Absence, absence_of
from whichone.dialogue.offers import Offer, offer_in_turn
from whichone.dialogue.referring import Meaning
from whichone.dialogue.state import State
from whichone.speaker.questions import Option


@dataclass(frozen=True)
class Reference:
    """The user refers to things: in a request, an answer, a correction or a statement."""

    meaning: Meaning
    read_in: State = field(repr=False)
    is_statement: bool = False

    @cached_property
    def outcome(self) -> Outcome:
        resolution = self.meaning.resolution
        outcome = resolution.outcome(self.read_in.caution)
        is_a_guess = resolution.description.among is None or resolution.probabilities["found"] < 1
        is_too_risky = is_a_guess and resolution.probabilities["found"] < self.read_in.threshold
        return "ambiguous" if outcome == "found" and is_too_risky else outcome

    @cached_property
    def absence(self) -> Absence | None:
        """Why it is missing, where the conversation knows."""
        return absence_of(self.meaning, self.read_in) if self.outcome == "missing" else None

    @cached_property
    def offer(self) -> Offer | None:
        return None if self.absence else offer_in_turn(self.meaning, self.outcome, self.read_in.context)

    @cached_property
    def referents(self) -> list[Entity]:
        return self.meaning.resolution.referents(self.outcome)

    @property
    def best(self) -> list[Entity]:
        """The referents of a find, and else the best guess, if there is one."""
        return self.referents if self.outcome == "found" else self.referents[:1]

    @property
    def options(self) -> tuple[Option, ...]:
        return self.offer.options if self.offer else ()

    @property
    def entities(self) -> list[Entity]:
        """All that the turn brings up: the referents, and whatever is offered."""
        return [*self.referents, *(entity for option in self.options for entity in option.entities)]


@dataclass(frozen=True)
class Remark:
    """The user says something that is about no thing."""

    is_understood: bool  # as "yes" and "never mind" are
    example_label: str | None  # of a thing that could be asked for
    talk: str | None = None  # as in a Command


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
