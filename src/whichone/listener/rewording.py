"""Other ways to put a description, for where the scene has nothing that goes by it as it stands."""

from collections.abc import Iterator
from dataclasses import replace

from whichone.core.classes import COCO_CLASSES
from whichone.core.description import ADJUNCTS, EVERY, PLURAL, RELATED, THE, Description, Determiner, Relation
from whichone.language import ENGLISH, Kinship
from whichone.listener.areas import areas_in
from whichone.listener.attributes.areas import names_an_area
from whichone.listener.context import Context
from whichone.listener.proposals.labelled import is_labelled

NOUNS = ENGLISH.nouns


def ways_to_put(
    description: Description, context: Context, is_landmark: bool
) -> Iterator[tuple[Description, list[str]]]:
    """The likeliest first, each with the words that it leaves out."""
    description = _as_wearer(_without_portion(description), context)
    noun, has_pixels = description.type, context.likeness is not None
    if description.determiner == PLURAL and not (description.shape or is_landmark) and _is_one_entity(noun, context):
        description = replace(description, determiner=THE)
    if in_an_area := _by_its_area(description, context):
        yield in_an_area, []
        if not NOUNS.is_compound(noun or ""):  # an office chair may stand anywhere
            return
    yield description, []
    if has_pixels or description.among is not None:
        return
    if len(description.colours) > 1 and not description.shape:  # "the red and blue blocks"
        yield replace(description, shape="stack", determiner=THE), []
    if description.shape:
        yield replace(description, shape=None, members=None, determiner=THE if noun else PLURAL), []
    for relation in description.relations:
        if relation.name == "of" and relation.landmarks and noun and not is_labelled(noun, context):
            whole, rest = relation.landmarks[0], tuple(one for one in description.relations if one != relation)
            as_whole = replace(description, type=whole.type, relations=rest).plus(whole)
            yield as_whole, [] if whole.terse else [noun]  # "a can of soda" is the soda, but its lid is not
    if noun is None:
        return
    is_one_of_some = any(relation.name == "among" for relation in description.relations)
    if is_one_of_some or NOUNS.is_portion(noun.rpartition(" ")[2]):  # "the left slice" may be of anything
        yield replace(description, type=None, proform="thing"), [noun]
    if label := NOUNS.nearly(noun, context.name_counts):
        yield replace(description, type=label), [noun]


def as_landmark(description: Description, relation: str) -> Description:
    """Any one of "the windows" will do to be near. "The three" that a thing is one of are a group."""
    if relation == "among" and description.type is None and (description.number or 0) > 1:
        description = replace(description, determiner=Determiner.exactly(description.number or 0), number=None)
    determiner = description.determiner
    if description.shape or description.among is not None or determiner.take == 1:
        return description
    if relation == "among" and determiner.take:
        return replace(description, shape="group", members=determiner.take, determiner=THE)
    is_one_of_two_ends = relation == "between" and description.ranks
    return description if is_one_of_two_ends or description.ranks else replace(description, determiner=EVERY)


def is_a_look(relation: Relation, context: Context) -> bool:
    """Whether its landmark is part of how the thing looks, as a hat is, and no entity to be found."""
    landmark = relation.landmarks[0] if relation.landmarks else Description()
    noun = landmark.type
    if noun is None or landmark.among is not None or relation.name == RELATED or is_labelled(noun, context):
        return False
    is_worn = NOUNS.is_worn(noun) and relation.name in ("in", *ADJUNCTS)
    if context.likeness is None:
        return is_worn or relation.name in ADJUNCTS
    if is_worn or NOUNS.is_setting(noun):
        return True
    if relation.name in ADJUNCTS:
        is_held = relation.name == "holding" and NOUNS.is_everyday_thing(noun)
        return not (is_held or (_is_detectable(noun) and not landmark.terse))
    return landmark.terse and not NOUNS.is_known(noun.split()[-1])


def would_be_listed(relation: Relation, landmark: Description, description: Description, context: Context) -> bool:
    """Whether its absence shows that the thing is absent: the scene is complete, and there is no more to go by."""
    noun = landmark.type
    if context.scene.source.is_partial or relation.name in (RELATED, "among") or landmark.person or landmark.shape:
        return False
    if context.likeness or landmark.among is not None:
        return True
    is_a_thing = noun is not None and NOUNS.is_physical(noun) and not (NOUNS.is_setting(noun) or landmark.terse)
    is_all_there_is = len(description.relations) + len(description.ranks) == 1
    return is_a_thing and (is_all_there_is or not (description.terse or description.mention is not None))


def _by_its_area(description: Description, context: Context) -> Description | None:
    """ "The bedroom mug" is the mug in the bedroom, unless a thing is labelled so."""
    areas, words = areas_in(context.scene), (description.type or "").split()
    if not areas.by_id or description.type in context.name_counts or areas.called(description.type or ""):
        return None
    ways = [(" ".join(words[:cut]), replace(description, type=" ".join(words[cut:]))) for cut in range(1, len(words))]
    for quality in description.attributes:
        others = tuple(one for one in description.attributes if one != quality)
        ways.append((quality, replace(description, attributes=others)))
    for name, rest in reversed(ways):
        if names_an_area(name) and any(areas.has_contents(area.id) for area in areas.called(name)):
            return replace(rest, relations=(*rest.relations, Relation("in", (Description(type=name),))))
    return None


def _without_portion(description: Description) -> Description:
    """ "A slice of pizza" is about the pizza."""
    whole = next((one for one in description.relations if one.name == "of" and one.landmarks), None)
    if whole is None or not NOUNS.is_portion(description.type or ""):
        return description
    rest = tuple(one for one in description.relations if one != whole)
    return replace(description, type=whole.landmarks[0].type, relations=rest).plus(whole.landmarks[0])


def _as_wearer(description: Description, context: Context) -> Description:
    """Without an article, "red shirt" is a label for whoever wears one."""
    noun = description.type
    if not (noun and description.terse and NOUNS.is_worn(noun)):
        return description
    if is_labelled(noun, context) or not is_labelled(NOUNS.person, context):
        return description
    adjectives = tuple(text for text in description.attributes if " " not in text)
    worn = Description(type=noun, colours=description.colours, attributes=adjectives, terse=True)
    return replace(
        description,
        determiner=THE,
        type=NOUNS.person,
        colours=(),
        attributes=tuple(text for text in description.attributes if " " in text),
        relations=(Relation("with", (worn,)), *description.relations),
    )


def _is_one_entity(noun: str | None, context: Context) -> bool:
    """A scene may have "the shoes" or "the keys" as one thing, and a scan has so many that it lumps them."""
    labels = [entity.label for entity in context.scene.entities if noun and NOUNS.is_kin(noun, entity.label)]
    is_lumped = context.scene.source.is_partial and len(labels) < 2
    return is_lumped or any(map(NOUNS.plural_name, set(labels)))


def _is_detectable(noun: str) -> bool:
    return any(NOUNS.kinship(noun, label) in (Kinship.EXACT, Kinship.SYNONYM) for label in COCO_CLASSES)
