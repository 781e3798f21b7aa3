"""Candidates for a noun that the detector does not know, where the searcher cannot be fetched. They are rough."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.odds import log
from whichone.listener.proposals.names import is_named_within
from whichone.listener.proposals.unlisted import found_at
from whichone.vision.heat import HeatMap

MOST_REGIONS = 3
MOST_GUESSES = 6  # entities that are tried for a word that nobody knows, which may be a slip or slang
FAINT_HEAT = 0.01  # a map that peaks below this is not worth a crop


def by_heat(description: Description, noun: str, context: Context, likeness: Likeness) -> Candidates:
    """The warm regions of the noun's heat map, and the entities that lie on them."""
    heat = likeness.heat_map(noun)
    entities = warm_regions(heat, noun, context.scene) if heat.peak >= FAINT_HEAT else {}
    regions = len(entities)
    unknown = not ENGLISH.nouns.is_known(noun.split()[-1])
    warm = [entity for entity in context.scene.by_size if heat.within(entity.box).mean() > heat.peak / 5]
    for entity in (context.scene.by_size if unknown and description.terse else warm)[:MOST_GUESSES]:
        entities.setdefault(entity.id, entity)

    count = len(entities)
    found = Candidates.of(list(entities.values()), context.weights, searched=True)
    if not count:
        return found
    boxes = [entity.box for entity in found.entities]
    lead, looks = likeness.check(boxes, noun)
    overlap, inside, around = box_math.overlap_with_earlier(found.boxes)
    is_entity = np.array([entity in context.scene.entities for entity in found.entities])
    inner = [heat.within(box) for box in boxes]
    found.fit.judge(
        judges.WARM,
        np.arange(count),
        peak=log([part.max() for part in inner]),
        peak_behind=log([part.max() / heat.peak for part in inner]),
        share=[part.sum() / heat.heat.sum() for part in inner],
        lead=lead,
        likeness=looks,
        size=log(context.frame.area_shares(found.boxes)) / 2,
        first=np.arange(count) < min(regions, 1),
        nested=np.max([overlap, inside, around], axis=0),
        entity=is_entity,
        guess=is_entity * (unknown and description.terse),
        named_within=[is_named_within(noun, entity) and description.terse for entity in found.entities],
    )
    return found


def warm_regions(heat: HeatMap, noun: str, scene: Scene) -> dict[str, Entity]:
    """By id, warmest first. A detector's box is tighter than a region's, even where its label is wrong."""
    detections, entities = [*scene.by_size, *scene.faint], {}
    for box in heat.regions(MOST_REGIONS):
        agreement = box_math.iou(box_math.stack([box]), box_math.stack(entity.box for entity in detections))[0]
        snapped = detections[agreement.argmax()] if agreement.max(initial=0) >= box_math.SAME_THING_IOU else None
        box = snapped.box if snapped else box
        entity = snapped if snapped and snapped in scene.entities else found_at(box, noun, scene)
        entities[entity.id] = entity
    return entities
