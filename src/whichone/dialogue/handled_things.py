"""The things that a phrase knows by what the robot has done with them: "the one you moved first", "the rest"."""

from collections.abc import Callable
from functools import lru_cache

from whichone.core.description import Said
from whichone.core.meaning import LIFTING, Action
from whichone.dialogue.history import Deed, Job
from whichone.dialogue.request import Ids
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.attributes import is_held

FACTS = ENGLISH.facts


def done_with(asked: Said, turn: int | None, is_of_the_kind: Callable[[str], bool], state: State) -> frozenset[str]:
    """`turn` picks one of them by when it was: 0 is the first, and -1 the last."""
    history = state.memory.history
    if FACTS.is_holding(asked):
        things = [entity.id for entity in state.scene.entities if is_held(entity)]
    else:
        jobs = [_things_of(job, asked, is_of_the_kind) for job in history.carried_out]
        jobs = [own for own in jobs if own]
        things = [one for own in (jobs[-1:] if FACTS.is_recent(asked) and turn is None else jobs) for one in own]
    if asked.negated:
        return frozenset(state.scene.by_id.keys() - set(things))
    if turn is None:
        return frozenset(things)
    if turn >= 0 and not history.is_whole:
        return frozenset()
    in_turn = [*dict.fromkeys(things if turn >= 0 else reversed(things))]
    return frozenset(in_turn[turn if turn >= 0 else -turn - 1 :][:1])


def dealt_with(state: State) -> frozenset[str]:
    """What "the rest" leaves out: the things of the latest jobs, as far back as those went to one place."""
    history, things, place = state.memory.history, set[str](), None
    for job in filter(None, (history.promised, *history.in_force)):
        landmarks = {one for slot, ids in job.request.pins.items() if slot.role == "goal" for one in ids}
        if place is not None and (not place or (place != landmarks and place.isdisjoint(job.handled))):
            break
        things, place = things.union(job.handled, landmarks), landmarks
    return frozenset(things)


def last_holder(state: State) -> Ids:
    """What was last asked about as one, or else the landmark of the latest job that had one."""
    if holder := state.memory.holder:
        return tuple(holder.landmarks[0].among or ())
    return _last_landmark(state)


def _last_landmark(state: State) -> Ids:
    goals = (
        ids
        for job in reversed(state.memory.history.carried_out)
        for slot, ids in job.request.pins.items()
        if slot.role == "goal"
    )
    return next(goals, ())


def last_pair(state: State) -> Ids:
    """What "swap them" means, where only one thing is in focus: that and its landmark, or the one before it."""
    jobs = [job for job in (state.memory.history.promised, *state.memory.history.in_force) if job]
    beside = {"left", "right", "before", "behind", "near", "touching"}
    places = (place for job in jobs[:1] for act in job.request.meaning.orders for place in act.goal)
    is_beside = any(place.name in beside and place.landmarks for place in places)
    things = [one for job in jobs[: 1 if is_beside else 2] for one in job.handled]
    pair = tuple(dict.fromkeys((*things, *(_last_landmark(state) if is_beside or len(things) < 2 else ()))))
    return pair if len(pair) == 2 and set(state.memory.focus) <= set(pair) else ()


def _things_of(job: Job, asked: Said, is_of_the_kind: Callable[[str], bool]) -> list[str]:
    return [deed.id for deed in job.deeds if _is_true_of(asked, deed) and is_of_the_kind(deed.id)]


def _is_true_of(asked: Said, deed: Deed) -> bool:
    """To move, take or put a thing are much the same, once it is done. Each of them is to touch it."""
    verb = FACTS.verb_of(asked)
    if verb == deed.verb or FACTS.is_any_deed(asked):
        return True
    action = _action_of(verb)
    if action is None:
        return deed.action not in ("find", "follow")
    return action in LIFTING if deed.action in LIFTING else action == deed.action != "other"


@lru_cache(maxsize=256)
def _action_of(verb: str) -> Action | None:
    """As the reader takes it in an order. None for any handling."""
    acts = ENGLISH.read(f"{verb} the cup", None)[0].meaning.acts
    return "other" if not acts else None if acts[0].kind == "handle" else acts[0].action
