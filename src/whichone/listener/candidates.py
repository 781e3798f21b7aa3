"""Which entities could be meant by a noun, and how likely each is to be of that kind."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.classes import COCO_CLASSES
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.language import lexicon
from whichone.listener.context import Candidates, Context
from whichone.listener.factors import Fit, Rows, behind_best, log, logit
from whichone.listener.labels import Kinship, kinship
from whichone.listener.looking import Looking, caption
from whichone.listener.searching import by_search
from whichone.listener.taught import by_lesson


def candidates_for(description: Description, context: Context) -> Candidates:
    noun, looking = description.type, context.looking
    if description.among is not None:  # the conversation has already established these things
        entities = [entity for entity in context.scene.by_size if entity.id in description.among]
        return Candidates(entities, Fit(len(entities), context.weights), np.ones(len(entities)))
    by_label = _by_label(noun, context)
    if noun in context.lessons and noun and looking:
        # What the user has taught outranks the detector's labels, but not the user's own.
        is_labelled = any(not e.class_scores and kinship(noun, e.label) is Kinship.EXACT for e in by_label.entities)
        return by_label if is_labelled else by_lesson(noun, context, looking)
    if noun is None or looking is None or by_label.prior.max(initial=0) >= 0.5:
        return by_label
    if not context.is_perceived:
        return by_label if by_label.entities else _by_crop(noun, context, looking)
    is_detected = not context.scene.entities or any(entity.class_scores for entity in context.scene.entities)
    was_looked_for = is_detected and (noun in COCO_CLASSES or lexicon.is_person(noun))
    return by_label if was_looked_for else by_search(description, noun, context, looking)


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

    pool = (*scene.by_size, *scene.faint) if noun else _things(context)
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

    return [entity for entity in context.scene.by_size if not is_setting(entity)] or list(context.scene.by_size)


def _judge_detections(found: Candidates, rows: Rows, context: Context) -> None:
    """Calibrate the detector. Its second box for a class is wrong far more often than its first, at the same score."""
    scores, boxes = found.prior[rows], found.boxes[rows]
    overlap, inside, around = box_math.overlap_with_earlier(boxes)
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
    entities = [entity for entity in context.scene.by_size if kinship(noun, entity.label) is Kinship.UNKNOWN]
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
