"""The reply to a command: what will be done, or which part stands in the way."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import THE
from whichone.dialogue.acknowledging import reply_to_reference, told_apart
from whichone.dialogue.commands.bans import broken_by
from whichone.dialogue.commands.plan import Destination, Move, Plan, Role, Snag
from whichone.language import ENGLISH

WORDING = ENGLISH.wording
_LONGEST_REUSED = 8  # words of the user's own for a thing


def reply_to_plan(plan: Plan) -> str:
    if plan.obstacle is None:
        return _promise(plan)
    move, cause = plan.obstacle
    if isinstance(cause, Role):
        assert cause.reference is not None
        question, noun = reply_to_reference(cause.reference), cause.reference.referral.known.type
        is_plain = cause in move.themes and (len(plan.roles) == 1 or noun is None or _only_fetches(plan))
        place = move.goal.place if move.goal else None
        return question if is_plain else WORDING.about_role(question, cause.slot.role, place, noun)
    verb, theme = move.act.verb, called(move.themes)
    match cause:
        case Snag.DOUBT:
            return _reminder(plan) + WORDING.check(_worded(plan.orders), plan.unheard, plan.request.meaning.conditions)
        case Snag.CONFLICT:
            return WORDING.conflict(theme or called(move.landmarks))
        case Snag.NO_THEME:
            return WORDING.what_to(verb, move.act.particle)
        case Snag.NO_GOAL:
            unlisted = move.goal and move.goal.unlisted and move.goal.unlisted.reference
            return f"{reply_to_reference(unlisted) if unlisted else ''} {WORDING.where_to(verb, theme)}".strip()
        case Snag.UNPLANNED:
            return WORDING.cannot_plan(move.act.words or verb)
    assert move.goal is not None
    if cause is Snag.WHOSE_SIDE:
        return WORDING.whose_side(move.goal.places)
    if cause is Snag.WHICH_REGION:
        return WORDING.which_region(move.goal.place.name)
    return (WORDING.no_room if cause is Snag.NO_ROOM else WORDING.unmeasurable)(_goal(move.goal))


def called(roles: Sequence[Role], are_denied: bool = False) -> str:
    return WORDING.things([_called(role) for role in roles], are_denied)


def _called(role: Role) -> str:
    """In the user's own words where those single the thing out, and else afresh, so that they can check it."""
    reference = role.reference
    if reference is None or role.said.person or not role.ids:
        return WORDING.turned_round(role.words)
    known, resolution, state = reference.referral.known, reference.referral.resolution, reference.read_in
    noun = known.type or next((one.type for one in state.memory.called(role.ids[0]) if one.type), None)
    if len(role.ids) > 1:
        return WORDING.several([entity.label for entity in role.best], noun)
    if name := state.memory.name_of(role.ids[0]):
        return ENGLISH.replies.name(name)
    own = WORDING.turned_round(ENGLISH.realise(replace(known, determiner=THE, type=noun or ENGLISH.nouns.name_of(role.best[0].label))))
    is_plain = resolution.probabilities["found"] >= 0.9 and not resolution.unheard and len(resolution.candidates) > 0
    is_whole = known.is_modified and resolution.description.content == known and resolution.description.among is None
    if is_plain and is_whole and len(own.split()) <= _LONGEST_REUSED:
        return own
    is_vague = noun is not None and (ENGLISH.nouns.is_broad(noun) or resolution.match.found.presence is not None)
    return ENGLISH.realise(told_apart(role.best[0], None if is_vague else noun, state.context))


def _reminder(plan: Plan) -> str:
    """Of every ban that a "yes" would lift."""
    memory, context = plan.read_in.memory, plan.read_in.context
    things = {one.id: one for move in plan.orders for role in move.roles for one in role.best}
    things |= {one: plan.read_in.scene.by_id[one] for move in plan.orders for one in sorted(move.load)}
    alone = [ENGLISH.realise(told_apart(things[one], None, context)) for one in things if one in memory.forbidden]
    is_banned = any(broken_by(move, memory.bans) for move in plan.orders)
    return WORDING.reminder(alone) + WORDING.was_banned * is_banned


def _promise(plan: Plan) -> str:
    if _only_fetches(plan) and (reference := plan.moves[0].themes[0].reference):
        return reply_to_reference(reference)
    return WORDING.promise(_worded(plan.orders), _worded(plan.prohibitions))


def _only_fetches(plan: Plan) -> bool:
    """Then "here is the cup" says it all."""
    move = plan.moves[0]
    others = [role for role in plan.roles if not role.said.person]
    is_fetching = move.act.action in ("take", "bring", "find") and not move.act.forbidden
    return len(plan.moves) == 1 and is_fetching and not move.goal and others == [*move.themes] and len(others) == 1


def _worded(moves: Sequence[Move]) -> list[str]:
    steps = []
    for before, move in zip([None, *moves], moves, strict=False):
        is_same = before is not None and bool(move.themes) and move.themes == before.themes
        pronoun = WORDING.pronoun(sum(len(role.best) for role in move.themes))
        theme = pronoun if is_same else called(move.themes, move.act.forbidden)
        goal = _goal(move.goal) if move.goal else ""
        recipient = called([move.recipient]) if move.recipient and not move.goal else ""
        instrument = called([move.instrument]) if move.instrument else ""
        steps.append(WORDING.step(move.act, theme, goal, recipient, instrument))
    return steps


def _goal(goal: Destination) -> str:
    named = {said: _called(role) for said, role in goal.roles.items()}
    return WORDING.goal([(place, WORDING.things([named[one] for one in place.landmarks if one in named])) for place in goal.places])
