"""What a protest asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.absences import NearMiss, near_miss
from whichone.dialogue.memory import Ids
from whichone.dialogue.referring import Referral
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution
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
    near_miss: NearMiss | None = None


def offer_for(resolution: Resolution, outcome: Outcome, context: Context) -> Offer | None:
    """What to ask, if anything."""
    description = resolution.description
    if outcome == "found":
        return None
    is_alone = [*(fit for _, fit in resolution.candidates[1:2]), 0][0] < 0.5 or description.determiner.most is None
    if (outcome != resolution.outcome() or (outcome == "ambiguous" and resolution.must_ask and is_alone)) and resolution.candidates:
        meant = resolution.referents("found")
        rivals = [entity for entity, _ in resolution.candidates[len(meant) : MOST_OPTIONS]]
        return _yes_or_no(Asking.UNSURE, meant, rivals, description.type, context)
    if outcome == "ambiguous" and (len(resolution.candidates) == 1):
        best, *rivals = (entity for entity, _ in resolution.candidates[:MOST_OPTIONS])
        return _yes_or_no(Asking.UNSURE, [best], rivals, description.type, context)
    if outcome == "missing":
        return _instead(resolution, context)
    wants_one = description.determiner.most == 1
    options = options_for(resolution.referents(outcome), description.type, context) if wants_one else []
    return Offer(Asking.WHICH, tuple(options))


def offer_in_turn(referral: Referral, outcome: Outcome, context: Context) -> Offer | None:
    """As `offer_for`, but an answer that was no help gets the first option to confirm."""
    offer = offer_for(referral.resolution, outcome, context)
    if offer and len(offer.options) > 1 and referral.is_no_help:
        first, *others = (entity for option in offer.options for entity in option.entities)
        return _yes_or_no(Asking.CONFIRM, [first], others, referral.known.type, context)
    return offer


def numbering(options: Sequence[Ids], contenders: Sequence[str]) -> tuple[Ids, ...]:
    """What "1", "2" and so on mean: the options as they are listed, or else each contender, any offered one first."""
    if len(options) > 1:
        return tuple(options)
    return tuple((one,) for one in dict.fromkeys([*chain(*options), *contenders]))


def _yes_or_no(
    asking: Asking, meant: Sequence[Entity], rivals: Sequence[Entity], noun: str | None, context: Context
) -> Offer:
    told_apart = contrast(meant[0], rivals, noun, context) if rivals and len(meant) == 1 else None
    return Offer(asking, (Option(told_apart or Description(type=noun), tuple(meant)),))


def _instead(resolution: Resolution, context: Context) -> Offer | None:
    """The things of the right kind, unless it is only their number that is wrong."""
    description, shortfall = resolution.description, resolution.shortfall()
    if description.type is None or not shortfall.of_the_kind:
        return None
    noun_alone = Description(type=description.type)
    if shortfall.absent_landmark:
        return Offer(Asking.INSTEAD, (Option(noun_alone, shortfall.of_the_kind),))
    if shortfall.fitting:
        return None
    near = near_miss(description, shortfall.of_the_kind, context)
    return Offer(Asking.INSTEAD, (Option(noun_alone, near.things),), near)
