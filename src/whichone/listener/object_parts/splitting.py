"""Whether a description asks for a part of a thing, and which of its words are about the whole."""

from dataclasses import dataclass, replace

from whichone.core.classes import COCO_CLASSES
from whichone.core.description import ADJUNCTS, Description, Relation
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.listener.context import Context
from whichone.listener.proposals.labelled import is_labelled

NOUNS, MERONYMS = ENGLISH.nouns, ENGLISH.meronyms

ENDS = ("top", "bottom")  # ranks that also name parts


@dataclass(frozen=True)
class Split:
    part: Description
    whole: Description
    is_sure: bool  # otherwise the words may name a thing of its own, as "the laptop charger" does
    is_stated: bool = False  # by "of" or a possessive


def split_off_whole(description: Description, context: Context) -> Split | None:
    noun = description.type
    if noun is None or description.among is not None or description.shape or noun in context.lessons:
        return None
    split = _by_relation(description, noun, context) or _as_compound(description, noun, context)
    whole = split and split.whole.type
    is_a_place = whole and (_is_a_setting(whole) or areas_in(context.scene).called(whole))
    return None if is_a_place else split


def _by_relation(description: Description, noun: str, context: Context) -> Split | None:
    for relation in description.relations:
        if len(relation.landmarks) != 1 or relation.landmarks[0].shape or relation.landmarks[0].person:
            continue
        whole, part = relation.landmarks[0], _without(description, relation)
        if relation.name == "of" and _is_part_of(part, noun, whole):
            return _with_places_on_the_whole(_by_its_own_name(part), whole)
        if relation.name == "on" and context.is_perceived and _is_part_on(noun, whole, context):
            return Split(part, whole, is_sure=False)
    return None


def _with_places_on_the_whole(part: Description, whole: Description) -> Split:
    """If the handle is next to the laptop, so is the mug, and that tells which mug to zoom in on."""
    places = tuple(one for one in part.relations if one.name not in ADJUNCTS)
    part = replace(part, relations=tuple(one for one in part.relations if one not in places))
    return Split(part, whole.plus(Description(relations=places)), is_sure=True, is_stated=True)


def _is_part_of(part: Description, noun: str, whole: Description) -> bool:
    """Not so of "a cup of coffee", "a slice of the pizza" or "the picture of a dog"."""
    kind, is_one = whole.type or "", whole.determiner.take == 1
    if whole.terse or part.terse:  # in a caption, "head of giraffe" is said of a giraffe that shows no more
        return is_one and MERONYMS.names_a_part(noun) and (MERONYMS.is_made(kind) or whole.among is not None)
    if NOUNS.is_portion(noun):
        return is_one and MERONYMS.is_made(kind) and (MERONYMS.names_a_part(noun) or part.is_modified)
    holds_it = NOUNS.is_container(noun) and (MERONYMS.is_contents(kind) or not is_one)
    shows_it = MERONYMS.is_a_likeness(noun) and not MERONYMS.is_a_device(kind)  # "the display of the oven" does not
    is_a_belonging = not (MERONYMS.is_made(kind) or _may_be_a_part(noun))  # "the woman's handbag"
    return not (holds_it or is_a_belonging or shows_it)


def _is_part_on(noun: str, whole: Description, context: Context) -> bool:
    """True of "the logo on the laptop". What is on a table mostly just lies there."""
    kind = whole.type or ""
    if not MERONYMS.is_made(kind) or _is_listed_by_itself(noun, context):
        return False
    return MERONYMS.is_part_of(noun, kind) or (_may_be_a_part(noun) and not NOUNS.is_support(kind))


def _as_compound(description: Description, noun: str, context: Context) -> Split | None:
    """In "the left mug handle", the other words say which mug."""
    kind, _, head = noun.rpartition(" ")
    if not (kind and _may_be_a_part(head) and MERONYMS.is_made(kind)) or NOUNS.is_portion(head):
        return None
    is_sure = MERONYMS.is_part_of(head, kind)
    is_worth_a_look = is_sure or (context.is_perceived and (MERONYMS.names_a_part(head) or is_labelled(kind, context)))
    if not is_worth_a_look or _is_listed_by_itself(noun, context):
        return None
    # But "top" and "bottom" stay with the part, as in "the top fridge door".
    ends = tuple(rank for rank in description.ranks if rank.key in ENDS)
    others = tuple(rank for rank in description.ranks if rank not in ends)
    whole = Description(type=kind).plus(replace(description, ranks=others))
    return Split(Description(description.determiner, head, ranks=ends), whole, is_sure)


def _may_be_a_part(noun: str) -> bool:
    return not NOUNS.is_person(noun) and (MERONYMS.names_a_part(noun) or not MERONYMS.stands_alone(noun))


def _is_a_setting(noun: str) -> bool:
    """True of the floor, and not of a door, which has a box."""
    return NOUNS.is_structure(noun) or (NOUNS.is_setting(noun) and not MERONYMS.stands_alone(noun))


def _is_listed_by_itself(noun: str, context: Context) -> bool:
    is_a_label = any(NOUNS.is_kin(noun, label) for label in context.scene.labels)
    return noun in COCO_CLASSES or noun in context.nouns or is_a_label


def _without(description: Description, relation: Relation) -> Description:
    return replace(description, relations=tuple(one for one in description.relations if one != relation), words="")


def _by_its_own_name(part: Description) -> Description:
    """ "The top part" is the top, and "the handle part" is the handle."""
    if not NOUNS.is_portion(part.type or ""):
        return part
    if len(part.ranks) == 1 and part.ranks[0].key in ENDS:
        return replace(part, type=part.ranks[0].key, ranks=())
    named = [one for one in part.relations if one.name == "with" and one.landmarks and one.landmarks[0].type]
    return replace(_without(part, named[0]), type=named[0].landmarks[0].type) if named else part
