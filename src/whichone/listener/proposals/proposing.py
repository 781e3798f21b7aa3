"""Choose where the candidates for a description come from: the conversation, labels, a lesson, crops or a search."""

from whichone.core.description import Description
from whichone.language import ENGLISH, Kinship
from whichone.listener.areas import areas_in
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.proposals.areas import by_area
from whichone.listener.proposals.labelled import by_crop, by_kind, by_label
from whichone.listener.proposals.own_finder import LISTED, by_finder
from whichone.listener.proposals.searched import by_search
from whichone.listener.proposals.taught import by_lesson
from whichone.listener.proposals.without_noun import by_sight, by_use

SETTLED_BY_LABEL = 0.9  # after a detection this sure, a search hardly ever changes the answer


def candidates_for(description: Description, context: Context) -> Candidates:
    noun, likeness = description.type, context.likeness
    if description.among is not None:  # the conversation has already established these things
        known = (*context.scene.by_size, *areas_in(context.scene).named)
        return Candidates.of([entity for entity in known if entity.id in description.among], context.weights)
    if noun and (areas := by_area(noun, context)):
        return areas
    has_raw_scores = noun is not None and context.scene.source.detector is not None
    if (likeness is None and not has_raw_scores) or (noun is None and not context.is_perceived):
        return by_kind(description, context)
    labelled = by_label(noun, context)
    if likeness is None:
        return labelled
    if noun is None:
        return _nameless(description, labelled, context, likeness)
    if noun in context.lessons:
        return labelled if _has_users_label(noun, labelled, context) else by_lesson(noun, context, likeness)
    surest = labelled.prior.max(initial=0)
    if not context.is_perceived:
        return labelled if labelled.entities else by_crop(noun, context, likeness)
    if context.finder:
        is_listed = surest >= LISTED or noun in context.scene.source.vocabulary
        return labelled if is_listed else by_finder(noun, context.finder, likeness.photo, context)
    if _is_settled(noun, labelled, context):
        return labelled
    return by_search(description, noun, labelled, _class_of(noun, context), context, likeness)


def _nameless(description: Description, labelled: Candidates, context: Context, likeness: Likeness) -> Candidates:
    if ENGLISH.nouns.says_a_use(description.use):
        return by_use(description.use, context, likeness, lambda kind: candidates_for(Description(type=kind), context))
    may_be_anything = description.proform == "thing" and description.is_modified and not context.finder
    return by_sight(labelled, context, context.searcher) if may_be_anything else labelled


def _class_of(noun: str, context: Context) -> str | None:
    """The one class of the built-in detector that the noun names."""
    source, kinds = context.scene.source, (Kinship.EXACT, Kinship.SYNONYM)
    if source.detector is None:
        return None
    if noun in source.vocabulary:
        return noun
    same = [label for label in source.vocabulary if ENGLISH.nouns.kinship(noun, label) in kinds]
    return same[0] if len(same) == 1 else None


def _has_users_label(noun: str, labelled: Candidates, context: Context) -> bool:
    """What the user has taught outranks the detector's labels, but not the user's own."""
    stated = (entity.label for entity in labelled.entities if not context.is_detected(entity))
    return any(ENGLISH.nouns.kinship(noun, label) is Kinship.EXACT for label in stated)


def _is_settled(noun: str, labelled: Candidates, context: Context) -> bool:
    """The searcher is no match for the built-in detector at people. A user's detector is taken at its word."""
    is_built_in, surest = context.scene.source.detector is not None, labelled.prior.max(initial=0)
    if is_built_in and ENGLISH.nouns.is_person(noun):
        return True
    return bool(surest >= (SETTLED_BY_LABEL if is_built_in else LISTED))
