"""Lines that lean on the last order: "try again", "the other way round", "there too", "the same with the rest"."""

from dataclasses import replace

from whichone.core.description import DIRECTIONS, EVERY, Description, Determiner, Relation
from whichone.core.meaning import ARRANGING, LIFTING, Act, Meaning
from whichone.dialogue.commands.casting import slots_of
from whichone.dialogue.commands.landmarks import is_only_there
from whichone.dialogue.commands.plan import Role, Task
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.commands.stage import Stage
from whichone.dialogue.history import Job
from whichone.dialogue.request import Ids, Request
from whichone.dialogue.state import State
from whichone.language import ENGLISH

_OPPOSITES = {"left": "right", "before": "behind", "above": "under", "near": "far"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def recalled(request: Request, state: State) -> Request:
    """With what it leans on spelt out. If there is no such thing it stays as it is, and planning says so."""
    acts, job = request.meaning.acts, state.memory.history.latest
    if len(acts) == 1 and acts[0].mood == "order" and (whole := _going_on(acts[0], request, state)):
        said, earlier = request.meaning, whole.meaning
        conditions, unheard = (*earlier.conditions, *said.conditions), (*earlier.unheard, *said.unheard)
        meaning = replace(said, acts=earlier.acts, conditions=conditions, unheard=unheard)
        return replace(
            whole, meaning=meaning, sureness=min(whole.sureness, request.sureness), progress="said", is_confirmed=False
        )
    if state.context.gesture or not acts or not is_only_there(acts[0]):
        return request
    pending = _pending(state)
    job = Job(pending) if pending and any(act.goal for act in pending.meaning.orders) else job
    goal = _there(acts[0].goal[0], job, state) if job else acts[0].goal
    return replace(request, meaning=replace(request.meaning, acts=(replace(acts[0], goal=goal), *acts[1:])))


def repeated(fragment: Meaning, job: Job, state: State) -> Request | None:
    """The same with other things."""
    task = _last_task(job, state)
    if task is None:
        return None
    source = next(filter(None, (act.source for act in job.request.meaning.orders)), None)
    is_the_rest = all(
        thing.content == ENGLISH.anaphora.the_other and thing.determiner.take is None for thing in fragment.things
    )
    things = (
        tuple(replace(thing, proform="thing") for thing in fragment.things)
        if is_the_rest and source
        else fragment.things
    )
    act = replace(task.act, themes=things, source=source if is_the_rest else None, words="")
    if task.act.kind in ("undo", "again"):
        act = replace(act, kind="put", verb="put", distance=None, goal=(Relation("former"),))
    elif task.goal and not job.request.spot:
        act = replace(act, goal=_by_ids(task))
    meaning = Meaning((act,), conditions=fragment.conditions, unheard=fragment.unheard, text=fragment.text)
    return Request(meaning, job.handled, state.memory.noun, spot=job.request.spot)


def after_the_deed(edited: Request, before: Request, state: State) -> Request:
    """A correction that comes once the order is done. What should not have moved is put back first."""
    job = state.memory.history.carried_out[-1] if before.progress == "done" else None
    edited = replace(edited, progress="said")
    if job is None or not job.after:
        return edited
    tasks = planned(edited, state.seeing(None).as_when_said(edited), {}).orders
    goes_elsewhere = {one.id for task in tasks if _is_wherever_it_starts(task) for one in task.things}
    lifted = [deed.id for deed in job.deeds if deed.action in LIFTING and deed.id not in _put_back_by(before)]
    wrong = tuple(dict.fromkeys(one for one in lifted if one not in goes_elsewhere))
    if not wrong:
        return edited
    back = Act("put", "put", (_known(wrong),), (Relation("former"),))
    pins = {slot._replace(step=slot.step + 1): ids for slot, ids in edited.pins.items()}
    return replace(edited, meaning=replace(edited.meaning, acts=(back, *edited.meaning.acts)), pins=pins)


def _put_back_by(request: Request) -> frozenset[str]:
    acts = request.meaning.acts
    is_a_preface = len(acts) > 1 and acts[0].takes_back and len(acts[0].themes) == 1
    return (acts[0].themes[0].among or frozenset()) if is_a_preface else frozenset()


def without_putting_back(request: Request) -> Request:
    """Without the step that an earlier correction has put first."""
    if not _put_back_by(request):
        return request
    pins = {slot._replace(step=slot.step - 1): ids for slot, ids in request.pins.items() if slot.step}
    return replace(request, meaning=replace(request.meaning, acts=request.meaning.acts[1:]), pins=pins)


def _is_wherever_it_starts(task: Task) -> bool:
    """Not so of "10 cm to the left"."""
    names = {place.name for place in task.act.goal}
    is_a_shift = bool(names) and names <= set(DIRECTIONS) and not task.act.landmarks
    return not is_a_shift


def _going_on(act: Act, request: Request, state: State) -> Request | None:
    job = state.memory.history.latest
    names = {place.name for place in act.goal}
    if names == {"opposite"} and not act.landmarks:
        last = _pending(state) or (job and _request_of(job))
        turned = last and _turned_round(last, state, is_only_a_side=act.kind != "again")
        return after_the_deed(turned, last, state) if last and turned else None
    if act.kind == "again" and not (act.themes or act.goal or act.distance) and (pending := _pending(state)):
        return replace(pending, asked=None)
    if act.kind == "again" and act.themes and act.goal:  # "the cup a little more to the left"
        goal = tuple(replace(place, distance=place.distance or act.distance) for place in act.goal)
        return replace(request, meaning=Meaning((replace(act, kind="put", verb="move", goal=goal, distance=None),)))
    if act.kind != "again" or job is None or act.themes:
        return None
    if act.goal:
        return _steered(act, request, job, state)
    is_a_nudge = act.distance is not None and bool(job.after) and job.robot is None
    return None if is_a_nudge else _once_more(job, act)


def _pending(state: State) -> Request | None:
    """The last order, if that was not ready."""
    request = state.memory.request
    return request if request and request.progress == "said" and request.meaning.orders else None


def _request_of(job: Job) -> Request:
    return replace(job.request, progress="done" if job.outcome == "done" else "ready")


def _once_more(job: Job, again: Act) -> Request:
    """After a success, "a block" is another block."""
    request = job.request if job.outcome != "done" else without_putting_back(job.request)
    acts = request.meaning.acts
    if again.distance:
        acts = tuple(
            replace(act, goal=tuple(replace(one, distance=again.distance, words="") for one in act.goal))
            for act in acts
        )
    things = dict(pair for step, act in enumerate(acts) for pair in slots_of(step, act))
    is_any = {slot for slot, said in things.items() if said.determiner.most is None and said.determiner.take}
    pins = {slot: ids for slot, ids in request.pins.items() if job.outcome != "done" or slot not in is_any}
    return replace(request, meaning=replace(request.meaning, acts=acts), pins=pins)


def _steered(again: Act, request: Request, job: Job, state: State) -> Request | None:
    """For "a little more to the left" and "closer"."""
    task = _last_task(job, state)
    if task is None:
        return None
    landmarks = tuple(landmark for place in _by_ids(task) for landmark in place.landmarks)
    goal = []
    for place in again.goal:
        is_about_the_same = place.name not in DIRECTIONS and not place.landmarks
        distance = place.distance or (again.distance if not place.landmarks else None)
        goal.append(replace(place, landmarks=landmarks if is_about_the_same else place.landmarks, distance=distance))
    is_still_meant = not state.memory.focus or not set(job.handled).isdisjoint(state.memory.focus)
    things = job.handled if is_still_meant else state.memory.focus
    act = Act("put", "move", (_known(things),), tuple(goal)) if job.handled else replace(task.act, goal=tuple(goal))
    return replace(request, meaning=Meaning((act,)))


def _turned_round(request: Request, state: State, is_only_a_side: bool) -> Request | None:
    """A side becomes the other side, a stack its reverse, and "A on B" "B on A"."""
    request = without_putting_back(request)
    tasks = [
        task
        for task in planned(request, state.seeing(None).as_when_said(request), {}).orders
        if task.act.kind != "take"
    ]
    if not tasks or any(role.outcome != "found" for task in tasks for role in task.roles):
        return None
    task, acts = (
        tasks[-1],
        [
            replace(one.act, themes=tuple(map(_of, one.themes)), goal=_by_ids(one), source=None, words="")
            for one in tasks
        ],
    )
    act, names = acts[-1], {place.name for place in acts[-1].goal}
    bearers = {Stage.of(state).supports.get(one.id) for one in task.things}
    is_a_tower = (
        len(task.things) == 1
        and not is_only_a_side
        and any(bearers == set(role.ids) for role in task.landmarks)
        and "in" not in names
    )
    if len(acts) == 2 and all(one.goal for one in acts) and acts[0].themes != act.themes:
        turned = [replace(acts[0], goal=act.goal), replace(act, goal=acts[0].goal)]
    elif act.kind in ARRANGING and len(task.things) > 1:
        job = state.memory.history.latest
        order = job.handled if job and request.progress != "said" else [one.id for one in task.things]
        turned = [replace(act, themes=tuple(_known((one,)) for one in reversed(order)), by=None, first=None, last=None)]
    elif is_a_tower:
        turned = [Act("swap", "swap", (*act.themes, *act.landmarks))]
    elif names and names <= {"on", "in", "to"} and len(task.landmarks) == 1 == len(act.themes) and not is_only_a_side:
        turned = [
            replace(act, themes=act.landmarks, goal=tuple(replace(one, landmarks=act.themes) for one in act.goal))
        ]
    elif names & {"near", "touching", "opposite"} and act.landmarks and request.progress == "done":
        turned = [replace(act, goal=(Relation("opposite", act.landmarks),))]
    elif names & _OPPOSITES.keys():
        turned = [replace(act, goal=tuple(replace(one, name=_OPPOSITES.get(one.name, one.name)) for one in act.goal))]
    else:
        return None
    return Request(Meaning(tuple(turned)), request.focus, request.noun, progress=request.progress)


def _there(said: Relation, job: Job, state: State) -> tuple[Relation, ...]:
    """ "There" and "in" mean the last goal. "On top" is on what was put last."""
    task = _last_task(job, state)
    if ENGLISH.anaphora.is_at_the_speaker(said) or task is None:
        return (said,)
    goal, things = _by_ids(task), (_known(job.handled[-1:]),) if job.handled else ()
    is_a_place = any(place.landmarks or place.name not in DIRECTIONS for place in goal) and not job.request.spot
    is_alike = said.name in ("there", "to") or (said.name == "in" and any(place.name == "in" for place in goal))
    if is_alike and is_a_place and not any(place.name == "former" for place in goal):
        return goal
    if said.name == "in" or not things:
        return (said,)
    return (Relation("on" if said.name == "on" else "near", things),)


def _last_task(job: Job, state: State) -> Task | None:
    """Of those with a goal, if there are any."""
    orders = planned(job.request, state.seeing(None).as_when_said(job.request), {}).orders
    return next(reversed([task for task in orders if task.goal] or orders), None)


def _by_ids(task: Task) -> tuple[Relation, ...]:
    """Its goal, with landmarks that need no words to be found."""
    if task.goal is None:
        return ()
    roles = task.goal.roles
    return tuple(
        replace(place, landmarks=tuple(_of(roles[one]) if one in roles else one for one in place.landmarks))
        for place in task.goal.places
    )


def _of(role: Role) -> Description:
    return (
        replace(_known(role.ids), each=role.said.each, shape=None) if role.ids and not role.said.person else role.said
    )


def _known(ids: Ids) -> Description:
    return Description(Determiner.exactly(len(ids)) if ids else EVERY, among=frozenset(ids))
