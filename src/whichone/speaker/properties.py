"""What can truly be said of an entity itself: its noun, its colour and its other attributes."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.colours import memberships, rgb_of
from whichone.core.description import Colour, Description, Rank
from whichone.core.scene import UNNAMED, Entity
from whichone.language import ENGLISH
from whichone.listener.attributes import sayable_measures, sayable_owner
from whichone.listener.context import Context
from whichone.listener.likeness import COLOURS
from whichone.listener.resolution import resolve
from whichone.speaker.people import looks_of
from whichone.speaker.rooms.colours import is_plain
from whichone.vision.colour import glance

SURE_TYPE = 0.85  # the detector's score for a class, or summed over the classes that a broader noun covers
BEYOND_DOUBT = 0.98
SURE_NAME, SURE_COLOUR = 0.5, 0.5  # the encoder's probability among everyday nouns, and among the basic colours
FEWEST_PIXELS = 0.2  # the share that must have the colour too
CLEARLY_LARGER = 1.6, 2.5  # ratios of areas: for exact boxes, and for perceived ones, where distance plays a part

NOUNS, QUALITIES = ENGLISH.nouns, ENGLISH.qualities


def noun_for(entity: Entity, context: Context) -> str | None:
    """None where perception is not sure even of a broader noun."""
    if taught := _taught_name(entity, context):
        return taught
    if entity.label == UNNAMED and context.likeness:
        noun, chance = context.likeness.everyday_name(entity.seen_box)
        return NOUNS.everyday(noun) if chance >= SURE_NAME else None
    if not context.is_detected(entity):
        return NOUNS.name_of(entity.label)
    enough = SURE_TYPE * sum(entity.class_scores.values())
    if entity.score >= min(SURE_TYPE, enough) and _looks_like_its_label(entity, context):
        return NOUNS.everyday(entity.label)
    return NOUNS.covering(entity.class_scores, enough) or (
        None if entity.score < SURE_TYPE else NOUNS.everyday(entity.label)
    )


def colours_of(entity: Entity, context: Context, shaded: bool = False) -> tuple[Colour, ...]:
    """The listed colours, or the one that the encoder and the pixels agree on."""
    if context.scene.source.is_partial and not is_plain(entity):
        return ()
    if entity.attributes.get("colour"):
        return tuple(colour if shaded else Colour(colour.names) for colour in QUALITIES.listed_colours(entity))
    if not (context.likeness and (likely := likely_colours(entity, context))):
        return ()
    likeness = context.likeness.to_colours(entity)
    best = COLOURS[likeness.argmax()]
    is_sure = np.exp(likeness.max() - np.logaddexp.reduce(likeness)) >= SURE_COLOUR
    is_seen = best in likely and context.likeness.colour_shares(entity)[best] >= FEWEST_PIXELS
    return (Colour((best,)),) if is_sure and is_seen and best != entity.label else ()  # not "the orange orange"


def basics_of(colours: Sequence[Colour]) -> set[str]:
    return {QUALITIES.basic(name) for colour in colours for name in colour.names}


def likely_colours(entity: Entity, context: Context, share: float = FEWEST_PIXELS) -> set[str]:
    """The basic colours that it could be called, without asking the encoder."""
    if context.scene.is_room and (rgb := rgb_of(entity.attributes.get("colour"))):
        return {colour for colour, own in memberships(rgb).items() if own >= share}
    if entity.attributes.get("colour") or context.likeness is None:
        return basics_of(colours_of(entity, context))
    shares = context.likeness.colour_shares(entity) if entity.mask else glance(context.likeness.photo, entity.seen_box)
    return {colour for colour, own in shares.items() if own >= share}


def others_of(entity: Entity, rivals: Sequence[Entity], context: Context) -> list[Description]:
    """The other attributes that rule out some rival, those that rule out most first."""
    ruled_out: dict[Description, float] = dict(_listed_of(entity, rivals))
    if not (context.scene.is_room or isinstance(entity.attributes.get("size"), str)):  # a room ranks sizes with places
        ruled_out |= dict.fromkeys(_sizes(entity, rivals, context), len(rivals) - 0.5)
    ruled_out |= dict.fromkeys(looks_of(entity, rivals, context), len(rivals))
    return sorted((other for other, count in ruled_out.items() if count > 0), key=lambda other: -ruled_out[other])


def _listed_of(entity: Entity, rivals: Sequence[Entity]) -> Iterator[tuple[Description, int]]:
    """What its attributes say, and how many rivals' do not."""
    for words, (key, value) in QUALITIES.sayable(entity).items():
        yield Description(attributes=(words,)), sum(rival.attributes.get(key) != value for rival in rivals)
    if owner := sayable_owner(entity):
        yield Description(owner=owner), sum(sayable_owner(rival) != owner for rival in rivals)
    if measures := list(sayable_measures(entity)):
        shared = Counter(measure for rival in rivals for measure in set(sayable_measures(rival)))
        yield from ((Description(measures=(measure,)), len(rivals) - shared[measure]) for measure in measures)


def _looks_like_its_label(entity: Entity, context: Context) -> bool:
    """The encoder's second opinion, unless the detector is beyond doubt."""
    if context.likeness is None or entity.score >= BEYOND_DOUBT or NOUNS.is_person(entity.label):
        return True
    noun, chance = context.likeness.everyday_name(entity.seen_box)
    return chance < SURE_NAME or NOUNS.is_kin(noun, entity.label)


def _taught_name(entity: Entity, context: Context) -> str | None:
    if not (context.lessons and context.likeness) or not (context.is_detected(entity) or entity.label == UNNAMED):
        return None
    vector = context.likeness.crop_vectors([entity.seen_box])[0]
    name = max(context.lessons, key=lambda name: float(context.lessons[name].closeness(vector)))
    fits = resolve(Description(type=name), context).match
    return (
        name
        if any(e.id == entity.id and fit >= 0.7 for e, fit in zip(fits.found.entities, fits.kind_fit, strict=True))
        else None
    )


def _sizes(entity: Entity, rivals: Sequence[Entity], context: Context) -> Iterator[Description]:
    if not rivals or (context.is_perceived and NOUNS.is_person(entity.label)):
        return
    ratios = box_math.areas(np.array(entity.box)) / box_math.areas(box_math.stack(rival.box for rival in rivals))
    for key, lead in (("big", ratios.min()), ("small", 1 / ratios.max())):
        if lead >= CLEARLY_LARGER[context.is_perceived]:
            is_plain = len(rivals) == 1 and not any("size" in rival.attributes for rival in rivals)
            yield Description(ranks=(Rank(key, strict=not is_plain),))
