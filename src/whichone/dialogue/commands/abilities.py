"""Hold a command to what the robot can do."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.meaning import Act, Meaning
from whichone.dialogue.commands.plan import Snag, Task
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def as_it_can(acts: Sequence[Act], state: State) -> tuple[Act, ...]:
    """The acts of one command. At a table, what is only to come off or out of something is also set down."""
    if not acts:
        return ()
    *earlier, last = (_without_bringing(act, state.actions) for act in acts)
    can_put = state.actions is not None and "put" in state.actions
    if can_put and last.mood == "order" and ENGLISH.facts.only_removes(last) and state.context.table:
        last = replace(last, kind="put", verb="take")
    return (*earlier, last)


def _without_bringing(act: Act, actions: Sequence[str] | None) -> Act:
    """A robot that brings nothing to anybody can still "get the mug", or "bring it next to the bowl"."""
    if act.kind != "bring" or act.forbidden or act.recipient or _can(act, actions):
        return act
    other = replace(act, kind="put", verb="put") if act.goal else replace(act, kind="take", verb="take")
    return other if _can(other, actions) else act


def only_shows(meaning: Meaning, actions: Sequence[str] | None) -> bool:
    """True of "show me the cup", to a robot that looks for nothing. The reply can still say which it is."""
    acts = meaning.acts
    is_finding = len(acts) == 1 and acts[0].action == "find" and acts[0].mood == "order" and bool(acts[0].themes)
    return is_finding and not _can(acts[0], actions)


def within_reach(task: Task, actions: Sequence[str] | None) -> Task:
    if task.act.forbidden or _can(task.act, actions):
        return task
    return replace(task, snag=Snag.UNABLE, hindrance=None, moves=(), ends=())


def _can(act: Act, actions: Sequence[str] | None) -> bool:
    return actions is None or act.action in actions or (act.action == "other" and act.verb in actions)
