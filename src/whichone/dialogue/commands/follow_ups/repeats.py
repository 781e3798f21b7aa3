"""Lines that lean on the last order: "try again", "closer", "there too", "the same with the rest"."""

from dataclasses import replace

from whichone.core.description import DIRECTIONS, REGIONS, Description, Relation
from whichone.core.meaning import Act, Meaning
from whichone.dialogue.commands.follow_ups.earlier_orders import goal_of, last_task, pending_order, those
from whichone.dialogue.commands.follow_ups.edits import sides_of
from whichone.dialogue.commands.follow_ups.late_corrections import turned_round, without_putting_back
from whichone.dialogue.commands.goals.landmarks import beside_the_same, is_only_there
from whichone.dialogue.commands.plan import Task
from whichone.dialogue.commands.role_context import slots_of
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.history import Job
from whichone.dialogue.request import Request
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def recalled(request: Request, state: State) -> Request:
    """With what it leans on spelt out. If there is no such thing it stays as it is, and planning says so."""
    said = request.meaning
    if not said.acts or said.acts[0].mood != "order":
        return request
    first, *later = said.acts
    whole = None if later else _in_place_of(first, request, state)
    if whole is None:
        return replace(request, meaning=replace(said, acts=(_with_the_last_goal(first, state), *later)))
    earlier, sureness = whole.meaning, min(whole.sureness, request.sureness)
    conditions, unheard = (*earlier.conditions, *said.conditions), (*earlier.unheard, *said.unheard)
    meaning = replace(said, acts=earlier.acts, conditions=conditions, unheard=unheard)
    return replace(whole, meaning=meaning, sureness=sureness, asked=None, progress="said", is_confirmed=False)


def repeated(fragment: Meaning, job: Job, state: State) -> Request | None:
    """The same with other things. After "off the tray", "the rest" are the rest on the tray."""
    if (task := last_task(job.request, state)) is None:
        return None
    act = replace(task.act, themes=fragment.things, source=None, words="")
    source = next(filter(None, (one.source for one in job.request.meaning.orders)), None)
    if source and all(map(_is_the_rest, fragment.things)):
        act = replace(act, themes=tuple(replace(thing, proform="thing") for thing in act.themes), source=source)
    if act.kind in ("undo", "again"):
        act = replace(act, kind="put", verb="put", distance=None, goal=(Relation("former"),))
    elif task.goal and not job.request.spot:
        act = _with_another_landmark(replace(act, goal=goal_of(task)), task)
    meaning = Meaning((act,), conditions=fragment.conditions, unheard=fragment.unheard, text=fragment.text)
    return Request(meaning, job.handled, state.memory.noun, spot=job.request.spot, sureness=sureness_of_repeating(act))


def sureness_of_repeating(act: Act) -> float:
    """After "to the left of the bottle", "and the green one on the right" may as well name a new place."""
    goes_to_a_side = any(place.name in DIRECTIONS for place in act.goal)
    names_a_side = any(rank.key in DIRECTIONS for theme in act.themes for rank in theme.ranks)
    return SURENESS["guess"] if goes_to_a_side and names_a_side else 1


def _with_another_landmark(act: Act, last: Task) -> Act:
    """After "the glass behind the white plate", "the cup and the blue plate" are a new theme and a new landmark."""
    landmarks = [one for role in last.landmarks for one in role.best]
    if len(act.themes) != 2 or len(last.things) != 1 or len(landmarks) != 1 or not (noun := act.themes[1].type):
        return act
    is_like = [ENGLISH.nouns.is_kin(noun, thing.label) for thing in (landmarks[0], last.things[0])]
    goal = tuple(replace(one, landmarks=act.themes[1:], words="") if one.landmarks else one for one in act.goal)
    return replace(act, themes=act.themes[:1], goal=goal) if is_like == [True, False] else act


def _is_the_rest(thing: Description) -> bool:
    return thing.content == ENGLISH.anaphora.the_other and thing.determiner.take is None


def _in_place_of(act: Act, request: Request, state: State) -> Request | None:
    """The request that an "again" stands for. None for a mere push further, which is planned as it is."""
    job, pending = state.memory.history.latest, pending_order(state)
    if [place.name for place in act.goal] == ["opposite"] and not act.landmarks:
        last = pending or (job and replace(job.request, progress="done" if job.outcome == "done" else "ready"))
        return turned_round(last, state, is_only_a_side=act.kind != "again") if last else None
    if act.takes_back and act.goal and act.goal[0].distance:  # "back 5 cm"
        return replace(request, meaning=Meaning((replace(act, kind="undo", goal=(), distance=act.goal[0].distance),)))
    if act.kind != "again":
        return None
    if act.goal:
        steered = _steered(act, job, state)
        return replace(request, meaning=Meaning((steered,))) if steered else None
    if act.themes or (act.distance and job and job.after and job.robot is None):
        return None
    if pending and not act.distance:
        return pending
    return _once_more(job, act) if job else None


def _once_more(job: Job, again: Act) -> Request:
    """After a success, "a block" is another block."""
    is_done = job.outcome == "done"
    request = without_putting_back(job.request) if is_done else job.request
    acts = tuple(_as_far_as(again, act) for act in request.meaning.acts)
    things = dict(pair for step, act in enumerate(acts) for pair in slots_of(step, act))
    for_any = {slot for slot, said in things.items() if said.determiner.most is None and said.determiner.take}
    pins = {slot: ids for slot, ids in request.pins.items() if not (is_done and slot in for_any)}
    return replace(request, meaning=replace(request.meaning, acts=acts), pins=pins)


def _as_far_as(again: Act, act: Act) -> Act:
    goal = tuple(replace(place, distance=again.distance, words="") for place in act.goal)
    return replace(act, goal=goal) if again.distance else act


def _steered(again: Act, job: Job | None, state: State) -> Act | None:
    """For "a little more to the left", and for "closer", which is to the last landmark."""
    task = job and last_task(job.request, state)
    landmarks = tuple(one for place in goal_of(task) for one in place.landmarks) if task else ()

    def spelt_out(place: Relation) -> Relation:
        if place.landmarks:
            return place
        return replace(
            place, landmarks=() if place.name in DIRECTIONS else landmarks, distance=place.distance or again.distance
        )

    goal, focus = tuple(map(spelt_out, again.goal)), state.memory.focus
    if again.themes:
        return Act("put", "move", again.themes, goal)
    if job is None or task is None or not job.handled:
        return replace(task.act, goal=goal) if task else None
    has_moved_on = bool(focus) and set(job.handled).isdisjoint(focus)
    return Act("put", "move", (those(focus if has_moved_on else job.handled),), goal)


def _in_the_like_region(act: Act, state: State) -> Act:
    """After "in the far right corner", "in the front left one" is a corner too."""
    job = state.memory.history.latest
    regions = [one for last in (job.request.meaning.orders if job else ()) for one in last.goal if one.name in REGIONS]
    if not regions or len(act.goal) != 1 or len(act.landmarks) != 1 or act.goal[0].name not in ("in", "to"):
        return act
    (said,) = act.landmarks
    sides = () if replace(said, ranks=()).is_modified else sides_of(said)
    return replace(act, goal=(*sides, replace(regions[-1], words=""))) if sides else act


def _with_the_last_goal(act: Act, state: State) -> Act:
    act = _in_the_like_region(act, state)
    if not act.goal or act.landmarks or state.context.gesture or ENGLISH.anaphora.is_at_the_speaker(act.goal[0]):
        return act
    said, holder, pending = act.goal[0].name, state.memory.holder, pending_order(state)
    has_a_goal = pending is not None and any(one.goal for one in pending.meaning.orders) and said != "on"
    if holder and is_only_there(act) and said in ("there", holder.name) and not has_a_goal:
        return replace(act, goal=(holder,))
    job = Job(pending) if pending and has_a_goal else state.memory.history.latest
    task = last_task(job.request, state) if job else None
    if job is None or task is None:
        return act
    if is_only_there(act):
        return replace(act, goal=_there(act.goal[0], goal_of(task), job))
    return replace(act, goal=beside_the_same(act, goal_of(task)))


def _there(said: Relation, last: tuple[Relation, ...], job: Job) -> tuple[Relation, ...]:
    """ "There" and "in" mean the last goal. "On top" is on what was put last."""
    names = {place.name for place in last}
    is_a_place = any(place.landmarks or place.name not in DIRECTIONS for place in last) and "former" not in names
    is_alike = said.name in ("there", "to") or (said.name == "in" and "in" in names)
    if is_alike and is_a_place and not job.request.spot:
        return last
    if said.name == "in" or not job.handled:
        return (said,)
    return (Relation("on" if said.name == "on" else "near", (those(job.handled[-1:]),)),)
