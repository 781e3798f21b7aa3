"""Which entities could be meant by a noun, and how likely each is to be of that kind."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.classes import COCO_CLASSES
from whichone.core.description import Description
from whichone.core.scene import Entity, Scene, id_from_box
from whichone.language import lexicon
from whichone.listener.factors import Fit, Rows, Weights, behind_best, log, logit
from whichone.listener.labels import Kinship, kinship
from whichone.listener.looking import Looking, caption
from whichone.vision.sight import Sight

MOST_REGIONS = 3
MOST_GUESSES = 6  # entities that are tried for a word that nobody knows, which may be a slip or slang
FAINT_HEAT = 0.01  # a map that peaks below this is not worth a crop


@dataclass(frozen=True)
class Context:
    """What a description is resolved against. `looking` is None for a scene without pixels."""

    scene: Scene
    looking: Looking | None
    weights: Weights

    @classmethod
    def of(cls, scene: Scene, sight: Sight, weights: Weights) -> "Context":
        return cls(scene, Looking(sight, scene.photo) if scene.photo else None, weights)

    @property
    def is_perceived(self) -> bool:
        """Whether the boxes come from perception, and so are loose, and some things may have none."""
        return self.looking is not None and not self.scene.closed

    def area_shares(self, boxes: Floats) -> Floats:
        return box_math.areas(boxes) / box_math.areas(np.array(self.scene.frame))


@dataclass
class Candidates:
    entities: list[Entity]
    fit: Fit
    prior: Floats  # how sure the label is, before any model has judged it
    searched: bool = False

    @cached_property
    def boxes(self) -> Floats:
        return box_math.stack(entity.xyxy for entity in self.entities)

    @cached_property
    def identities(self) -> np.ndarray:
        return np.array([id(entity) for entity in self.entities])

    def boxes_of(self, rows: Rows) -> list[Box]:
        return [self.entities[row].xyxy for row in rows]


def candidates_for(description: Description, context: Context) -> Candidates:
    noun, looking = description.type, context.looking
    by_label = _by_label(noun, context)
    if noun is None or looking is None or by_label.prior.max(initial=0) >= 0.5:
        return by_label
    if not context.is_perceived:
        return by_label if by_label.entities else _by_crop(noun, context, looking)
    was_looked_for = all(entity.class_scores for entity in context.scene.entities) and (
        noun in COCO_CLASSES or lexicon.is_person(noun)
    )
    return by_label if was_looked_for else _by_search(description, noun, context, looking)


def _by_label(noun: str | None, context: Context) -> Candidates:
    scene = context.scene
    kinds = {Kinship.EXACT, Kinship.BROADER, Kinship.SYNONYM, *([Kinship.NARROWER] if context.looking else [])}
    if noun and any(kinship(noun, entity.label) is Kinship.EXACT for entity in scene.entities):
        kinds -= {Kinship.SYNONYM, Kinship.NARROWER}  # where there are cups and mugs, "mug" means a mug

    def score(entity: Entity) -> float:
        if noun is None or noun in map(str, entity.attributes.values()):
            return entity.score
        scores = entity.class_scores or {entity.label: entity.score}
        return min(1, sum(score for label, score in scores.items() if kinship(noun, label) in kinds))

    pool = (*scene.entities, *scene.faint) if noun else _things(context)
    scored = [(score(entity), entity) for entity in pool]
    scored = sorted((pair for pair in scored if pair[0] > 0), key=lambda pair: -pair[0])
    found = Candidates(
        [entity for _, entity in scored], Fit(len(scored), context.weights), np.array([s for s, _ in scored])
    )
    detected = np.array([bool(entity.class_scores) for entity in found.entities], dtype=bool)
    found.fit.require(found.prior[~detected], np.flatnonzero(~detected))
    if detected.any():
        _judge_detections(found, np.flatnonzero(detected), context)
    return found


def _things(context: Context) -> list[Entity]:
    """What "thing" and "one" can mean. A table that fills the photo is the setting, although the detector lists it."""

    def is_setting(entity: Entity) -> bool:
        is_furniture = kinship("furniture", entity.label) is Kinship.BROADER
        return context.is_perceived and is_furniture and bool(context.area_shares(np.array(entity.xyxy)) > 0.5)

    return [entity for entity in context.scene.entities if not is_setting(entity)] or list(context.scene.entities)


def _judge_detections(found: Candidates, rows: Rows, context: Context) -> None:
    """Calibrate the detector. Its second box for a class is wrong far more often than its first, at the same score."""
    scores, boxes = found.prior[rows], found.boxes[rows]
    overlap, inside, around = _overlap_with_earlier(boxes)
    found.fit.judge(
        "detected",
        rows,
        score=logit(scores),
        high_score=logit(scores).clip(min=0),
        first=np.arange(len(rows)) == 0,
        later=np.log1p(np.arange(len(rows))),
        others_summed=np.log1p(scores.sum() - scores),
        size=log(context.area_shares(boxes)) / 2,
        overlap=overlap,
        inside=inside,
        around=around,
        other_class=[max(found.entities[row].score - found.prior[row], 0) for row in rows],
    )


def _by_crop(noun: str, context: Context, looking: Looking) -> Candidates:
    """For the user's own boxes, where the labels do not settle it."""
    entities = [entity for entity in context.scene.entities if kinship(noun, entity.label) is Kinship.UNKNOWN]
    found = Candidates(entities, Fit(len(entities), context.weights), np.array([entity.score for entity in entities]))
    if entities:
        boxes = [entity.xyxy for entity in entities]
        lead = looking.lead_over_rivals(boxes, noun)
        found.fit.require(found.prior)
        found.fit.judge(
            "named",
            np.arange(len(entities)),
            lead=lead,
            behind=behind_best(lead, found.prior),
            likeness=looking.likeness(boxes, [caption(noun)])[:, 0] - 10,
        )
    return found


def _by_search(description: Description, noun: str, context: Context, looking: Looking) -> Candidates:
    """The warm regions of the noun's heat map, and the entities that lie on them."""
    heat = looking.heat_map(noun)
    detections = [*context.scene.entities, *context.scene.faint]
    entities: dict[str, Entity] = {}
    for box in heat.regions(MOST_REGIONS if heat.peak >= FAINT_HEAT else 0):
        # A detector's box is tighter than a region's, even where its label is wrong.
        agreement = box_math.iou(box_math.stack([box]), box_math.stack(entity.xyxy for entity in detections))[0]
        snapped = detections[agreement.argmax()] if agreement.max(initial=0) >= box_math.SAME_THING_IOU else None
        box = snapped.xyxy if snapped else box
        entity = snapped if snapped in context.scene.entities and snapped else Entity(id_from_box(box), noun, box)
        entities[entity.id] = entity
    regions = len(entities)
    unknown = noun.split()[-1] not in lexicon.KNOWN_NOUNS
    warm = [entity for entity in context.scene.entities if heat.within(entity.xyxy).mean() > heat.peak / 5]
    for entity in (context.scene.entities if unknown and description.terse else warm)[:MOST_GUESSES]:
        entities.setdefault(entity.id, entity)

    count = len(entities)
    found = Candidates(list(entities.values()), Fit(count, context.weights), np.ones(count), searched=True)
    if not count:
        return found
    boxes = [entity.xyxy for entity in found.entities]
    lead = looking.lead_over_rivals(boxes, noun)
    overlap, inside, around = _overlap_with_earlier(found.boxes)
    is_entity = np.array([entity in context.scene.entities for entity in found.entities])
    inner = [heat.within(box) for box in boxes]
    found.fit.judge(
        "searched",
        np.arange(count),
        peak=log([part.max() for part in inner]),
        peak_behind=log([part.max() / heat.peak for part in inner]),
        share=[part.sum() / heat.heat.sum() for part in inner],
        lead=lead.clip(min=-10) / 3,
        likeness=(looking.likeness(boxes, [caption(noun)])[:, 0] - 10) / 3,
        size=log(context.area_shares(found.boxes)) / 2,
        first=np.arange(count) < min(regions, 1),
        nested=np.max([overlap, inside, around], axis=0),
        entity=is_entity,
        guess=is_entity * (unknown and description.terse),
        named_within=[_is_named_within(noun, entity) and description.terse for entity in found.entities],
    )
    return found


def _is_named_within(noun: str, entity: Entity) -> bool:
    """True of an elephant, for "elephant trunk"."""
    return any(kinship(word, entity.label) not in (Kinship.UNRELATED, Kinship.UNKNOWN) for word in noun.split()[:-1])


def _overlap_with_earlier(boxes: Floats) -> tuple[Floats, Floats, Floats]:
    """For each box, the most that it overlaps, lies inside and surrounds one that comes before it."""
    shared, areas = np.tril(box_math.shared_areas(boxes, boxes), -1), box_math.areas(boxes)
    union = areas[:, None] + areas - shared
    return (shared / union).max(1), (shared / areas[:, None]).max(1), (shared / areas).max(1)
