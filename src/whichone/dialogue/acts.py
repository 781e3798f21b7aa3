"""What a turn does. An act holds all that is needed to apply it and to word the reply."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.absences import Absence, NearMiss
from whichone.dialogue.referring import Meaning
from whichone.dialogue.state import State
from whichone.speaker.questions import Option


class Asking(Enum):
    WHICH = auto()  # too many fit
    UNSURE = auto()  # caution has held back a find
    CONFIRM = auto()  # "yes" did not answer "this or that?"
    INSTEAD = auto()  # nothing fits, but something comes close


@dataclass(frozen=True)
class Offer:
    """The answers that a protest invites. A single option can be answered with yes or no."""

    asking: Asking
    options: tuple[Option, ...]
    near_miss: NearMiss | None = None


@dataclass(frozen=True)
class Reference:
    """The user refers to things: in a request, an answer, a correction or a statement."""

    meaning: Meaning
    outcome: Outcome
    read_in: State = field(repr=False)
    absence: Absence | None = None  # why it is missing, where the conversation knows
    offer: Offer | None = None
    is_statement: bool = False

    @property
    def referents(self) -> list[Entity]:
        return self.meaning.resolution.referents(self.outcome)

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


@dataclass(frozen=True)
class Cancel:
    """The user drops the open question."""


@dataclass(frozen=True)
class Describe:
    """The agent names a thing."""

    entity_id: str
    description: Description | None  # None where it uses a given name


@dataclass(frozen=True)
class Heard:
    """All that one line does, in order. Only the last act is replied to."""

    last: Reference | Remark
    earlier: tuple[Reference | Cancel, ...] = ()


Act = Heard | Reference | Remark | Cancel | Describe
