"""What it takes to fill a role of one act, as the steps before it leave the scene."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from whichone.core.description import EVERY, Description
from whichone.core.gesture import Gesture
from whichone.core.meaning import Act
from whichone.dialogue.commands.bans.enforcement import closed_off
from whichone.dialogue.commands.grounding import Grounder, every
from whichone.dialogue.commands.plan import Role
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.request import Slot
from whichone.dialogue.state import State


@dataclass(frozen=True)
class Hindsight:
    """What the rest of the command, or of the conversation, shows about a step."""

    forbidden: frozenset[str] = frozenset()
    goals: frozenset[str] = frozenset()  # what its theme is to be put on or by
    gesture: Gesture | None = None
    pointed: Slot | None = None  # that the gesture goes with
    spot: Gesture | None = None  # that goes with "there"


def slots_of(step: int, act: Act) -> Iterator[tuple[Slot, Description]]:
    roles: dict[str, Sequence[Description | None]] = {
        "theme": act.themes,
        "source": [act.source],
        "goal": act.landmarks,
        "recipient": [act.recipient],
        "instrument": [act.instrument],
    }
    for name, things in roles.items():
        yield from ((Slot(step, name, number), said) for number, said in enumerate(things) if said)


@dataclass(frozen=True)
class RoleContext:
    step: int
    act: Act
    stage: PlannedScene
    grounder: Grounder
    hindsight: Hindsight

    @property
    def before(self) -> State:
        """With the last step's things in focus."""
        last = self.stage.tasks[-1:]
        return self.stage.focused_on(role for task in last for role in task.themes or task.landmarks)

    def role(self, slot: Slot, said: Description, state: State, *unlikely: Collection[str]) -> Role:
        if slot == self.hindsight.pointed:
            state = state.seeing(self.hindsight.gesture)
        said = every(said) if self.act.forbidden else said
        unlikely = unlikely if self.act.forbidden else (closed_off(state), *unlikely)
        return self.grounder.role(slot, said.with_parts(self._as_cast), state, [*filter(None, unlikely)])

    def _as_cast(self, part: Description) -> Description:
        """A landmark that an earlier step has settled is that thing, wherever it has been moved to."""
        role = self.stage.role_of(part)
        if role and role.ids:
            return Description(EVERY, among=frozenset(role.ids), words=part.words)
        return part.with_parts(self._as_cast)
