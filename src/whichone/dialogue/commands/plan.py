"""A command or a question, tied to the things of a scene."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from math import prod

from whichone.core.description import REGIONS, Description, Relation
from whichone.core.gesture import Pixel
from whichone.core.meaning import LIFTING, Act, Query
from whichone.core.moves import Move
from whichone.core.outcome import Outcome, all_of
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.memory import Ban
from whichone.dialogue.request import Ids, Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Cause

UNHEARD = 0.8  # what is left of the chance that an order is right, for each stretch of it that was not understood

_KNOWN_AS = {"end": "edge", "touching": "near", "there": "to"}
_WAYS = {"above": "up", "under": "down", "before": "forward", "behind": "backward"}


@dataclass(frozen=True, eq=False)
class Role:
    """One participant. A pronoun shares the Role of its antecedent, so that it is asked about once."""

    slot: Slot
    said: Description
    reference: Reference | None  # None for the speaker or the robot, where the scene does not list them

    @property
    def words(self) -> str:
        return ENGLISH.replies.echo(self.said) if self.said.words else ENGLISH.realise(self.said)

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


NOT_FOLLOWED = 0.4  # how plausible it is that somebody says what does nothing


class Snag(Enum):
    """What stands in the way of a step, other than a thing that is not found."""

    NO_THEME = auto()
    NO_GOAL = auto()
    WHICH_REGION = auto()
    NO_ROOM = auto()  # nothing would hold the theme there
    UNMEASURABLE = auto()
    WHOSE_SIDE = auto()  # the speaker's left and the robot's are different places
    HINDERED = auto()  # its `hindrance` says how
    UNABLE = auto()  # the robot has no such action
    CONFLICT = auto()  # with a prohibition
    DOUBT = auto()  # it can be done, but may not be what was meant

    @property
    def can_be_asked_about(self) -> bool:
        return self in (Snag.NO_THEME, Snag.NO_GOAL, Snag.WHICH_REGION, Snag.WHOSE_SIDE, Snag.DOUBT)

    @property
    def outcome(self) -> Outcome:
        return "ambiguous" if self.can_be_asked_about else "missing"


@dataclass(frozen=True)
class Hindrance:
    """Why a step cannot be carried out, or had better be confirmed."""

    cause: Cause
    things: tuple[Entity, ...] = ()  # as the wording of that cause names them


@dataclass(frozen=True)
class Destination:
    places: tuple[Relation, ...]
    roles: Mapping[Description, Role] = field(default_factory=dict)  # for each landmark of those
    position: Point | None = None  # for the best guesses
    snag: Snag | None = None
    sureness: float = 1  # that the position is where the speaker meant
    unlisted: Role | None = None  # a landmark that an incomplete scene does not have
    pointed: Point | Pixel | None = None  # the very spot, for "there"
    signs: Mapping[str, float] = field(default_factory=dict)  # from which the sureness was worked out

    @property
    def landmarks(self) -> tuple[Role, ...]:
        return tuple(dict.fromkeys(self.roles.values()))

    def said_for(self, role: Role) -> Description:
        """The landmark as its places have it."""
        return next(said for said, own in self.roles.items() if own is role)

    def things_of(self, place: Relation) -> list[Entity]:
        """The best guesses at its landmarks."""
        return [one for said in place.landmarks if said in self.roles for one in self.roles[said].best]

    @property
    def place(self) -> Relation:
        """The one that says most."""
        return max(self.places, key=lambda place: (place.name in REGIONS, bool(place.landmarks)))

    @property
    def relation(self) -> str:
        """As users know it."""
        name, has_landmarks = self.place.name, bool(self.place.landmarks)
        return _KNOWN_AS.get(name) or (name if has_landmarks else _WAYS.get(name, name))


@dataclass(frozen=True)
class Task:
    act: Act
    themes: tuple[Role, ...] = ()
    goal: Destination | None = None
    source: Role | None = None
    recipient: Role | None = None
    unheard: tuple[str, ...] = ()
    snag: Snag | None = None
    instrument: Role | None = None
    load: frozenset[str] = frozenset()  # what rests on the themes, and would be lifted with them
    plausibility: float = 1  # that anybody would ask for it, in this scene
    moves: tuple[Move, ...] = ()  # for the best guesses, with whatever rides on them
    ends: tuple[Entity, ...] = ()  # the things of those moves, as they will be
    bearers: frozenset[str] = frozenset()  # what they will be on or in, down to the floor
    hindrance: Hindrance | None = None
    undoes: int = 0  # so many orders

    @property
    def things(self) -> list[Entity]:
        """The best guesses at its themes, in the order in which they are moved."""
        turns = {move.id: turn for turn, move in enumerate(self.moves)}
        themes = {entity.id: entity for role in self.themes for entity in role.best}
        return sorted(themes.values(), key=lambda entity: turns.get(entity.id, 0))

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

    tasks: tuple[Task, ...]
    request: Request
    read_in: State = field(repr=False)

    @property
    def orders(self) -> list[Task]:
        return [task for task in self.tasks if not task.act.forbidden]

    @property
    def prohibitions(self) -> list[Task]:
        return [task for task in self.tasks if task.act.forbidden]

    @property
    def roles(self) -> list[Role]:
        return list(dict.fromkeys(role for task in self.tasks for role in task.roles))

    @property
    def unheard(self) -> tuple[str, ...]:
        of_roles = (role.reference.referral.resolution.unheard for role in self.roles if role.reference)
        stretches = (self.request.meaning.doubts, *(task.unheard for task in self.tasks), *of_roles)
        return tuple(dict.fromkeys(words for own in stretches for words in own))

    @property
    def obstacle(self) -> tuple[Task, Role | Snag] | None:
        """What to say or ask first. Nothing is asked about a command that could not be followed anyway."""
        found = list(self._obstacles())
        return min(found, key=lambda one: _urgency(one[1]), default=None)

    @property
    def is_ready(self) -> bool:
        return bool(self.orders) and self.obstacle is None

    @property
    def subject(self) -> tuple[Role, ...]:
        """The first themes that are to be acted on, or else the first goal."""
        if any(task.snag is Snag.CONFLICT for task in self.tasks):
            return ()
        only_leads_there = all(
            task.act.action in ("find", "go") for task in self.orders
        )  # "look at A, then at B on it"
        orders = self.orders[::-1] if only_leads_there else sorted(self.orders, key=lambda task: task.act.takes_back)
        groups = [*(task.themes for task in orders), *(task.landmarks for task in orders)]
        return next((roles for roles in groups if any(role.reference for role in roles)), ())

    @property
    def outcome(self) -> Outcome:
        return self.obstacle[1].outcome if self.obstacle else "found"

    @property
    def probabilities(self) -> dict[Outcome, float]:
        """The roles count as independent. A snag or a condition takes whatever chance there was of a find."""
        chances, request = self._of_roles(), self.request
        snags = [snag for task in self.tasks if (snag := self._snag_of(task))]
        is_held_back = snags or (request.meaning.conditions and self.orders and not request.is_confirmed)
        found = 0 if is_held_back else chances["found"] if request.is_confirmed else self._chance_of_being_right
        protest: Outcome = "ambiguous" if all(snag.can_be_asked_about for snag in snags) else "missing"
        chances[protest] += chances["found"] - found
        return chances | {"found": found}

    @property
    def plausibility(self) -> float:
        """That somebody would say this, in this scene."""
        of_roles = (role.reference.plausibility for role in self.roles if role.reference)
        return prod(of_roles) * prod(task.plausibility for task in self.tasks)

    @property
    def upshot(self) -> Hashable:
        """What would come of it. To take a thing and put it somewhere is to put it there."""
        placed = {role for task in self.orders if task.goal or task.moves for role in task.themes}
        takings = (task for task in self.orders if task.act.action == "take" and not task.goal)
        implied = [task for task in takings if not placed.isdisjoint(task.themes)]
        tasks = [task for task in self.tasks if not any(task is one for one in implied)]
        return tuple(map(_upshot, tasks)), bool(self.request.meaning.doubts and self.orders)

    @property
    def _chance_of_being_right(self) -> float:
        of_goals = prod(task.goal.sureness for task in self.orders if task.goal)
        of_words = self.request.sureness * UNHEARD ** len(self.request.meaning.unheard)
        return self._of_roles()["found"] * of_goals * of_words

    def _snag_of(self, task: Task) -> Snag | None:
        """A "yes" has done away with any doubt."""
        return None if task.snag is Snag.DOUBT and self.request.is_confirmed else task.snag

    def _of_roles(self) -> dict[Outcome, float]:
        return all_of([role.reference.referral.resolution.probabilities for role in self.roles if role.reference])

    def _obstacles(self) -> Iterator[tuple[Task, Role | Snag]]:
        for task in self.tasks:
            yield from ((task, role) for role in task.roles if role.outcome != "found")
            if snag := self._snag_of(task):
                yield task, snag
        is_too_risky = self._chance_of_being_right < self.read_in.least_for_ready or self.request.is_contested
        if self.orders and (self.unheard or is_too_risky) and not self.request.is_confirmed:
            yield self.orders[0], Snag.DOUBT


@dataclass(frozen=True)
class Permit:
    """The user allows what was forbidden, and these are left."""

    forbidden: frozenset[str]
    bans: tuple[Ban, ...]
    things: Ids = ()  # that it is about, which "it" then means


@dataclass(frozen=True)
class Inquiry:
    """The user asks a question, or names several things."""

    query: Query
    subject: tuple[Role, ...]
    request: Request
    read_in: State = field(repr=False)

    @property
    def plausibility(self) -> float:
        """One asks whether a thing is there as readily when it is not."""
        if self.query.form == "other":
            return NOT_FOLLOWED
        presupposes = self.query.form not in ("whether", "how many", "what")
        return prod(role.reference.plausibility for role in self.subject if role.reference and presupposes)


def _upshot(task: Task) -> Hashable:
    def ids(roles: tuple[Role, ...]) -> frozenset[str]:
        return frozenset(entity.id for role in roles for entity in role.best)

    act, goal = task.act, task.goal
    action = "take" if act.action in (*LIFTING, "find") else act.action
    way = act.particle if act.action == "switch" else None
    position = _ends(task.moves) or (goal and goal.position and tuple(round(value, 2) for value in goal.position))
    place = position or (goal and (frozenset(place.name for place in goal.places), ids(goal.landmarks)))
    return act.forbidden, action, way, ids(task.themes), place, task.snag is Snag.NO_GOAL


def _ends(moves: tuple[Move, ...]) -> frozenset[Hashable]:
    places = ((move.id, move.position or move.at) for move in moves)
    return frozenset((one, tuple(round(value, 2) for value in place)) for one, place in places if place)


def _urgency(cause: Role | Snag) -> int:
    if isinstance(cause, Role):
        return 0 if cause.outcome == "missing" else 1
    if cause is Snag.UNABLE:
        return -1
    return 2 if cause is Snag.DOUBT else 1 if cause.can_be_asked_about else 0
