"""The reply to a command: what will be done, or which part stands in the way."""

from collections.abc import Sequence

from whichone.dialogue.acknowledging import reply_to_reference, told_apart
from whichone.dialogue.commands.bans import broken_by
from whichone.dialogue.commands.plan import Move, Plan, Role, Snag
from whichone.language import ENGLISH

WORDING = ENGLISH.wording


def reply_to_plan(plan: Plan) -> str:
    if plan.obstacle is None:
        return _promise(plan)
    move, cause = plan.obstacle
    if isinstance(cause, Role):
        assert cause.reference is not None
        question, noun = reply_to_reference(cause.reference), cause.reference.meaning.known.type
        is_plain = cause in move.themes and (len(plan.roles) == 1 or noun is None or _only_fetches(plan))
        place = move.goal.place if move.goal else None
        return question if is_plain else WORDING.about_role(question, cause.slot.role, place, noun)
    verb, theme = move.instruction.verb, called(move.themes)
    match cause:
        case Snag.DOUBT:
            return _reminder(plan) + WORDING.check(_worded(plan.orders), next(iter(plan.unheard), None))
        case Snag.CONFLICT:
            return WORDING.conflict(theme or called(move.landmarks))
        case Snag.NO_THEME:
            return WORDING.what_to(verb, move.instruction.particle)
        case Snag.NO_GOAL:
            return WORDING.where_to(verb, theme)
    assert move.goal is not None
    if cause is Snag.WHICH_REGION:
        return WORDING.which_region(move.goal.place.relation)
    return WORDING.no_room(move.goal.place) if cause is Snag.NO_ROOM else WORDING.unmeasurable(move.goal.place)


def called(roles: Sequence[Role], are_denied: bool = False) -> str:
    """Afresh, so that the user hears whether they are the right things."""
    return WORDING.things([_called(role) for role in roles], are_denied)


def _called(role: Role) -> str:
    reference = role.reference
    if reference is None or role.phrase.person or not role.ids:
        return WORDING.turned_round(role.phrase.words)
    if len(role.ids) > 1:
        return WORDING.several([entity.label for entity in role.best])
    (thing,), state = role.best, reference.read_in
    if name := state.memory.name_of(thing.id):
        return ENGLISH.replies.name(name)
    return ENGLISH.realise(told_apart(thing, None, state.context))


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
    others = [role for role in plan.roles if not role.phrase.person]
    is_fetching = move.instruction.action in ("take", "bring", "find") and not move.instruction.forbidden
    return len(plan.moves) == 1 and is_fetching and not move.goal and others == [*move.themes] and len(others) == 1


def _worded(moves: Sequence[Move]) -> list[str]:
    steps = []
    for before, move in zip([None, *moves], moves, strict=False):
        is_same = before is not None and bool(move.themes) and move.themes == before.themes
        pronoun = WORDING.pronoun(sum(len(role.best) for role in move.themes))
        theme = pronoun if is_same else called(move.themes, move.instruction.forbidden)
        goal = WORDING.place(move.goal.place, called(move.landmarks)) if move.goal else ""
        recipient = called([move.recipient]) if move.recipient and not move.goal else ""
        instrument = called([move.instrument]) if move.instrument else ""
        steps.append(WORDING.step(move.instruction, theme, goal, recipient, instrument))
    return steps
