"""Set aside the parts of a description that a picture gives no way to judge. They are unheard, and veto nothing."""

from dataclasses import replace

from whichone.core.description import Description, Relation
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.space.relations import RELATIONS


def judgeable(description: Description, context: Context) -> tuple[Description, list[str]]:
    """What is left, and the words for the rest."""
    relations = [relation for relation in description.relations if _can_relate(relation, context)]
    ranks = [rank for rank in description.ranks if rank.key != "astern" and _may_be_there(rank.landmark, context)]
    attributes = [text for text in description.attributes if _can_tell(text, context)]
    unused = [
        *(_words_for(relation) for relation in description.relations if relation not in relations),
        *(
            rank.words or ENGLISH.realise(rank.landmark or Description())
            for rank in description.ranks
            if rank not in ranks
        ),
        *(text for text in description.attributes if text not in attributes),
    ]
    if not unused:
        return description, []
    rest = replace(description, relations=tuple(relations), ranks=tuple(ranks), attributes=tuple(attributes))
    return rest, [words for words in unused if words]


def _can_relate(relation: Relation, context: Context) -> bool:
    spatial = RELATIONS.get(relation.name)
    is_listed = context.scene.source.is_partial and _can_tell(ENGLISH.captions.part(relation), context)
    are_there = is_listed or all(_may_be_there(landmark, context) for landmark in relation.landmarks)
    return spatial is not None and spatial.in_picture is not None and are_there


def _words_for(relation: Relation) -> str:
    return ENGLISH.realise.relation(relation) if relation.name in RELATIONS else relation.marker


def _may_be_there(landmark: Description | None, context: Context) -> bool:
    """A partial list may have left a landmark out. In any other scene its absence counts."""
    if landmark is None or landmark.type is None or not context.scene.source.is_partial:
        return True
    return any(ENGLISH.nouns.is_kin(landmark.type, name) for name in context.nouns)


def _can_tell(text: str, context: Context) -> bool:
    if not context.scene.source.is_partial:
        return True
    qualities = ENGLISH.qualities
    return any(qualities.is_listed(text, one) or qualities.is_denied(text, one, ()) for one in context.scene.entities)
