"""Candidates in a photo where no noun is said: for "something to drink from", or "the yellow thing"."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import as_box
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import RIVALS, Likeness
from whichone.listener.odds import sigmoid
from whichone.listener.proposals.unlisted import found_at
from whichone.listener.search import Searcher

NOUNS = ENGLISH.nouns

# Set by hand, for want of such cases. All but the counts and the chance are log odds.
BY_THE_ENCODER = 5  # for each unit of its cosine, beside the dictionary's own opinion
LEVEL, UNSUITED = 0.8, 2.8  # behind the best of all kinds: as good as that, and not worth offering
WORTH_A_QUESTION = 0.25  # the chance that a thing is of a suitable kind
MOST_KINDS = 12  # that are searched for
GLIMPSED = -3.5  # by the searcher
A_THING, MOST_THINGS = -2.7, 8

_IS_A_THING = np.array([not (NOUNS.is_setting(kind) or NOUNS.is_person(kind)) for kind in RIVALS])
_IS_A_THING &= [not NOUNS.is_worn(kind) for kind in RIVALS]
_IS_FURNITURE = np.array([NOUNS.is_furniture(kind) for kind in RIVALS])


def by_use(
    use: Sequence[str], context: Context, likeness: Likeness, candidates_of: Callable[[str], Candidates]
) -> Candidates:
    """The things of the most suitable kinds that are there. If these are a poor second best, it will ask."""
    there: list[tuple[float, Candidates]] = []
    doubtful: list[tuple[float, Candidates]] = []
    for kind, behind in _suitable_kinds(use, likeness, context.scene.labels):
        if there and behind > max(LEVEL, there[0][0]):
            break
        if _is_glimpsed(kind, context):
            found = candidates_of(kind)
            if (chance := found.fit.value.max(initial=0)) >= WORTH_A_QUESTION:
                (there if chance >= 0.5 else doubtful).append((behind, found))
    there = there or doubtful
    fits = [pair for _, found in there for pair in zip(found.entities, found.fit.value, strict=True)]
    merged = _distinct(sorted(fits, key=lambda pair: -pair[1]), context)
    merged.sureness = min(1, np.exp(LEVEL - there[0][0])) if there else 1
    return merged


def by_sight(listed: Candidates, context: Context, searcher: Searcher) -> Candidates:
    """The listed things, and any other that the searcher takes for an everyday thing that could be picked up."""
    is_portable = _IS_A_THING & ~_IS_FURNITURE
    odds = np.where(is_portable, searcher.of_everyday_things, -np.inf)
    best, boxes = odds.max(1), searcher.sightings.boxes
    sighted = [
        (
            found_at(as_box(boxes[row]), RIVALS[odds[row].argmax()], context.scene),
            float(sigmoid(2 * (best[row] - A_THING))),
        )
        for row in searcher.sightings.instances(best, MOST_THINGS)
        if best[row] > GLIMPSED and context.frame.area_shares(boxes[row]) < 0.25
    ]
    return _distinct([*zip(listed.entities, listed.fit.value, strict=True), *sighted], context)


def _suitable_kinds(use: Sequence[str], likeness: Likeness, listed: Collection[str]) -> list[tuple[str, float]]:
    """Best first, with how far each is behind. What is to be held or cut is not what holds or cuts it."""
    odds = NOUNS.suitability(use, RIVALS) + BY_THE_ENCODER * likeness.suiting(use)
    said = {NOUNS.singular(word) for word in use}
    odds = np.where(_IS_A_THING & [said.isdisjoint(kind.split()[-1:]) for kind in RIVALS], odds, -np.inf)
    if not _IS_FURNITURE[odds.argmax()]:  # a table goes with eating, but is nothing to eat
        odds = np.where(_IS_FURNITURE, -np.inf, odds)
    behind = odds.max() - odds
    suitable = [(RIVALS[row], float(behind[row])) for row in np.argsort(behind) if behind[row] < UNSUITED]
    return [pair for place, pair in enumerate(suitable) if place < MOST_KINDS or pair[0] in listed]


def _is_glimpsed(kind: str, context: Context) -> bool:
    """A proper look for each kind would cost several crops."""
    if any(NOUNS.is_kin(kind, label) for label in context.scene.labels) or context.finder:
        return True
    return bool(context.searcher.odds(kind).max() >= GLIMPSED)


def _distinct(fits: Sequence[tuple[Entity, float]], context: Context) -> Candidates:
    """Without any that is the same thing as an earlier one, or a part of it."""
    if fits:
        overlap, inside, _ = box_math.overlap_with_earlier(box_math.stack(entity.seen_box for entity, _ in fits))
        is_listed = [entity.id in context.scene.by_id for entity, _ in fits]
        is_new = (overlap < box_math.SAME_THING_IOU) & ((inside < 0.9) | is_listed)
        fits = [pair for pair, is_kept in zip(fits, is_new, strict=True) if is_kept]
    found = Candidates.of([entity for entity, _ in fits], context.weights, [fit for _, fit in fits])
    found.fit.require(found.prior)
    return found
