"""Change an order that may have been carried out already: "no, the blue one", "the other way round"."""

from dataclasses import replace

from whichone.core.description import DIRECTIONS, Relation
from whichone.core.meaning import ARRANGING, LIFTING, Act, Meaning
from whichone.dialogue.commands.follow_ups.earlier_orders import act_of, tasks_of, those
from whichone.dialogue.commands.plan import Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.request import Request
from whichone.dialogue.state import State

_OPPOSITES = {"left": "right", "before": "behind", "above": "under", "near": "far"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def after_the_deed(edited: Request, before: Request, state: State) -> Request:
    """What should not have moved is put back first."""
    edited = replace(edited, progress="said")
    if before.progress != "done":
        return edited
    job = state.memory.history.carried_out[-1]
    moved = [deed.id for deed in job.deeds if deed.action in LIFTING and job.before_of(deed.id)]
    moved_again = {one.id for task in tasks_of(edited, state) if not _is_a_shift(task) for one in task.things}
    wrong = tuple(dict.fromkeys(one for one in moved if one not in moved_again | _put_back_by(before)))
    if not wrong:
        return edited
    back = Act("put", "put", (those(wrong),), (Relation("former"),))
    pins = {slot._replace(step=slot.step + 1): ids for slot, ids in edited.pins.items()}
    return replace(edited, meaning=replace(edited.meaning, acts=(back, *edited.meaning.acts)), pins=pins)


def without_putting_back(request: Request) -> Request:
    """Without the step that an earlier correction has put first."""
    if not _put_back_by(request):
        return request
    pins = {slot._replace(step=slot.step - 1): ids for slot, ids in request.pins.items() if slot.step}
    return replace(request, meaning=replace(request.meaning, acts=request.meaning.acts[1:]), pins=pins)


def turned_round(request: Request, state: State, is_only_a_side: bool) -> Request | None:
    """None if the order has no other way."""
    tasks = [task for task in tasks_of(without_putting_back(request), state) if task.act.kind != "take"]
    if not tasks or any(role.outcome != "found" for task in tasks for role in task.roles):
        return None
    acts = [*map(act_of, tasks)]
    if len(acts) == 2 and acts[0].goal and acts[1].goal and acts[0].themes != acts[1].themes:
        turned = [replace(acts[0], goal=acts[1].goal), replace(acts[1], goal=acts[0].goal)]
    else:
        roles_changed = None if is_only_a_side else _with_roles_changed(tasks[-1], request, state)
        turned = [*filter(None, [roles_changed or _on_the_other_side(acts[-1], request)])]
    edited = Request(Meaning(tuple(turned)), request.focus, request.noun)
    return after_the_deed(edited, request, state) if turned else None


def _with_roles_changed(task: Task, request: Request, state: State) -> Act | None:
    """A stack or a line is reversed, and "A on B" becomes "B on A"."""
    act, job = act_of(task), state.memory.history.latest
    if act.kind in ARRANGING and len(task.things) > 1:
        order = job.handled if job and request.progress != "said" else [one.id for one in task.things]
        return replace(act, themes=tuple(those((one,)) for one in reversed(order)), by=None, first=None, last=None)
    names = {place.name for place in act.goal}
    if not (names <= {"on", "in", "to"} and len(task.landmarks) == len(task.things) == 1):
        return None
    is_a_tower = "in" not in names and PlannedScene.of(state).supports.get(task.things[0].id) in task.landmarks[0].ids
    if is_a_tower:
        return Act("swap", "swap", (*act.themes, *act.landmarks))
    return replace(act, themes=act.landmarks, goal=tuple(replace(one, landmarks=act.themes) for one in act.goal))


def _on_the_other_side(act: Act, request: Request) -> Act | None:
    names = {place.name for place in act.goal}
    if names & {"near", "touching", "opposite"} and act.landmarks:
        return replace(act, goal=(Relation("opposite", act.landmarks),)) if request.progress == "done" else None
    goal = tuple(replace(one, name=_OPPOSITES.get(one.name, one.name), words="") for one in act.goal)
    return replace(act, goal=goal) if names & _OPPOSITES.keys() else None


def _put_back_by(request: Request) -> frozenset[str]:
    acts = request.meaning.acts
    is_a_preface = len(acts) > 1 and acts[0].takes_back and len(acts[0].themes) == 1
    return (acts[0].themes[0].among or frozenset()) if is_a_preface else frozenset()


def _is_a_shift(task: Task) -> bool:
    """Then where it ends depends on where it starts."""
    names = {place.name for place in task.act.goal}
    return bool(names) and names <= set(DIRECTIONS) and not task.act.landmarks
