"""Scenes and candidates from a user's own finder, whose scores are taken as they are."""

from dataclasses import replace

from whichone.core import boxes as box_math
from whichone.core.classes import COCO_CLASSES
from whichone.core.scene import UNNAMED, Entity, Photo, Scene
from whichone.core.source import Source
from whichone.formats.detections import Finder, found_by
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.proposals.unlisted import found_at

LISTED = 0.5
SAME_BOX = 0.8  # IoU


def scene_by_finder(finder: Finder, photo: Photo) -> Scene:
    """A finder has to be told what to look for, so a scene lists the kinds that the built-in detector would."""
    vocabulary = {label: number for number, label in enumerate(COCO_CLASSES)}
    return listed_once(found_by(finder, photo, COCO_CLASSES), Source(vocabulary=vocabulary, exact_boxes=False))


def listed_once(seen: Scene, source: Source) -> Scene:
    """What is unlikely, or a second label for a thing, becomes faint."""
    surest_first = sorted(seen.entities, key=lambda entity: -entity.score)
    if not surest_first:
        return replace(seen, source=source)
    overlap, _, _ = box_math.overlap_with_earlier(box_math.stack(entity.box for entity in surest_first))
    kept = {one.id for one, own in zip(surest_first, overlap, strict=True) if one.score >= LISTED and own < SAME_BOX}
    return replace(
        seen,
        entities=tuple(entity for entity in seen.entities if entity.id in kept),
        faint=tuple(entity for entity in seen.entities if entity.id not in kept),
        source=replace(source, temporary_ids=seen.source.temporary_ids),
    )


def by_finder(noun: str, finder: Finder, photo: Photo, context: Context) -> Candidates:
    if (key := ("found", id(finder), noun)) not in photo.memo:
        photo.memo[key] = finder, found_by(finder, photo, [noun]).entities  # holding it keeps its id its own
    named = [one for one in photo.memo[key][1] if one.label == UNNAMED or ENGLISH.nouns.is_kin(noun, one.label)]
    by_id: dict[str, Entity] = {}
    for one in sorted(named, key=lambda one: -one.score):
        entity = found_at(one.box, noun, context.scene, one.mask)
        by_id.setdefault(entity.id, replace(entity, score=one.score, attributes=one.attributes, data=one.data))
    found = Candidates.of([*by_id.values()], context.weights, [one.score for one in by_id.values()], searched=True)
    found.fit.require(found.prior)
    return found
