"""What a prohibition means for the orders beside it, and for later ones."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from whichone.dialogue.commands.plan import Move, Plan, Snag


def banned_things(order: Move, moves: Sequence[Move]) -> frozenset[str]:
    """Those that the command's prohibitions keep this order from."""
    if order.instruction.forbidden:
        return frozenset()
    return frozenset(one for ban in moves if _covers(ban, order) for role in ban.themes for one in role.ids)


def heeding(moves: Sequence[Move], forbidden_before: Collection[str]) -> tuple[Move, ...]:
    """The moves, each with the snag that a prohibition puts in its way."""
    return tuple(replace(move, snag=_snag(move, moves, forbidden_before) or move.snag) for move in moves)


def forbidden_after(plan: Plan, before: frozenset[str]) -> frozenset[str]:
    """A ban on handling a thing lasts until the user confirms an order for that very thing."""
    bans = [move for move in plan.moves if move.instruction.is_about_handling and not move.goal]
    asked_for = [one for move in plan.orders for role in move.themes for one in role.ids] if plan.is_ready else []
    return before.difference(asked_for).union(one for ban in bans for role in ban.themes for one in role.ids)


def _snag(order: Move, moves: Sequence[Move], forbidden_before: Collection[str]) -> Snag | None:
    if order.instruction.forbidden:
        return None
    themes = {one for role in order.themes for one in role.ids}
    goes_where_banned = any(_covers(ban, order) and ban.goal and not ban.themes for ban in moves)
    if goes_where_banned or not themes.isdisjoint(banned_things(order, moves)):
        return Snag.CONFLICT
    avoided = {one for ban in moves if ban.instruction.is_about_handling for role in ban.themes for one in role.ids}
    touches = any(one in avoided or one in forbidden_before for role in order.landmarks for one in role.ids)
    return Snag.DOUBT if (touches or not themes.isdisjoint(forbidden_before)) and order.snag is None else None


def _covers(ban: Move, order: Move) -> bool:
    """ "Don't drop it" leaves one free to take it, and "not on the shelf" to put it elsewhere."""
    banned, asked = ban.instruction, order.instruction
    if not banned.forbidden:
        return False
    if ban.goal:
        return order.goal is not None and _place_of(ban) == _place_of(order)
    is_same_act = (banned.verb, banned.particle) == (asked.verb, asked.particle)
    is_of_a_kind = banned.action == asked.action and asked.action not in ("other", "switch", "put")
    return banned.is_about_handling or is_same_act or is_of_a_kind


def _place_of(move: Move) -> object:
    return [role.ids for role in move.landmarks] or (move.goal and (move.goal.place.relation, move.goal.place.sides))
