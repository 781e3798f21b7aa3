"""Individuation: from each entity's own fit to how many entities fit.

With independent fits the number of matches has a Poisson-binomial distribution. This is the anomaly
pathway of Boleda et al. (2016) made exact, so it holds at any scene size. It uses only what NumPy
arrays share with autograd's and torch's, so the pointing study and calibration train through it.
"""

from typing import Any, TypeVar

Array = TypeVar("Array", bound=Any)


def at_least(fits: Array, count: int) -> Array:
    """The probability that `count` entities or more fit. The entities run along the last axis."""
    if count == 0 or count > fits.shape[-1]:
        certain: Array = fits.sum(-1) * 0 + (count == 0)
        return certain
    # tails[k] is P(more than k of the entities so far fit).
    tails = [fits.sum(-1) * 0] * count
    for entity in range(fits.shape[-1]):
        fit = fits[..., entity]
        tails = [tail + (fewer - tail) * fit for tail, fewer in zip(tails, [1, *tails], strict=False)]
    last: Array = tails[-1]
    return last


def outcome_probabilities(
    fits: Array, least: int, most: int | None, contending: Array | None = None
) -> tuple[Array, Array, Array]:
    """(found, missing, ambiguous) for a phrase that presupposes `least` to `most` matches.

    `contending` are the fits once those that are clearly outdone have been discounted. Too few must
    fit for a referent to be missing, but too many must contend for it to be ambiguous.
    """
    enough = at_least(fits, least)
    ambiguous = enough * 0 if most is None else at_least(fits if contending is None else contending, most + 1)
    ambiguous = ambiguous - (ambiguous - enough).clip(0, 1)  # an ordinal needs more than it contends among
    return (enough - ambiguous).clip(0, 1), (-enough + 1).clip(0, 1), ambiguous
