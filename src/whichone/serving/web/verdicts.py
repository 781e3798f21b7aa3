"""What a turn's reply amounts to, in one word. The page shows it as a badge.

A turn's own outcome is that of its theme. The reply may be about something else: a goal, a ban, or a question.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from whichone.agent.turns import Turn, heard_in
from whichone.core.outcome import Outcome, all_of
from whichone.dialogue.acts import Reference, Remark
from whichone.dialogue.commands.plan import Inquiry, Plan, Role, Snag
from whichone.dialogue.replies.ban_reminders import reminder
from whichone.dialogue.replies.inquiries import response_to
from whichone.dialogue.replies.last_seen import are_out_of_view

Gist = Outcome | Literal["noted", "answered", "unknown", "unseen", "asking", "forbidden", "impossible", "unclear"]
Verdict = dict[str, Any]


def verdict_of(turn: Turn) -> Verdict | None:
    """None for small talk, and for an order that has nothing to find."""
    heard = heard_in(turn)
    match heard.last if heard else None:
        case Reference() as reference:
            return _of_references([reference])
        case Plan() as plan:
            return _of_plan(plan)
        case Inquiry() as inquiry:
            return _of_inquiry(inquiry)
        case Remark() as remark if remark.unoffered or not (remark.is_understood or remark.talk):
            return _plain("unclear")
    return None


def _of_references(references: list[Reference]) -> Verdict:
    """The reply is about the first that is not found, if there is one."""
    if unsettled := [one for one in references if one.outcome != "found"]:
        return _weighed(unsettled[0].outcome, unsettled[0].referral.resolution.probabilities)
    things, state = [thing for one in references for thing in one.referents], references[0].read_in
    if any(one.referral.note for one in references):
        return _plain("noted")
    if any(thing.id in state.memory.forbidden for thing in things):
        return _plain("forbidden")
    if are_out_of_view(things, state):
        return _plain("unseen")
    return _weighed("found", all_of([one.referral.resolution.probabilities for one in references]))


def _of_plan(plan: Plan) -> Verdict | None:
    if plan.obstacle is None:
        if not plan.orders:
            return _plain("noted")
        has_things = any(role.ids and not role.said.person for task in plan.orders for role in task.roles)
        return _weighed("found", plan.probabilities) if has_things else None
    _, cause = plan.obstacle
    if isinstance(cause, Role):
        return _of_references(_references_of([cause]))
    if cause is Snag.CONFLICT or (cause is Snag.DOUBT and reminder(plan)):
        return _plain("forbidden")
    return _plain("asking" if cause.can_be_asked_about else "impossible")


def _of_inquiry(inquiry: Inquiry) -> Verdict:
    """A question is answered, unless the reply admits that it cannot be, or protests at one of its phrases."""
    response, references = response_to(inquiry), _references_of(inquiry.subject)
    if not response.is_known:
        return _plain("unknown")
    if response.protests_at:
        return _of_references([response.protests_at])
    return _of_references(references) if references and inquiry.query.form == "which" else _plain("answered")


def _references_of(roles: Iterable[Role]) -> list[Reference]:
    return [role.reference for role in roles if role.reference]


def _plain(gist: Gist) -> Verdict:
    return {"outcome": gist}


def _weighed(outcome: Outcome, chances: Mapping[Outcome, float]) -> Verdict:
    """Where caution has asked about a likely find, "ambiguous 3%" would say the opposite of what is meant."""
    is_likeliest = chances[outcome] == max(chances.values())
    return {"outcome": outcome, "probability": round(chances[outcome], 4)} if is_likeliest else _plain(outcome)
