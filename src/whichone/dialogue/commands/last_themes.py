"""The things of an "undo" or an "a bit more", which are those of the last orders."""

from dataclasses import replace

from whichone.core.description import EVERY, Description
from whichone.core.meaning import LIFTING, Act
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.moving.moves import hindered, with_moves
from whichone.dialogue.commands.plan import Hindrance, Snag, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.history import Job
from whichone.dialogue.request import Slot
from whichone.language import Cause


def about_the_last(task: Task, slot: Slot, stage: PlannedScene) -> Task:
    act, history = task.act, stage.state.memory.history
    if act.kind == "again" or act.distance:
        jobs = history.carried_out[-1:]
        if not jobs or act.distance is None or act.goal:
            return hindered(task, Hindrance(Cause.NO_OTHER_WAY if jobs and act.goal else Cause.NOTHING_TO_REPEAT))
        if history.promised and not history.is_withdrawn:
            return hindered(task, Hindrance(Cause.NOT_YET_DONE))
    else:
        jobs = history.in_force[: act.times]
        if history.carried_out and not jobs:
            return hindered(task, Hindrance(Cause.ALL_UNDONE))
        if cause := _against_undoing(jobs, act.times is None and not history.is_whole):
            return hindered(task, Hindrance(cause))
        task = replace(task, undoes=len(jobs))
    things = [one for job in jobs for one in job.handled if job.before_of(one)]
    named = {thing.id for thing in task.things}
    if not things or not named <= set(things):
        return hindered(task, Hindrance(Cause.NOTHING_TO_REPEAT))
    themes = task.themes or (among(slot, Description(EVERY, proform="thing"), things, stage.state, EVERY),)
    task = with_moves(replace(task, themes=themes, snag=None), stage)
    return replace(task, snag=Snag.DOUBT) if task.snag is None and _may_mean_a_later_line(act, things, stage) else task


def _may_mean_a_later_line(act: Act, things: list[str], stage: PlannedScene) -> bool:
    """The user may take an order for done that was never ready."""
    memory = stage.state.memory
    pending = memory.request.meaning.orders if memory.request and memory.request.progress == "said" else []
    has_moved_on = act.distance is not None and bool(memory.focus) and set(things).isdisjoint(memory.focus)
    return any(one.kind != act.kind for one in pending) or has_moved_on


def _against_undoing(jobs: list[Job], is_forgotten: bool) -> Cause | None:
    """What was washed or opened is not put right by any move."""
    if not jobs:
        return Cause.NOTHING_DONE
    if is_forgotten:
        return Cause.FORGOTTEN
    is_lasting = any(deed.action not in (*LIFTING, "find") for job in jobs for deed in job.deeds)
    return Cause.NOT_UNDOABLE if is_lasting or not any(job.before for job in jobs) else None
