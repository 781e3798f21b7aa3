"""Sort things into groups: each into a container of its own, or each into a row."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from whichone.core.scene import Entity
from whichone.dialogue.commands.moving.arranging import lay_in_a_row
from whichone.dialogue.commands.moving.fitting import HinderedError
from whichone.dialogue.commands.moving.ordering import amounts_by, groups_by, in_order, value_of
from whichone.dialogue.commands.moving.putting import goal_at, nearest_each, sent
from whichone.dialogue.commands.moving.rearrangement import Rearrangement
from whichone.dialogue.commands.plan import Destination, Role, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.language import ENGLISH, Cause
from whichone.space.wishes import PLACING

Groups = Mapping[Hashable, Sequence[Entity]]


def sorted_out(task: Task, stage: PlannedScene) -> Rearrangement:
    containers = {one.id: (one, role) for role in task.landmarks for one in role.best}
    things = [stage.things.get(one.id, one) for one in task.things if one.id not in containers]
    if task.goal and len(containers) > 1:
        key = task.act.by or _key_for(things, [one for one, _ in containers.values()], stage)
        groups = groups_by(key, things, stage.state)
        homes = _homes(groups, key, [one for one, _ in containers.values()], stage)
        goals = {value: _goal_for(*containers[home.id], task, stage) for value, home in homes.items()}
        return sent([(thing, goals[value]) for value, group in groups.items() for thing in group], task, stage)
    moves = Rearrangement(task, stage, (thing.id for thing in things))
    moves.lift(things)
    rows = _rows(things, task, stage)
    for row in sorted(rows, key=len, reverse=True):
        lay_in_a_row(row, task.goal, moves, PLACING["berth"] * (len(rows) > 1 and not task.goal))
    return moves


def _rows(things: list[Entity], task: Task, stage: PlannedScene) -> list[list[Entity]]:
    act = task.act
    if act.first or act.last or (act.by and amounts_by(act.by, things) is not None):
        return [in_order(things, act, stage.state)]
    if act.by is None and len(task.themes) > 1:  # "separate the apples from the oranges"
        owners = {one.id: role for role in task.themes for one in role.best}
        return [row for role in task.themes if (row := [thing for thing in things if owners[thing.id] is role])]
    return [*groups_by(act.by or _key_for(things, (), stage), things, stage.state).values()]


def _key_for(things: Sequence[Entity], containers: Sequence[Entity], stage: PlannedScene) -> str:
    """By colour if the containers have their colours, or they are all of one kind."""
    colour, kind = ENGLISH.arranging.colour, ENGLISH.arranging.kind
    own, theirs = ({value_of(colour, one, stage.state) for one in some} for some in (things, containers))
    is_one_kind = len(groups_by(kind, things, stage.state)) == 1
    return colour if is_one_kind or (all(own) and own <= theirs) else kind


def _homes(groups: Groups, key: str, containers: Sequence[Entity], stage: PlannedScene) -> dict[Hashable, Entity]:
    """A container that is like a group is for it, or else one that holds its like. The others go by nearness."""
    homes: dict[Hashable, Entity] = {}
    for container in containers:
        if (value := value_of(key, container, stage.state)) in groups:
            homes.setdefault(value, container)
    are_matched = bool(homes)
    for container in (one for one in containers if one not in homes.values()):
        held = Counter(
            value_of(key, stage.things[one], stage.state) for one in sorted(stage.resting_on([container.id]))
        )
        if value := next((value for value, _ in held.most_common() if value in groups and value not in homes), None):
            homes[value] = container
    homeless = [value for value in groups if value not in homes]
    free = [one for one in containers if one not in homes.values()]
    if len(homeless) > len(free) or (are_matched and len(homeless) > 1):
        raise HinderedError(Cause.NO_PLACE_OF_ITS_OWN, groups[homeless[-1]][0])
    nearest = nearest_each([groups[value] for value in homeless], free) if homeless else []
    return homes | dict(zip(homeless, nearest, strict=True))


def _goal_for(container: Entity, role: Role, task: Task, stage: PlannedScene) -> Destination:
    """Without the other containers, which may have been named one by one."""
    assert task.goal is not None
    said = task.goal.said_for(role)
    places = tuple(replace(place, landmarks=(said,)) for place in task.goal.places if said in place.landmarks)
    return goal_at(container, role, Destination(places, {said: role}), stage)
