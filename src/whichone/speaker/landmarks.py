"""Ways to place an entity by another thing."""

from collections.abc import Iterator

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank, Relation
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.space import picture
from whichone.space.tuning import NUMBERS, PLAIN
from whichone.speaker.properties import noun_for

MOST_LANDMARKS = 3
SURE_LANDMARK = 0.9  # the detector's score


def by_landmarks(entity: Entity, boxes: Floats, context: Context) -> Iterator[Description]:
    """`boxes` are the entity's and then its rivals'. A landmark is alone of its kind, so it needs no describing."""
    single = [thing for thing in context.alone_of_their_kind if thing.label != entity.label]
    distances = picture.distances(boxes[:1], box_math.stack(thing.box for thing in single))[0]
    for row in np.argsort(distances, kind="stable")[:MOST_LANDMARKS]:
        thing, there = single[row], box_math.stack([single[row].box])
        noun, is_a_rival = noun_for(thing, context), (boxes == there).all(1).any()
        if noun is None or is_a_rival or (context.is_detected(thing) and thing.score < SURE_LANDMARK):
            continue
        landmark = Description(type=noun)
        if name := _relation_to(thing, entity, boxes):
            yield Description(relations=(Relation(name, (landmark,)),))
        if _is_closest(boxes, there):
            yield Description(ranks=(Rank("closest", strict=True, landmark=landmark),))


def _relation_to(landmark: Entity, entity: Entity, boxes: Floats) -> str | None:
    there = box_math.stack([landmark.box])
    own, *others = picture.on(boxes, there)[:, 0]
    if own >= 0.9 and ENGLISH.nouns.is_support(landmark.label):
        return "on" if max(others) <= 0.1 else None
    distances = picture.distances(boxes, there)[:, 0]
    has_near_rival = (distances <= distances[0] + NUMBERS["clearly_nearer"] * np.sqrt(box_math.areas(boxes)))[1:].any()
    if has_near_rival or picture.apart(boxes[:1], there).item() > PLAIN["gap"]:
        return None
    own_area, its_area = box_math.areas(boxes[0]), box_math.areas(there[0])
    if box_math.shared_areas(boxes[:1], there).item() < PLAIN["enclosed"] * min(own_area, its_area):
        return "near"
    return "with" if ENGLISH.nouns.is_person(entity.label) and its_area < own_area else None


def _is_closest(boxes: Floats, there: Floats) -> bool:
    own, *others = picture.distances(boxes, there)[:, 0]
    size = np.sqrt(box_math.areas(boxes[0]))
    return bool(own <= PLAIN["closest"] * size and min(others) >= PLAIN["closest_lead"] * own + size / 4)
