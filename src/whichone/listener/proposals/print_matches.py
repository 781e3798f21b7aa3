"""The candidates for a description once their print is read: those that bear the words are likelier, and more join."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Entity
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence.printed import WITHIN, Reading, reading_of, share_within
from whichone.listener.proposals.print_bearers import bearers_of

# Set by hand. These are fits to the noun.
CONFIRMED = 0.95  # once a thing is seen to bear the words
OF_THE_KIND = 0.05  # with less, whichone asks even so
WORTH_A_LOOK = 0.04  # of a thing that only its print could make a candidate
FAR_SMALLER = 1 / 3  # in area


@dataclass(frozen=True)
class Confirmed:
    found: Candidates
    is_sure: np.ndarray  # for each: it bears the very words, and is of the kind
    reading: Reading


def confirmed(
    text: str, noun: str | None, kinds: Candidates, fit: Floats, context: Context, may_add: bool = True
) -> Confirmed | None:
    """`fit` is that of the `kinds` to the noun. None if nothing bears the words, or anything near them."""
    assert context.likeness is not None
    things, is_of_the_kind = kinds.entities, fit >= OF_THE_KIND
    reading = reading_of(text, things, fit, context.likeness.photo)
    if may_add and not (reading.says_it & is_of_the_kind).any():
        kept = {thing.id: thing for thing in compress(things, is_of_the_kind)}
        bearers = [one for one in bearers_of(text, noun, context) if one.entity.id not in kept]
        things = [*kept.values(), *(one.entity for one in bearers)]
        fit = np.r_[fit[is_of_the_kind], [WORTH_A_LOOK] * len(bearers)]
        is_of_the_kind = np.array([True] * len(kept) + [one.is_of_the_kind for one in bearers], bool)
        reading = reading_of(text, things, fit, context.likeness.photo)
    bears_it = reading.says_it if reading.says_it.any() else reading.may_say_it
    if not bears_it.any():
        return None
    found = as_candidates(things, np.where(bears_it, np.maximum(fit, CONFIRMED), fit), context, kinds.searched)
    is_screened = [_is_screened(thing, one.box, context) for thing, one in zip(things, reading.agreements, strict=True)]
    return Confirmed(found, reading.says_it & is_of_the_kind & ~np.array(is_screened), reading)


def as_candidates(things: Sequence[Entity], fits: Floats, context: Context, searched: bool = True) -> Candidates:
    found = Candidates.of(things, context.weights, fits.tolist(), searched)
    found.fit.require(found.prior)
    return found


def _is_screened(thing: Entity, printed: Box | None, context: Context) -> bool:
    """Whether the print may be on a far smaller listed thing, which stands in front."""
    listed = box_math.stack(entity.seen_box for entity in context.things)
    smaller = listed[box_math.areas(listed) < FAR_SMALLER * box_math.areas(np.array(thing.seen_box))]
    return printed is not None and bool((share_within(printed, smaller) >= WITHIN).any())
