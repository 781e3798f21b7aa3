"""What the tools return. A model pays for every word, so there are no masks, no also-rans and no empty fields."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from whichone.core.meaning import Action
from whichone.core.outcome import Outcome

Numbers = list[float]


class Result(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    def stated(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


class Thing(Result):
    id: str
    label: str
    option: int | None = None
    """The number by which the user can choose it."""
    probability: float | None = None
    """That it fits the phrase or, in a list of a scene's things, that it is there."""
    in_view: bool = True
    """False if the latest view did not show it. Its place is then where it was last seen."""
    xyxy: Numbers | None = None
    """Left, top, right, bottom, in the photo's pixels."""
    centre: Numbers | None = None
    """x, y, z in metres, with z up."""
    size: Numbers | None = None
    grip: list[int] | None = None
    """A pixel well inside its outline."""
    attributes: dict[str, Any] = {}
    data: Any = None
    """Whatever else the scene file says of it."""
    too_long: list[str] = []
    """Fields that are left out for their length."""


class Listing(Result):
    photo_size: list[int] | None = None
    """Width and height, in the pixels of `xyxy` and `at`."""
    total: int
    counts: dict[str, int]
    """Of the commonest labels."""
    things: list[Thing]
    next_offset: int | None = None
    """Pass it to look for more things."""


class Seen(Listing):
    scene: str
    """Pass this id to the other tools."""
    warnings: list[str] = []


class Started(Listing):
    conversation: str


class Reference(Result):
    outcome: Outcome
    referents: list[Thing]
    """What is meant if found. If ambiguous, only the contenders."""
    more_referents: int = 0
    """How many are not listed."""


class Role(Reference):
    phrase: str


class Goal(Role):
    relation: str
    position: Numbers | None = None
    """Where the theme's centre should end up, in metres."""


class Move(Result):
    id: str
    position: Numbers | None = None
    """Where the thing's centre should end up, in metres."""
    at: list[int] | None = None
    """In a picture without depth, the pixel on which to set it down."""
    size: Numbers | None = None
    """Its extent at the end, if it has to be turned."""
    yaw: float | None = None
    """With `size`, how far that box is turned about z, in radians."""


class Step(Result):
    action: Action
    verb: str
    forbidden: bool
    """True if this is what must not be done."""
    theme: Role | None = None
    goal: Goal | None = None
    source: Role | None = None
    recipient: Role | None = None
    instrument: Role | None = None
    moves: list[Move] = []
    """Each thing that the step places, in the order in which to place them."""


class Replied(Result):
    reply: str
    """A sentence for the user."""
    advice: str | None = None
    """What you should do next."""
    unheard: list[str] = []
    """Words that were not understood."""
    guess: str | None = None
    """Which of several guesses was taken."""


class Answer(Replied, Reference):
    probability: float
    """Of the outcome."""


class Order(Replied):
    ready: bool
    outcome: Outcome
    probability: float
    """Of the outcome."""
    steps: list[Step]


class Turn(Replied):
    kind: Literal["answer", "noted", "unclear"]
    ready: bool
    outcome: Outcome | None = None
    """In a command, that of the thing acted on alone."""
    probability: float | None = None
    referents: list[Thing] = []
    more_referents: int = 0
    steps: list[Step] = []


class Expression(Result):
    id: str
    phrase: str
    distinguishing: bool
    """False if the phrase fits other things too."""


class Report(Result):
    reply: str
    moved: list[Thing]
    """Where they are taken to be now."""
    more_changes: int = 0
    """How many are not listed."""


class View(Result):
    reply: str
    kept: int
    """How many things are still there, under the same ids."""
    new: list[Thing]
    gone: list[str]
    more_changes: int = 0
    """How many are not listed."""


class Schema(Result):
    json_schema: dict[str, Any]
