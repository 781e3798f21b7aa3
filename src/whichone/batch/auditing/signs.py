"""A second look at a phrase, now that its target is known: what speaks for each fault that a case may have.

An answer has to find the kind of thing as well as the thing, and its probabilities are for acting on. Here the
target's kind is given, so the words only have to rank the things of that kind.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.description import THE, Description
from whichone.core.scene import UNNAMED, Entity, Scene, id_from_box
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.evidence.matching import match
from whichone.listener.match import Match
from whichone.listener.resolution import resolution_of
from whichone.listener.rooms.matching import match_in_room

Features = Mapping[str, float]

LEAST_CHANCE = 0.02  # under a logarithm: no word rules a thing out for certain
SURE_LABEL = 0.5


@dataclass(frozen=True)
class Signs:
    """The features of each fault that is possible here, by its name."""

    of_faults: Mapping[str, Features]
    rival: Entity | None  # the thing of the target's kind that fits best, if that is not the target


def signs_of(phrase: str, target: Entity, context: Context) -> Signs:
    """`target` is an entity of the scene."""
    kind = [entity for entity in context.scene.by_size if entity.label == target.label]
    readings = ENGLISH.read(phrase, context.names)
    naming, reading = _reading_that_names(target, readings, context)
    among_its_kind = replace(reading, determiner=THE, among=frozenset(entity.id for entity in kind))
    matched = _match(among_its_kind, _graded(context))
    unheard = float(bool(resolution_of(matched).unheard))
    words = float(np.log(len(phrase.split())))
    of_faults = {
        "misnamed": {
            "named": float(np.log(naming + LEAST_CHANCE)),
            "nameless": float(reading.type is None),
            "closeness": _closeness(reading.type, target),
            "unheard": unheard,
            "words": words,
        }
    }
    if len(kind) < 2:
        return Signs(of_faults, None)
    chances, own = _chances(matched), matched.found.entities.index(target)
    against = _against(chances, own)
    of_faults["moved"] = {
        "against": against,
        "for": min(against, 0),
        "against_unheard": against * unheard,
        "against_unnamed": against * (1 - naming),
        "against_words": against * (words - 2),
    }
    if reading.determiner == THE and not (reading.is_modified or reading.use or reading.stance or unheard):
        of_faults["vague"] = {"level": float(np.log(chances[own] * (1 - chances[own]) + LEAST_CHANCE)), "named": naming}
    best = matched.found.entities[int(chances.argmax())]
    return Signs(of_faults, None if chances[own] == chances.max() else best)


def with_target(box: Box, candidates: Sequence[Entity], scene: Scene) -> tuple[Entity, Scene] | None:
    """The thing in the box, and a scene that lists it. None if a list that claims to be whole lacks it.

    What a detector has overlooked is taken to be of the kind of the `candidates`, so that it is judged on its merits.
    """
    if listed := _in_box(box, scene.entities):
        return listed, scene
    if scene.closed or scene.photo is None:
        return None
    label = candidates[0].label if candidates else UNNAMED
    target = Entity(id_from_box(box), label, box)
    unlisted = [
        Entity(one.id, label, one.xyxy)
        for one in candidates
        if one.id not in scene.by_id and getattr(one, "probability", 0) >= SURE_LABEL and not _in_box(box, [one])
    ]
    return target, replace(scene, entities=(*scene.entities, target, *unlisted), faint=())


def _in_box(box: Box, entities: Sequence[Entity]) -> Entity | None:
    overlaps = box_math.iou(box_math.stack([box]), box_math.stack(entity.box for entity in entities))[0]
    return entities[int(overlaps.argmax())] if overlaps.max(initial=0) >= box_math.SAME_THING_IOU else None


def _reading_that_names(target: Entity, readings: Sequence[Description], context: Context) -> tuple[float, Description]:
    """The likeliest reading whose noun suits the target, or else the first; and how well its noun does."""
    scored = [(_naming(reading.type, target, context), reading) for reading in readings]
    return next((pair for pair in scored if pair[0] >= SURE_LABEL), scored[0])


def _naming(noun: str | None, target: Entity, context: Context) -> float:
    if noun is None:
        return 1
    if not context.scene.is_room:
        return float(any(ENGLISH.nouns.is_kin(noun, name) for name in (target.label, *target.aliases)))
    matched = match_in_room(Description(type=noun), context.room)
    return float(dict(zip(matched.found.entities, matched.kind_fit, strict=True)).get(target, 0))


def _closeness(noun: str | None, target: Entity) -> float:
    return 1.0 if noun is None else float(ENGLISH.nouns.closeness(noun, [target.label, *target.aliases]).max())


def _match(description: Description, context: Context) -> Match:
    return match_in_room(description, context.room) if context.scene.is_room else match(description, context)


def _graded(context: Context) -> Context:
    """On exact boxes the listener takes places to the letter. People speak of a photo as they see it, by degrees."""
    scene = context.scene
    if scene.photo is None or context.is_perceived:
        return context
    as_seen = replace(scene, closed=False, source=replace(scene.source, exact_boxes=False))
    return replace(context, scene=as_seen, may_search=False)


def _chances(matched: Match) -> Floats:
    """That each candidate is the one that is meant, given that one is."""
    standing = matched.choice.standing
    is_in_log_odds = bool(matched.choice.evidence)
    odds = np.exp(standing - standing.max()) if is_in_log_odds else standing + LEAST_CHANCE
    return np.asarray(odds / odds.sum())


def _against(chances: Floats, own: int) -> float:
    """The log likelihood ratio of a target that was swapped for any other of its kind."""
    least = LEAST_CHANCE / len(chances)
    return float(np.log((np.delete(chances, own).mean() + least) / (chances[own] + least)))
