"""Candidates that are found by their print: the thing that bears some words, with its own box and not theirs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.evidence.lettering import NEAR, agreement
from whichone.listener.evidence.printed import WITHIN, share_within
from whichone.listener.likeness import RIVALS
from whichone.listener.proposals.unlisted import entity_at
from whichone.vision.ocr import Line, lines_in

NOUNS = ENGLISH.nouns

# Set by hand. These are the searcher's log odds.
SEEN, GLIMPSED = -2.5, -4.5
OUTDONE = -1.5  # by another everyday noun, for a thing not to be of the kind
MOST_PACKAGES, MOST_BEARERS = 6, 4


@dataclass(frozen=True)
class Bearer:
    entity: Entity
    is_of_the_kind: bool


def bearers_of(text: str, noun: str | None, context: Context) -> list[Bearer]:
    """The things on which a reading of the whole photo shows something like the words. Failing those, any package."""
    assert context.likeness is not None
    places = _places_of(text, list(lines_in(context.likeness.photo)))
    if bearers := {bearer.entity.id: bearer for box in places if (bearer := _bearer_at(box, noun, context))}:
        return list(bearers.values())
    packages = [] if NOUNS.is_person(noun) else packages_in(context)
    return [Bearer(package, _may_be(noun, package)) for package in packages]


def packages_in(context: Context) -> list[Entity]:
    """The boxes, cans and the like that are plainly there, the likeliest first."""
    if not _is_searchable(context):
        return [entity for entity in context.things if NOUNS.is_package(entity.label)][:MOST_PACKAGES]
    odds = _odds_of_packages(context)
    best = odds.max(1)
    rows = [row for row in context.searcher.sightings.instances(best, MOST_PACKAGES) if best[row] >= SEEN]
    packages = (_entity(row, NOUNS.packages[odds[row].argmax()], context) for row in rows)
    return list({entity.id: entity for entity in packages}.values())


def _places_of(text: str, lines: list[Line]) -> Iterator[Box]:
    for _ in range(MOST_BEARERS):
        found = agreement(text, lines)
        if found.box is None or found.score < NEAR:
            return
        yield found.box
        lines = [line for line in lines if share_within(line.box, box_math.stack([found.box]))[0] < WITHIN]


def _bearer_at(printed: Box, noun: str | None, context: Context) -> Bearer | None:
    """A thing of the kind if there is one, or else a package, or else anything that could be picked up."""
    if not _is_searchable(context):
        listed = (one for one in reversed(context.things) if _can_bear_print(one.label))
        smallest = next(
            (one for one in listed if share_within(printed, box_math.stack([one.seen_box])) >= WITHIN), None
        )
        return Bearer(smallest, _may_be(noun, smallest)) if smallest else None
    searcher = context.searcher
    is_round_it = share_within(printed, searcher.sightings.boxes) >= WITHIN
    if noun:
        odds = np.where(is_round_it, searcher.odds(noun), -np.inf)
        row = int(odds.argmax())
        if odds[row] >= max(GLIMPSED, searcher.of_rivals(noun)[row] + OUTDONE):
            return Bearer(_entity(row, noun, context), True)
    of_things = np.where([_can_bear_print(kind) for kind in RIVALS], searcher.of_everyday_things, -np.inf)
    for kinds, of_kinds, least in ((NOUNS.packages, _odds_of_packages(context), SEEN), (RIVALS, of_things, GLIMPSED)):
        odds = np.where(is_round_it, of_kinds.max(1), -np.inf)
        row = int(odds.argmax())
        if odds[row] >= least:
            return Bearer(_entity(row, kinds[of_kinds[row].argmax()], context), noun is None)
    return None


def _may_be(noun: str | None, thing: Entity) -> bool:
    return noun is None or NOUNS.is_kin(noun, thing.label)


def _is_searchable(context: Context) -> bool:
    return context.is_perceived and not context.finder


def _can_bear_print(kind: str) -> bool:
    """Print that lies in the box of a table or a person is most often on something smaller."""
    return not (NOUNS.is_setting(kind) or NOUNS.is_person(kind) or NOUNS.is_furniture(kind))


def _odds_of_packages(context: Context) -> Floats:
    return np.stack([context.searcher.odds(kind) for kind in NOUNS.packages], axis=1)


def _entity(row: int, kind: str, context: Context) -> Entity:
    return entity_at(as_box(context.searcher.sightings.boxes[row]), kind, context.scene, box_math.SAME_BOX_IOU)
