"""Candidates among a scene's own entities, and how likely each is to be of the kind that a noun names."""

import numpy as np
from numpy.typing import ArrayLike

from whichone.core import boxes as box_math
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.language import ENGLISH, Kinship
from whichone.listener import judges
from whichone.listener.areas import areas_in
from whichone.listener.attributes import goes_by
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.fit import Rows
from whichone.listener.kinds import DOUBTFUL, STRUCTURE, Kinds, kinds_for
from whichone.listener.likeness import Likeness
from whichone.listener.odds import behind_best, log, logit
from whichone.listener.proposals.unlisted import faint_of

NOUNS = ENGLISH.nouns

_FEW_KINDS = 4


def by_kind(description: Description, context: Context) -> Candidates:
    """Where labels are all that there is to go by."""
    noun, use = description.type, description.use
    things = (*context.things, *(faint_of(context.scene) if noun else ()))
    rows = {names: row for row, names in enumerate(context.kinds)}
    kinds = _kinds(noun, use, description.determiner.take != 1, context)
    chances = kinds.chances[[rows[(thing.label, *thing.aliases)] for thing in things]]
    is_plain = kinds.chances.max(initial=0) == 1 and (noun is not None or not use)
    if noun is None:
        is_below = context.gesture or any(place.name in ("under", "with") for place in description.relations)
        setting = None if is_below or use else context.table
        chances = chances * [STRUCTURE if NOUNS.is_structure(one.label) or one.id == setting else 1 for one in things]
    elif noun.split()[-1] in context.names.values and any(named := [goes_by(noun, thing) for thing in things]):
        chances, is_plain = np.maximum(chances * is_plain, named), True
    chances = chances * [thing.score for thing in things]
    kept = [row for row in np.argsort(-chances, kind="stable") if chances[row] > STRUCTURE * chances.max(initial=0)]
    found = Candidates.of([things[row] for row in kept], context.weights, chances[kept].tolist())
    found.fit.require(found.prior)
    is_graded = bool(kept) and not np.isin(kinds.chances, (0, 1)).all()
    found.presence = kinds.presence if not is_plain else max(kinds.presence, found.prior[0]) if is_graded else None
    found.leftover = kinds.leftover
    found.are_unlike = noun is None and len({thing.label for thing in found.entities}) > _FEW_KINDS
    return found


def is_labelled(noun: str, context: Context) -> bool:
    """Whether the scene lists a thing of the kind."""
    if areas_in(context.scene).called(noun):
        return True
    if context.likeness:
        return noun in context.lessons or any(NOUNS.is_kin(noun, label) for label in context.scene.labels)
    kinds = _kinds(noun, (), False, context)
    is_confirmed = ~kinds.is_narrower | NOUNS.is_person(noun)  # a cup may be "the coffee", or may be empty
    return bool((kinds.chances * is_confirmed).max(initial=0) >= 0.5 and kinds.presence > DOUBTFUL)


def _kinds(noun: str | None, use: tuple[str, ...], is_plural: bool, context: Context) -> Kinds:
    if noun is None and not use:
        return Kinds(np.ones(len(context.kinds)), 1.0, (), np.zeros(len(context.kinds), bool))
    return kinds_for(noun, use, context.kinds, is_plural)


def by_label(noun: str | None, context: Context) -> Candidates:
    """In a photo, where pixels can settle what a label leaves open."""
    scene = context.scene
    if noun is None:
        scored = [(entity.score, entity) for entity in _things(context)]
    else:
        accepted = _accepted_kinships(noun, context)
        scored = [(_score(noun, entity, accepted, context), entity) for entity in (*scene.by_size, *faint_of(scene))]
        if scene.source.detector is None and not any(score for score, _ in scored):
            scored = [(entity.score * _is_other_word(noun, entity), entity) for entity in scene.by_size]
    scored = sorted((pair for pair in scored if pair[0] > 0), key=lambda pair: -pair[0])
    found = Candidates.of([entity for _, entity in scored], context.weights, [score for score, _ in scored])
    is_detected = np.array([context.is_detected(entity) for entity in found.entities], dtype=bool)
    found.fit.require(found.prior[~is_detected], np.flatnonzero(~is_detected))
    if len(rows := np.flatnonzero(is_detected)):
        found.fit.judge(judges.DETECTED, rows, **detection_features(found, rows, context))
    return found


def by_crop(noun: str, context: Context, likeness: Likeness) -> Candidates:
    """For the user's own boxes, where the labels do not settle it."""
    entities = [entity for entity in context.scene.by_size if NOUNS.kinship(noun, entity.label) is Kinship.UNKNOWN]
    found = Candidates.of(entities, context.weights, [entity.score for entity in entities])
    if entities:
        boxes = [entity.seen_box for entity in entities]
        lead = likeness.lead_over_rivals(boxes, noun)
        found.fit.require(found.prior)
        found.fit.judge(
            judges.NAMED,
            found.rows,
            lead=lead,
            behind=behind_best(lead, found.prior),
            likeness=likeness.to_noun(boxes, noun) - 10,
        )
    return found


def _accepted_kinships(noun: str, context: Context) -> set[Kinship]:
    accepted = {Kinship.EXACT, Kinship.BROADER}
    if any(NOUNS.kinship(noun, label) is Kinship.EXACT for label in context.scene.labels):
        return accepted  # where there are cups and mugs, "mug" means a mug
    return accepted | {Kinship.SYNONYM} | ({Kinship.NARROWER} if context.likeness else set())


def _score(noun: str, entity: Entity, accepted: set[Kinship], context: Context) -> float:
    if goes_by(noun, entity) or any(NOUNS.kinship(noun, alias) in accepted for alias in entity.aliases):
        return entity.score
    scores = entity.class_scores if context.is_detected(entity) else {entity.label: entity.score}
    return min(1, sum(score for label, score in scores.items() if NOUNS.kinship(noun, label) in accepted))


def _is_other_word(noun: str, entity: Entity) -> bool:
    """By the dictionary: "chalkboard", for a blackboard."""
    kinships = (NOUNS.kinship(noun, name, derived=True) for name in (entity.label, *entity.aliases))
    return any(kinship in (Kinship.SYNONYM, Kinship.BROADER) for kinship in kinships)


def _things(context: Context) -> list[Entity]:
    """What "thing" and "one" can mean. A table that fills the photo is the setting, although the detector lists it."""

    def is_setting(entity: Entity) -> bool:
        return NOUNS.is_furniture(entity.label) and bool(context.frame.area_shares(np.array(entity.box)) > 0.5)

    everything = list(context.scene.by_size)
    return [entity for entity in everything if not (context.is_perceived and is_setting(entity))] or everything


def detection_features(found: Candidates, rows: Rows, context: Context) -> dict[str, ArrayLike]:
    """The detector's second box for a class is wrong far more often than its first, at the same score."""
    scores, boxes = found.prior[rows], found.seen_boxes[rows]
    overlap, inside, around = box_math.overlap_with_earlier(boxes)
    return {
        "score": logit(scores),
        "high_score": logit(scores).clip(min=0),
        "first": np.arange(len(rows)) == 0,
        "later": np.log1p(np.arange(len(rows))),
        "others_summed": np.log1p(scores.sum() - scores),
        "size": log(context.frame.area_shares(boxes)) / 2,
        "overlap": overlap,
        "inside": inside,
        "around": around,
        "other_class": [max(found.entities[row].score - found.prior[row], 0) for row in rows],
    }
