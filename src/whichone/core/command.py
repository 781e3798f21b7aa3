"""The meaning of a command, apart from any scene. Where the words allow several readings, the scene will choose."""

from dataclasses import dataclass
from typing import Literal

from whichone.core.description import Anchor, Description

Action = Literal["take", "put", "bring", "go", "follow", "find", "open", "close", "switch", "other"]
Form = Literal["where", "whether", "how many", "whose", "colour", "what", "is", "changes", "which", "other"]

ROLES = ("theme", "goal", "source", "recipient", "instrument")
DIRECTIONS = ("left", "right", "forward", "backward", "up", "down")
REGIONS = ("corner", "edge", "middle")
THERE = "there"  # the relation of a place that was named or pointed at


@dataclass(frozen=True)
class Phrase:
    """The words for one participant. The speaker and the robot need no description."""

    words: str
    readings: tuple[Description, ...] = ()  # likeliest first
    person: Anchor | None = None


@dataclass(frozen=True)
class Distance:
    amount: float
    unit: Literal["metre", "width"]  # a square or a step is the width of the thing that moves


@dataclass(frozen=True)
class Place:
    """Where something is to go.

    `relation` is one of space/relations.py or "to", with landmarks; one of DIRECTIONS, from where the thing is now; or
    one of REGIONS, of the landmark or else of the surface that the thing is on.
    """

    relation: str
    words: str
    landmarks: tuple[Phrase, ...] = ()
    sides: tuple[str, ...] = ()  # the DIRECTIONS in which a region lies
    distance: Distance | None = None
    anchor: Anchor | None = None


@dataclass(frozen=True)
class Roles:
    """One way to share out the words after a verb."""

    themes: tuple[Phrase, ...] = ()
    goal: Place | None = None
    source: Phrase | None = None
    recipient: Phrase | None = None
    unheard: tuple[str, ...] = ()
    lacks_goal: bool = False  # the verb needs one
    cost: float = 0  # how much less likely the words alone make this reading, in log odds
    instrument: Phrase | None = None


@dataclass(frozen=True)
class Instruction:
    verb: str
    action: Action
    readings: tuple[Roles, ...]
    particle: str | None = None
    forbidden: bool = False
    is_about_handling: bool = False  # to forbid it is to forbid any act on its theme, as with "touch"
    picks_out: bool = False  # it may only say which thing is meant, as "choose" does


@dataclass(frozen=True)
class Query:
    """A question to the robot."""

    form: Form
    about: Phrase | None = None
    claim: Phrase | None = None  # for "is": the thing as it would be if the answer were yes


@dataclass(frozen=True)
class Command:
    """What stands of a line, once its speaker's corrections and cancellations are applied."""

    instructions: tuple[Instruction, ...] = ()
    doubts: tuple[str, ...] = ()  # stretches that might postpone, condition or withdraw the instructions
    query: Query | None = None
    talk: str | None = None  # "thanks", "hello", "goodbye" or "help", where the line has no more than that
    is_withdrawn: bool = False  # it asked for something and took it all back
    is_revised: bool = False  # it took back or corrected some part
    remarks: tuple[str, ...] = ()  # its statements about things
    cue: Literal["cancel", "repair"] | None = None  # with which it opens, and which so concerns an earlier line
    is_empty: bool = False  # it has only cues and courtesies

    @property
    def orders(self) -> list[Instruction]:
        return [instruction for instruction in self.instructions if not instruction.forbidden]
