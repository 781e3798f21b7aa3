"""An earlier order, as it can be said again: with its things given by their ids."""

from dataclasses import replace

from whichone.core.description import EVERY, Description, Determiner, Relation
from whichone.core.meaning import Act
from whichone.dialogue.commands.plan import Role, Task
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.request import Ids, Request
from whichone.dialogue.state import State


def pending_order(state: State) -> Request | None:
    """The last order, if that was not ready."""
    request = state.memory.request
    return request if request and request.progress == "said" and request.meaning.orders else None


def tasks_of(request: Request, state: State) -> list[Task]:
    return planned(request, state.seeing(None).as_when_said(request), {}).orders


def last_task(request: Request, state: State) -> Task | None:
    """Of those with a goal, if there are any."""
    tasks = tasks_of(request, state)
    return next(reversed([task for task in tasks if task.goal] or tasks), None)


def act_of(task: Task) -> Act:
    return replace(task.act, themes=tuple(map(_thing_of, task.themes)), goal=goal_of(task), source=None, words="")


def goal_of(task: Task) -> tuple[Relation, ...]:
    if task.goal is None:
        return ()
    known = {said: _thing_of(role) for said, role in task.goal.roles.items()}
    places = task.goal.places
    return tuple(replace(one, landmarks=tuple(known.get(said, said) for said in one.landmarks)) for one in places)


def those(ids: Ids) -> Description:
    return Description(Determiner.exactly(len(ids)) if ids else EVERY, among=frozenset(ids))


def _thing_of(role: Role) -> Description:
    return replace(those(role.ids), each=role.said.each) if role.ids and not role.said.person else role.said
