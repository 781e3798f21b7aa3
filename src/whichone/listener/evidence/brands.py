"""A near relative is not the thing. The encoder takes any red can for a Pepsi, until it is offered "Coke" as well."""

from collections.abc import Sequence

import numpy as np

from whichone.core.description import Description
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.odds import sigmoid

# Set by hand, for want of cases with brands. The best of many rivals is a little ahead even of an unread true name.
ALLOWANCE, STEEPNESS = 1.0, 1.5
WORTH_A_CROP = 0.1  # the fit so far


def judge_brands(words: Sequence[str | None], description: Description, found: Candidates, context: Context) -> None:
    """`words` are a part of the description, since a brand may be said anywhere: "a Pepsi", "a can of Pepsi"."""
    likeness = context.likeness
    if likeness is None or description.among is not None or description.type in context.lessons:
        return
    for brand in ENGLISH.nouns.brands_in(" ".join(filter(None, words))):
        is_stated = np.array(
            [brand in ENGLISH.nouns.brands_in(f"{one.label} {one.attributes}") for one in found.entities]
        )
        rows = np.flatnonzero((found.fit.value >= WORTH_A_CROP) & (found.searched | ~is_stated))
        if len(rows):
            lead = likeness.lead_over_brands(found.boxes_of(rows), brand)
            found.fit.require(sigmoid(STEEPNESS * (lead + ALLOWANCE)), rows)
