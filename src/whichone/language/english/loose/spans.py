"""The pieces that loose speech is cut into."""

from dataclasses import dataclass, field
from enum import Enum, auto

from whichone.core.description import Anchor, Description


class Kind(Enum):
    THING = auto()  # a noun with all that stands before it
    PRONOUN = auto()
    RELATION = auto()
    QUALITY = auto()  # a colour, size, place or adjective that stands apart from its noun
    NOT = auto()
    STANCE = auto()
    COPULA = auto()
    RELATIVE = auto()
    PAUSE = auto()  # a comma or a conjunction
    STOP = auto()
    REASON = auto()
    GLUE = auto()
    WORD = auto()  # any other content word


@dataclass(frozen=True)
class Span:
    kind: Kind
    start: int
    end: int
    name: str = ""  # of a relation or a stance
    marker: str = ""
    anchor: Anchor | None = None
    meaning: Description = field(default_factory=Description)  # of a thing or a quality
    ordinals: tuple[int, ...] = ()
