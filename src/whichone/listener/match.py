"""One description against one scene: what the evidence hands to the resolution."""

from dataclasses import dataclass, field

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Colour, Description, Measure, Rank, Relation
from whichone.core.scene import Entity
from whichone.listener.candidates import Candidates
from whichone.listener.evidence.measurements import Part
from whichone.listener.evidence.selection import Choice
from whichone.listener.fit import Evidence

Spoken = str | Colour | Measure | Rank | Relation | Description  # a part of a description, or what it excludes


@dataclass(frozen=True)
class Narrowing:
    """How the candidates stood once some parts had been judged."""

    spoken: tuple[Spoken, ...]
    fit: Floats
    odds: Floats
    contention: Floats
    parts: int  # how many the match had by then
    unused: int  # likewise
    evidence: int  # and how much its fit had


@dataclass
class Match:
    description: Description
    found: Candidates
    kind_fit: Floats  # the fit to the noun alone
    choice: Choice
    nth: int = 1
    landmarks: list["Match"] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # words that this scene gave no way to judge
    absent_landmark: Description | None = None  # one that a complete scene plainly lacks
    unseen_landmark: Description | None = None  # one that perception has not made out, which is doubt and no absence
    presence: float | None = None  # that a thing that fits is there, where candidates stand or fall together
    members: dict[str, tuple[Entity, ...]] | None = None  # of each candidate, if they are groups
    astray: float | None = None  # with a gesture: the probability that it points at something other than the best
    support: float = 1  # how well the best candidate bears the words out, by which conventions and readings are weighed
    truths: Floats | None = None  # of each candidate, by plain geometry, where the candidates were weighed
    must_ask: bool = False  # however likely the best is, nothing that a person could check singles it out
    unseen_part: Description | None = None  # that was asked for, where the candidates are only its wholes
    # What an explanation is made from.
    trail: list[Narrowing] = field(default_factory=list)  # the first is for the noun
    printed: dict[str, np.ndarray] = field(default_factory=dict)  # the user's words, and which candidates bear them
    before_gesture: Choice | None = None
    # What a refit learns from.
    parts: list[Part] = field(default_factory=list)
    base: Floats | None = None  # each candidate's log odds, before those parts
    verdicts: list[Evidence] = field(default_factory=list)

    @property
    def contending(self) -> Floats:
        """The probability that each candidate fits, and is not outdone."""
        if self.presence is None:
            return self.found.fit.value * self.choice.contention
        return self.presence * self.choice.contention * (self.found.fit.value > 0)
