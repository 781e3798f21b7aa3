"""One description against one scene: what the evidence hands to the resolution."""

from dataclasses import dataclass, field

from whichone.core.boxes import Floats
from whichone.core.description import Description
from whichone.listener.candidates import Candidates
from whichone.listener.evidence.choice import Choice


@dataclass
class Match:
    description: Description
    found: Candidates
    kind_fit: Floats  # the fit to the noun alone
    choice: Choice
    nth: int = 1
    landmarks: list["Match"] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # words that this scene gave no way to judge
    heard: list[str] = field(default_factory=list)  # words that the reader could not place, but that meant something
    presence: float | None = None  # that a thing that fits is there, where candidates stand or fall together
    is_stack: bool = False  # each candidate stands for the stack that it tops
    astray: float | None = None  # with a gesture: the probability that it points at something other than the best

    @property
    def contending(self) -> Floats:
        return self.found.fit.value * self.choice.contention

    def as_landmark(self) -> tuple[Candidates, Floats]:
        """The candidates, and the probability that each is meant."""
        are_enough = self.nth == 1 or self.found.fit.value.sum() >= self.nth - 0.5
        return self.found, self.contending * are_enough
