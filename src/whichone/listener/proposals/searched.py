"""Candidates for a noun that the detector does not know: the searcher boxes them, and the encoder checks each."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import as_box
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.odds import log
from whichone.listener.proposals.unlisted import entity_at
from whichone.listener.search import Searcher

MOST_INSTANCES = 6
FAINTEST, FURTHEST_BEHIND = -6.0, 2.5  # log odds: a box below the one, or behind the best by the other, gets no crop
MOST_GUESSES = 6  # entities that are tried for a word that nobody knows, which may be a slip or slang
SAME_BOX = 0.7


def by_search(
    description: Description, noun: str, context: Context, likeness: Likeness, searcher: Searcher
) -> Candidates:
    # A "brick" is a poor name for a Lego brick, and a small thing is often found only by its colour.
    names = dict.fromkeys([noun, ENGLISH.captions.fuller_name(description)])
    odds = np.max([searcher.odds(name) for name in names], axis=0)
    instances = _instances(noun, odds, context, searcher)
    is_guessing = description.terse and not ENGLISH.nouns.is_known(noun.split()[-1])
    guesses = [entity for entity in context.scene.by_size[:MOST_GUESSES] if is_guessing and entity not in instances]
    found = Candidates.of([*instances, *guesses], context.weights, searched=True)
    if not found.entities:
        return found

    boxes, at = found.boxes_of(found.rows), searcher.sightings.best_at(found.seen_boxes, odds)
    lead, looks = np.max([likeness.check(boxes, name) for name in names], axis=0)
    overlap, inside, around = box_math.overlap_with_earlier(found.seen_boxes)
    is_entity = np.array([entity in context.scene.entities for entity in found.entities])
    found.fit.judge(
        judges.SIGHTED,
        found.rows,
        odds=odds[at] + 3,
        odds_behind=odds[at] - odds.max(),
        outdone=(odds - searcher.of_rivals(noun))[at].clip(-5, 2),
        lead=lead,
        lead_behind=lead - lead.max(),
        likeness=looks,
        likeness_behind=looks - looks.max(),
        first=found.rows == 0,
        size=log(context.frame.area_shares(found.seen_boxes)) / 2,
        overlap=overlap,
        inside=inside,
        around=around,
        entity=is_entity,
        guess=is_entity * is_guessing,
        named_within=[_is_named_within(noun, entity) and description.terse for entity in found.entities],
    )
    return found


def _is_named_within(noun: str, entity: Entity) -> bool:
    """True of an elephant, for "elephant trunk"."""
    return any(ENGLISH.nouns.is_kin(word, entity.label) for word in noun.split()[:-1])


def _instances(noun: str, odds: np.ndarray, context: Context, searcher: Searcher) -> list[Entity]:
    least = max(FAINTEST, odds.max() - FURTHEST_BEHIND)
    rows = [row for row in searcher.sightings.instances(odds, MOST_INSTANCES) if odds[row] >= least]
    entities = (entity_at(as_box(searcher.sightings.boxes[row]), noun, context.scene, SAME_BOX) for row in rows)
    return list({entity.id: entity for entity in entities}.values())
