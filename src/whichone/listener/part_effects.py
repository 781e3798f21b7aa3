"""What each part of a description did to the candidates, read afterwards from the trail that matching leaves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from whichone.core.boxes import Floats
from whichone.core.description import Relation
from whichone.core.explanation import Cause, Effect
from whichone.listener import judges
from whichone.listener.evidence.measurements import FALSE
from whichone.listener.match import Match, Narrowing, Spoken

Flags = NDArray[np.bool_]  # one for each candidate

WORTH_TELLING = 0.05  # the fit to the noun below which a thing was never in the running
LIKELY = 0.5
CLEARLY_LESS = 0.5  # of what is left of a thing's chance
_TINY = 1e-12


@dataclass(frozen=True)
class Change:
    cause: Cause
    effect: Effect
    things: Flags
    spoken: tuple[Spoken, ...] = ()


def in_the_running(matched: Match, left: Flags) -> Flags:
    """At the start. `left` are those that the answer has in the end."""
    return left | (matched.kind_fit >= WORTH_TELLING)


def changes_in(matched: Match, left: Flags) -> Iterator[Change]:
    """In order. A loose word is no veto, so a thing that is `left` was at most made less likely."""
    standing, untouched = in_the_running(matched, left), in_the_running(matched, left)
    for before, after in pairwise(matched.trail):
        if not standing.any():
            return
        kept, odds = _shares(matched, before, after)
        out = standing & ~left & (kept < FALSE)
        standing = standing & ~out
        less = standing & (_is_behind(kept * odds, standing) | (kept < np.where(left, FALSE, CLEARLY_LESS)))
        untouched = untouched & ~(out | less)
        yield from _of_a_step(matched, before, after, out, less)
    yield from _choices(matched, left, standing, untouched)


def _of_a_step(matched: Match, before: Narrowing, after: Narrowing, out: Flags, less: Flags) -> Iterator[Change]:
    """In a photo, a crop is judged by the noun too, and what was not worth a crop owes nothing to the words."""
    cause: Cause = "part"
    spoken, uncropped = after.spoken, np.zeros_like(out)
    for evidence in matched.found.fit.evidence[before.evidence : after.evidence]:
        if evidence.judge is judges.UNCROPPED:
            uncropped[evidence.rows] = True
        elif evidence.judge in (judges.OPPOSED, judges.NARROWER):
            with_noun = (*after.spoken, matched.description.type or "")
            cause, spoken = "pixels", tuple(sorted(with_noun, key=lambda part: isinstance(part, Relation)))
    if (specks := uncropped & (out | less)).any():
        yield Change("speck", "less likely", specks)
    effects: dict[Effect, Flags] = {"ruled out": out & ~uncropped, "less likely": less & ~uncropped}
    changes = [Change(cause, effect, things, spoken) for effect, things in effects.items() if things.any()]
    is_unchecked = after.unused > before.unused
    if spoken and (is_unchecked or not changes):
        yield Change(cause, "unchecked" if is_unchecked else "none", np.zeros_like(out), spoken)
    yield from changes


def _shares(matched: Match, before: Narrowing, after: Narrowing) -> tuple[Floats, Floats]:
    """How true the part is of each candidate, and how far it has shifted the odds besides."""
    kept = after.fit * after.contention / np.maximum(before.fit * before.contention, _TINY)
    for part in matched.parts[before.parts : after.parts]:
        if part.truth is not None:
            kept = kept * part.aptness
    shift = after.odds - before.odds
    return kept, np.exp(shift - shift.max())


def _choices(matched: Match, left: Flags, standing: Flags, untouched: Flags) -> Iterator[Change]:
    """Among those that the parts have let through."""
    determiner, rest = matched.description.determiner, standing & ~left
    if matched.before_gesture:
        pointed_past = rest & _is_behind(matched.choice.contention, standing)
        yield Change("gesture", "ruled out" if pointed_past.any() else "none", pointed_past)
        rest = rest & ~pointed_past
    rest = rest & untouched & (matched.kind_fit >= LIKELY)
    if not left.any():
        if 0 < standing.sum() < determiner.least + matched.nth - 1:
            yield Change("count", "left", standing)
        return
    is_behind = _is_behind(matched.contending, standing)
    if (rest & is_behind).any():
        yield Change("prominence", "less likely", rest & is_behind)
    if determiner.most is None and (rest & ~is_behind).any():
        yield Change("any", "may match", rest & ~is_behind)


def _is_behind(values: Floats, among: Flags) -> Flags:
    return np.asarray(values < CLEARLY_LESS * values[among].max(initial=0))
