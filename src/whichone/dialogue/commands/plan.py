"""A command or a question, tied to the things of a scene."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from whichone.core.command import Instruction, Phrase, Place, Query
from whichone.core.outcome import Outcome, all_of
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.memory import Ids, Request, Slot
from whichone.dialogue.state import State


@dataclass(frozen=True, eq=False)
class Role:
    """One participant. A pronoun shares the Role of its antecedent, so that it is asked about once."""

    slot: Slot
    phrase: Phrase
    reference: Reference | None  # None for the speaker or the robot, where the scene does not list them

    @property
    def outcome(self) -> Outcome:
        return self.reference.outcome if self.reference else "found"

    @property
    def best(self) -> list[Entity]:
        return self.reference.best if self.reference else []

    @property
    def ids(self) -> Ids:
        """Of what it surely means: nothing, until it is found."""
        return tuple(entity.id for entity in self.best) if self.outcome == "found" else ()


class Snag(Enum):
    """What stands in the way of a step, other than a thing that is not found."""

    NO_THEME = auto()
    NO_GOAL = auto()
    WHICH_REGION = auto()
    NO_ROOM = auto()  # nothing would hold the theme there
    UNMEASURABLE = auto()
    CONFLICT = auto()  # with a prohibition
    DOUBT = auto()  # it can be done, but may not be what was meant

    @property
    def can_be_asked_about(self) -> bool:
        return self in (Snag.NO_THEME, Snag.NO_GOAL, Snag.WHICH_REGION, Snag.DOUBT)

    @property
    def outcome(self) -> Outcome:
        return "ambiguous" if self.can_be_asked_about else "missing"


@dataclass(frozen=True)
class Destination:
    place: Place
    landmarks: tuple[Role, ...] = ()
    position: Point | None = None  # for the best guesses
    snag: Snag | None = None


@dataclass(frozen=True)
class Move:
    instruction: Instruction
    themes: tuple[Role, ...] = ()
    goal: Destination | None = None
    source: Role | None = None
    recipient: Role | None = None
    unheard: tuple[str, ...] = ()
    snag: Snag | None = None
    instrument: Role | None = None
    load: frozenset[str] = frozenset()  # what rests on the themes, and would be lifted with them

    @property
    def landmarks(self) -> tuple[Role, ...]:
        return self.goal.landmarks if self.goal else ()

    @property
    def roles(self) -> list[Role]:
        return [role for role in (*self.themes, self.source, *self.landmarks, self.recipient, self.instrument) if role]

    @property
    def is_settled(self) -> bool:
        return self.snag is None and all(role.outcome == "found" for role in self.roles)


@dataclass(frozen=True)
class Plan:
    """The user commands, or forbids."""

    moves: tuple[Move, ...]
    request: Request
    read_in: State = field(repr=False)
    doubts: tuple[str, ...] = ()  # words that might postpone, condition or withdraw it

    @property
    def orders(self) -> list[Move]:
        return [move for move in self.moves if not move.instruction.forbidden]

    @property
    def prohibitions(self) -> list[Move]:
        return [move for move in self.moves if move.instruction.forbidden]

    @property
    def roles(self) -> list[Role]:
        return list(dict.fromkeys(role for move in self.moves for role in move.roles))

    @property
    def unheard(self) -> tuple[str, ...]:
        of_roles = (role.reference.meaning.resolution.unheard for role in self.roles if role.reference)
        stretches = (self.doubts, *(move.unheard for move in self.moves), *of_roles)
        return tuple(dict.fromkeys(words for own in stretches for words in own))

    @property
    def obstacle(self) -> tuple[Move, Role | Snag] | None:
        """What to say or ask first. Nothing is asked about a command that could not be followed anyway."""
        found = list(self._obstacles())
        return min(found, key=lambda one: _urgency(one[1]), default=None)

    @property
    def is_ready(self) -> bool:
        return bool(self.orders) and self.obstacle is None

    @property
    def subject(self) -> tuple[Role, ...]:
        """The first themes that are to be acted on, or else the first goal."""
        if any(move.snag is Snag.CONFLICT for move in self.moves):
            return ()
        groups = [*(move.themes for move in self.orders), *(move.landmarks for move in self.orders)]
        return next((roles for roles in groups if any(role.reference for role in roles)), ())

    @property
    def outcome(self) -> Outcome:
        return self.obstacle[1].outcome if self.obstacle else "found"

    @property
    def probabilities(self) -> dict[Outcome, float]:
        """The roles count as independent. A snag takes whatever chance there was of a find."""
        chances = self._of_roles()
        if snags := [cause for _, cause in self._obstacles() if isinstance(cause, Snag)]:
            chances["ambiguous" if all(snag.can_be_asked_about for snag in snags) else "missing"] += chances["found"]
            chances["found"] = 0
        return chances

    def _of_roles(self) -> dict[Outcome, float]:
        return all_of([role.reference.meaning.resolution.probabilities for role in self.roles if role.reference])

    def _obstacles(self) -> Iterator[tuple[Move, Role | Snag]]:
        for move in self.moves:
            yield from ((move, role) for role in move.roles if role.outcome != "found")
            if move.snag and not (move.snag is Snag.DOUBT and self.request.is_confirmed):
                yield move, move.snag
        is_too_risky = self._of_roles()["found"] < self.read_in.threshold
        if self.orders and (self.unheard or is_too_risky) and not self.request.is_confirmed:
            yield self.orders[0], Snag.DOUBT


@dataclass(frozen=True)
class Permit:
    """The user allows what was forbidden."""

    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Inquiry:
    """The user asks a question."""

    query: Query
    about: Role | None
    request: Request
    read_in: State = field(repr=False)

    @property
    def subject(self) -> tuple[Role, ...]:
        return (self.about,) if self.about else ()


def _urgency(cause: Role | Snag) -> int:
    if isinstance(cause, Role):
        return 0 if cause.outcome == "missing" else 1
    return 2 if cause is Snag.DOUBT else 1 if cause.can_be_asked_about else 0
