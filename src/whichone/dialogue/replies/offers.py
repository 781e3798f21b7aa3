"""What a protest asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.referring import Referral
from whichone.dialogue.replies.absences import NearMiss, near_miss
from whichone.dialogue.request import Ids
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution
from whichone.speaker.properties import noun_for
from whichone.speaker.questions import MOST_OPTIONS, Option, contrast, options_for


class Asking(Enum):
    WHICH = auto()  # too many fit
    UNSURE = auto()  # caution has held back a find
    CONFIRM = auto()  # "yes" did not answer "this or that?"
    INSTEAD = auto()  # nothing fits, but something comes close


@dataclass(frozen=True)
class Offer:
    """The answers that a protest invites. A single option can be answered with yes or no."""

    asking: Asking
    options: tuple[Option, ...]
    noun: str | None  # the user's, unless nothing is known to be of that kind
    near_miss: NearMiss | None = None


def offer_for(resolution: Resolution, outcome: Outcome, context: Context) -> Offer | None:
    """What to ask, if anything."""
    if outcome == "found":
        return None
    noun = _noun_borne_out(resolution, context)
    if _has_one_guess(resolution, outcome):
        meant = resolution.referents("found")
        others = [entity for entity, _ in resolution.candidates[len(meant) : MOST_OPTIONS]]
        shown = resolution.referents(outcome)
        rivals = [one for one in others if one.id in context.scene.by_id or one in shown]
        return _yes_or_no(Asking.UNSURE, meant, rivals, noun, context)
    if outcome == "missing":
        return _instead(resolution, context)
    wants_one = resolution.description.determiner.most == 1
    options = options_for(resolution.referents(outcome), noun, context) if wants_one else []
    return Offer(Asking.WHICH, tuple(_among_all(options, noun, context) if context.gesture else options), noun)


def offer_in_turn(referral: Referral, outcome: Outcome, context: Context) -> Offer | None:
    """As `offer_for`, but an answer that was no help gets the first option to confirm."""
    offer = offer_for(referral.resolution, outcome, context)
    offer = offer and _in_the_order_of(referral.numbers, offer)
    if offer and len(offer.options) > 1 and referral.is_no_help:
        first, *others = (entity for option in offer.options for entity in option.entities)
        return _yes_or_no(Asking.CONFIRM, [first], others, offer.noun, context)
    return offer


def numbering(options: Sequence[Ids], contenders: Sequence[str]) -> tuple[Ids, ...]:
    """What "1", "2" and so on mean: the options as they are listed, or else each contender, any offered one first."""
    if len(options) > 1:
        return tuple(options)
    return tuple((one,) for one in dict.fromkeys([*chain(*options), *contenders]))


def _in_the_order_of(numbers: Sequence[Ids], offer: Offer) -> Offer:
    """Options that are offered again keep their numbers."""
    by_ids = {frozenset(entity.id for entity in option.entities): option for option in offer.options}
    earlier = [frozenset(ids) for ids in numbers]
    return replace(offer, options=tuple(by_ids[ids] for ids in earlier)) if set(earlier) == set(by_ids) else offer


def _among_all(options: list[Option], noun: str | None, context: Context) -> list[Option]:
    """A gesture leaves a few of the like things, and "on the right" of those may be on the left of the scene."""
    contenders = [entity for option in options for entity in option.entities]

    def placed(option: Option) -> Option:
        thing, *more = option.entities
        if more or not option.description.ranks:
            return option
        rivals = _with_its_like(thing, [one for one in contenders if one.id != thing.id], context)
        return Option(contrast(thing, rivals, noun, context) or option.description, option.entities)

    reworded = [*map(placed, options)]
    return reworded if len({option.description for option in reworded}) == len(options) else options


def _with_its_like(thing: Entity, rivals: Sequence[Entity], context: Context) -> list[Entity]:
    alike = (one for one in context.scene.entities if one.label == thing.label and one.id != thing.id)
    return [*{one.id: one for one in (*alike, *rivals)}.values()]


def _has_one_guess(resolution: Resolution, outcome: Outcome) -> bool:
    """True where a find is only in doubt, and has no rival."""
    candidates = resolution.candidates
    if outcome != resolution.outcome():  # caution has held it back
        return bool(candidates)
    has_rival = any(fit >= 0.5 for _, fit in candidates[1:2]) and resolution.description.determiner.most is not None
    return outcome == "ambiguous" and (len(candidates) == 1 or (resolution.must_ask and not has_rival))


def _noun_borne_out(resolution: Resolution, context: Context) -> str | None:
    """Things that are offered only for want of better are not called what the user has asked for."""
    is_by_labels = context.likeness is None and not resolution.match.members
    return None if is_by_labels and not resolution.shortfall().of_the_kind else resolution.description.type


def _yes_or_no(
    asking: Asking, meant: Sequence[Entity], rivals: Sequence[Entity], noun: str | None, context: Context
) -> Offer:
    which = Description(type=noun)
    if len(meant) == 1:
        (thing,) = meant
        own_noun = noun or noun_for(thing, context)
        rivals = _with_its_like(thing, rivals, context) if context.gesture or not rivals else rivals
        which = (contrast(thing, rivals, own_noun, context) if rivals else None) or Description(type=own_noun)
    return Offer(asking, (Option(which, tuple(meant)),), noun)


def _instead(resolution: Resolution, context: Context) -> Offer | None:
    """The things of the right kind, unless it is only their number that is wrong."""
    description, shortfall = resolution.description, resolution.shortfall()
    if description.type is None or not shortfall.of_the_kind:
        return None
    noun_alone = Description(type=description.type)
    if shortfall.absent_landmark:
        return Offer(Asking.INSTEAD, (Option(noun_alone, shortfall.of_the_kind),), description.type)
    if shortfall.fitting or (context.likeness and not description.is_modified):  # a chair is no stool at all
        return None
    near = near_miss(description, shortfall.of_the_kind, context)
    return Offer(Asking.INSTEAD, (Option(noun_alone, near.things),), description.type, near)
