"""Characterisation: how well each entity fits a description, part by part."""

from dataclasses import replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.classes import COCO_CLASSES
from whichone.core.description import ADJUNCTS, Description, Rank, Relation
from whichone.language import ENGLISH, Kinship
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence import choice, metres, relations
from whichone.listener.evidence.appearance import judge_appearance
from whichone.listener.evidence.brands import judge_brands
from whichone.listener.evidence.choice import Choice
from whichone.listener.evidence.judgeable import judgeable
from whichone.listener.evidence.listed import require_number, with_listed_sizes
from whichone.listener.evidence.relations import Landmark
from whichone.listener.fit import Fit
from whichone.listener.match import Match
from whichone.listener.odds import behind_best, likely, log
from whichone.listener.proposals.proposing import candidates_for
from whichone.space import picture, scales
from whichone.space.relations import RELATIONS


def match(description: Description, context: Context) -> Match:
    rest, unused = judgeable(description, context)
    rest = with_listed_sizes(_as_wearer(rest, context), context)
    matched = _narrow(rest, candidates_for(rest, context), context)
    matched.unused += unused
    return matched


def _narrow(description: Description, found: Candidates, context: Context) -> Match:
    """Apply all of the description but its noun to candidates for that noun."""
    judge_brands([description.type], description, found, context)
    result = Match(description, found, found.fit.value.copy(), Choice(found.fit.value, np.ones(len(found.entities))))
    if not found.entities:
        return result
    located = [relation for relation in description.relations if _has_a_box(relation, found, context)]
    visible = [
        relation
        for relation in description.relations
        if relation not in located or (context.is_perceived and relation.name in ADJUNCTS)
    ]
    result.unused += require_number(description.number, found)
    cues = judge_appearance(description, visible, found, context)
    owners = (part.type for relation in description.relations if relation.name == "of" for part in relation.landmarks)
    judge_brands([*description.attributes, *owners], description, found, context)

    for relation in located:
        landmarks = [_landmark(part, result, context) for part in relation.landmarks]
        support = relations.judge_relation(relation.name, landmarks, found, context)
        cues["support"] = cues.get("support", 0) + behind_best(log(support + 0.05), found.prior)
        if RELATIONS[relation.name].prefers_nearest and landmarks[0][1].any():
            cues["closeness"] = behind_best(5 * _closeness(landmarks[0], found, context), found.prior).clip(min=-3)
            if not context.is_perceived and description.determiner.most == 1:
                found.fit.require(_clearly_nearest(landmarks[0], found))
    for excluded in description.excluded:
        _exclude(excluded, found, context)
    _choose(result, cues, context)
    return result


def _landmark(part: Description, result: Match, context: Context) -> Landmark:
    matched = match(part, context)
    result.landmarks.append(matched)
    landmark = matched.as_landmark()
    # In "the cup next to a cup" either may be the landmark; otherwise a landmark is never the referent.
    if part.type != result.description.type or part.among is not None:
        result.found.fit.require(1 - relations.is_landmark(result.found, landmark))
    return landmark


def _closeness(landmark: Landmark, found: Candidates, context: Context) -> Floats:
    if (distance := relations.metres_to(landmark, found)) is not None:
        return metres.closeness(distance)
    diagonal = np.linalg.norm(context.frame.extent)
    return np.asarray(-np.minimum(relations.distance_to(landmark, found) / diagonal, 2))


def _clearly_nearest(landmark: Landmark, found: Candidates) -> np.ndarray:
    if (distance := relations.metres_to(landmark, found)) is not None:
        return metres.clearly_nearest(distance, found)
    distance = relations.distance_to(landmark, found)
    return picture.nearest(found.boxes, distance, distance[likely(found.fit.value)].min())


def _exclude(excluded: Description, found: Candidates, context: Context) -> None:
    if excluded.type is not None or excluded.among is not None:
        found.fit.require(1 - relations.is_landmark(found, match(excluded, context).as_landmark()))
        return
    same = replace(found, fit=Fit(len(found.entities), context.weights))
    noun = found.entities[0].label if len({entity.label for entity in found.entities}) == 1 else None
    excluded, unused = judgeable(excluded, context)
    if unused or not excluded.is_modified:
        return
    denied = _narrow(with_listed_sizes(replace(excluded, type=noun), context), same, context)
    degree = denied.contending if excluded.ranks else same.fit.value
    if context.is_perceived and not excluded.ranks:
        rest = log(1.02 - degree)
        found.fit.judge(judges.NEGATION, np.arange(len(degree)), rest=rest, behind=behind_best(rest, found.prior))
    else:
        found.fit.require(1 - degree)


def _choose(result: Match, cues: dict[str, Floats], context: Context) -> None:
    description, found = result.description, result.found
    take = description.determiner.take
    scaled = [(rank, *_scale(rank, result, context)) for rank in description.ranks]
    ranks = [(rank, scale) for rank, scale, _ in scaled]
    is_in_metres = bool(scaled) and all(is_measured for _, _, is_measured in scaled)
    # On the user's own boxes geometry is exact, and only what was judged from pixels is a matter of degree.
    is_graded = (context.is_perceived and not is_in_metres) or ("words" in cues and not ranks)
    if is_graded and take == 1 and description.is_modified and not any(rank.strict for rank, _ in ranks):
        result.choice = choice.choose_by_prominence(description, ranks, cues, found, result.kind_fit, context)
        return
    # One rank chooses, together with its equals ("top left"); the others filter ("the biggest cup on the left").
    strongest = max((choice.strength(rank) for rank, _ in ranks), default=None) if take else None
    for rank, scale in ranks:
        if choice.strength(rank) != strongest:
            found.fit.require(scales.better_half(rank.key, scale, likely(found.fit.value)))
    if take and (choosing := [(rank, scale) for rank, scale in ranks if choice.strength(rank) == strongest]):
        result.nth = choosing[0][0].nth
        scale = np.sum([scale for _, scale in choosing], axis=0)
        result.choice = choice.choose_exactly(
            scale, found.fit.value, result.nth, take, scales.tie_among(found.boxes, context.frame)
        )


def _scale(rank: Rank, result: Match, context: Context) -> tuple[Floats, bool]:
    """Each candidate's place on the scale, and whether that was measured in metres."""
    if rank.landmark is None:
        if (measured := metres.scale_of(rank, result.found, context.scene)) is not None:
            return measured, True
        return scales.scale_of(rank.key, result.found.boxes, context.frame, likely(result.found.fit.value)), False
    landmark = _landmark(rank.landmark, result, context)
    result.found.fit.require(min(1, relations.presence_of(landmark) / 0.5))
    if not landmark[1].any():
        return np.zeros(len(result.found.entities)), False
    result.found.fit.require(np.isfinite(relations.distance_to(landmark, result.found)))
    scale = _closeness(landmark, result.found, context) * (1 if rank.key == "closest" else -1)
    return scale, relations.metres_to(landmark, result.found) is not None


def _has_a_box(relation: Relation, found: Candidates, context: Context) -> bool:
    """Whether the landmark is to be found as an entity, and not judged as part of how the referent looks."""
    landmark = relation.landmarks[0]
    noun = landmark.type
    if noun is None or landmark.among is not None or _is_labelled(noun, context):
        return True
    if context.likeness is None:  # an attribute may stand in for it: {"wearing": "hat"}
        return not any(noun in str(value).lower() for entity in found.entities for value in entity.attributes.values())
    if ENGLISH.nouns.is_setting(noun) or (ENGLISH.nouns.is_worn(noun) and relation.name in ("in", *ADJUNCTS)):
        return False
    if relation.name in ADJUNCTS:
        return (relation.name == "holding" and ENGLISH.nouns.is_everyday_thing(noun)) or (
            _is_detectable(noun) and not landmark.terse
        )
    return not landmark.terse or ENGLISH.nouns.is_known(noun.split()[-1])


def _is_detectable(noun: str) -> bool:
    return any(ENGLISH.nouns.kinship(noun, label) in (Kinship.EXACT, Kinship.SYNONYM) for label in COCO_CLASSES)


def _is_labelled(noun: str, context: Context) -> bool:
    return noun in context.lessons or any(ENGLISH.nouns.is_kin(noun, label) for label in context.scene.labels)


def _as_wearer(description: Description, context: Context) -> Description:
    """Without an article, "red shirt" is a label for whoever wears one."""
    noun = description.type
    if not (noun and description.terse and ENGLISH.nouns.is_worn(noun) and context.likeness):
        return description
    if _is_labelled(noun, context) or not _is_labelled(ENGLISH.nouns.person, context):
        return description
    adjectives = tuple(text for text in description.attributes if " " not in text)
    worn = Description(type=noun, colours=description.colours, attributes=adjectives, terse=True)
    return replace(
        description,
        type=ENGLISH.nouns.person,
        colours=(),
        attributes=tuple(text for text in description.attributes if " " in text),
        relations=(Relation("with", (worn,)), *description.relations),
    )
