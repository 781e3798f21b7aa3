"""What the page needs to show a command's steps, beyond the steps themselves."""

from collections.abc import Sequence

from whichone.agent.turns import Turn, heard_in
from whichone.core.meaning import Act
from whichone.dialogue.commands.bans.enforcement import ban_of, is_sweeping
from whichone.dialogue.commands.plan import Plan, Role, Task
from whichone.serving.web.ban_wording import BanWording
from whichone.serving.web.card_names import names_in
from whichone.serving.web.responses import Body


def captions_of(turn: Turn) -> list[Body]:
    """One for each step."""
    heard = heard_in(turn)
    if heard is None or not isinstance(plan := heard.last, Plan):
        return []
    return [{"opening": _opening(task, plan), "settled": _settled(task)} for task in plan.tasks]


def _opening(task: Task, plan: Plan) -> str:
    """The words that come before its roles. "Anything" is no role."""
    if not task.act.forbidden:
        return _verb(task.act)
    state = plan.read_in
    ban = ban_of(task, plan.tasks, state)
    lacks_its_theme = not task.themes and (is_sweeping(task.act, state) or task.goal)
    theme = BanWording(state, names_in(state)).anything(ban) if lacks_its_theme else ""
    return f"don't {ban.whole_verb} {theme}".strip()


def _verb(act: Act) -> str:
    """Words such as "undo" and "again" are about an earlier order, and do not say what happens to a thing."""
    if act.kind == "undo":
        return "move back" if act.distance else "put back"
    if act.kind == "again":
        return "move further" if act.distance else "move"
    return " ".join(filter(None, (act.verb, act.particle)))


def _settled(task: Task) -> dict[str, list[str]]:
    """By role, the things that have been found while another of that role has not."""
    roles: dict[str, Sequence[Role]] = {"theme": task.themes, "goal": task.goal.landmarks if task.goal else ()}
    unsettled = {name: parts for name, parts in roles.items() if any(part.outcome != "found" for part in parts)}
    return {name: ids for name, parts in unsettled.items() if (ids := [one for part in parts for one in part.ids])}
