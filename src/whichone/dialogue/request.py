"""A command or a question, as it lasts from one turn to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from whichone.core.gesture import Gesture
from whichone.core.meaning import Meaning

Ids = tuple[str, ...]
Progress = Literal["said", "ready", "done"]

# The roles of the slots for "where to?", "shall I?" and "whose left?".
PLACE, CONSENT, SIDE = "place", "consent", "side"


class Slot(NamedTuple):
    """Where a thing stands in a command."""

    step: int
    role: str  # theme, goal, source, recipient or instrument; or one of the things that are asked for in other ways
    number: int = 0  # among the things that have this role


@dataclass(frozen=True)
class Request:
    """With all that later turns have settled of it. It is planned afresh after each."""

    meaning: Meaning  # as answers and corrections have edited it
    focus: Ids = ()  # as they were when it was said
    noun: str | None = None
    pins: Mapping[Slot, Ids] = field(default_factory=dict)
    asked: Slot | None = None
    is_confirmed: bool = False
    sureness: float = 1  # that the line was rightly read
    spot: Gesture | None = None  # that went with its "there"
    progress: Progress = "said"

    @property
    def is_contested(self) -> bool:
        """Whether something else may have been said. It then takes a "yes", however little caution is wanted."""
        return self.sureness == 0
