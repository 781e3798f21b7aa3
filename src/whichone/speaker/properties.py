"""What can truly be said of an entity itself: its noun, its colour and its other attributes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description, Rank
from whichone.core.scene import UNNAMED, Entity
from whichone.language import lexicon
from whichone.language.tokens import plain
from whichone.language.wording import with_article
from whichone.listener.appearance import is_yes
from whichone.listener.context import Context
from whichone.listener.labels import name_of
from whichone.listener.looking import COLOURS
from whichone.listener.resolution import resolve
from whichone.vision.colour import glance

SURE_TYPE = 0.85  # the detector's score for a class, or summed over the classes that a broader noun covers
SURE_NAME, SURE_COLOUR = 0.5, 0.5  # the encoder's probability among everyday nouns, and among the basic colours
FEWEST_PIXELS = 0.2  # the share that must have the colour too
CLEARLY_LARGER = 1.6, 2.5  # ratios of areas: for exact boxes, and for perceived ones, where distance plays a part

_BROADER = ("vehicle", "animal", "bag", "fruit", "seat", "utensil", "food", "appliance", "device", "container")
_EVERYDAY = {"dining table": "table", "sports ball": "ball", "potted plant": "plant", "cell phone": "phone"}


def noun_for(entity: Entity, context: Context) -> str | None:
    """None where perception is not sure even of a broader noun."""
    if taught := _taught_name(entity, context):
        return taught
    if entity.label == UNNAMED and context.looking:
        noun, chance = context.looking.everyday_name(entity.xyxy)
        return _EVERYDAY.get(noun, noun) if chance >= SURE_NAME else None
    if not entity.class_scores:
        return name_of(entity.label)
    if entity.score >= SURE_TYPE or entity.score >= SURE_TYPE * sum(entity.class_scores.values()):
        return _EVERYDAY.get(entity.label, entity.label)
    covered = {
        noun: sum(score for label, score in entity.class_scores.items() if noun in lexicon.ancestors([label]))
        for noun in _BROADER
    }
    return next((noun for noun in _BROADER if covered[noun] >= SURE_TYPE * sum(entity.class_scores.values())), None)


def colours_of(entity: Entity, context: Context) -> tuple[str, ...]:
    """The listed colours, or the one that the encoder and the pixels agree on."""
    if listed := entity.attributes.get("colour"):
        return tuple(word for word in _text(listed).split() if word in lexicon.BASIC_COLOUR)
    if not (context.looking and (likely := likely_colours(entity, context))):
        return ()
    likeness = context.looking.colour_likeness(entity)
    best = COLOURS[likeness.argmax()]
    is_sure = np.exp(likeness.max() - np.logaddexp.reduce(likeness)) >= SURE_COLOUR
    is_seen = best in likely and context.looking.crops([entity.xyxy])[0].colours[best] >= FEWEST_PIXELS
    return (best,) if is_sure and is_seen and best != entity.label else ()  # not "the orange orange"


def likely_colours(entity: Entity, context: Context, share: float = FEWEST_PIXELS) -> set[str]:
    """The basic colours that it could be called, without asking the encoder."""
    if entity.attributes.get("colour") or context.looking is None:
        return {lexicon.BASIC_COLOUR[word] for word in colours_of(entity, context)}
    return {colour for colour, own in glance(context.looking.photo, entity.xyxy).items() if own >= share}


def others_of(entity: Entity, rivals: Sequence[Entity], context: Context) -> list[Description]:
    """The other attributes that rule out some rival, those that rule out most first."""
    ruled_out = {
        Description(attributes=(words,)): sum(rival.attributes.get(key) != value for rival in rivals)
        for words, (key, value) in listed_others(entity).items()
    }
    if not isinstance(entity.attributes.get("size"), str):
        ruled_out |= dict.fromkeys(_sizes(entity, rivals, context), len(rivals) - 0.5)
    return sorted((other for other, count in ruled_out.items() if count > 0), key=lambda other: -ruled_out[other])


def listed_others(entity: Entity) -> dict[str, tuple[str, Any]]:
    """The words for each attribute that can be said, with its key and value."""
    return {words: pair for pair in entity.attributes.items() if (words := _as_attribute(*pair))}


def _taught_name(entity: Entity, context: Context) -> str | None:
    if not (context.lessons and context.looking) or not (entity.class_scores or entity.label == UNNAMED):
        return None
    vector = context.looking.crop_vectors([entity.xyxy])[0]
    name = max(context.lessons, key=lambda name: float(context.lessons[name].closeness(vector)))
    fits = resolve([Description(type=name)], context).match
    return (
        name
        if any(e.id == entity.id and fit >= 0.7 for e, fit in zip(fits.found.entities, fits.kind_fit, strict=True))
        else None
    )


def _as_attribute(key: str, value: Any) -> str | None:
    words = plain(key) if is_yes(value) else _text(value)
    if words in ("", "no", "false") or (key == "colour" and set(words.split()) & lexicon.BASIC_COLOUR.keys()):
        return None
    if key in ("orientation", "facing"):
        return f"facing {words}"
    if key == "owner":
        return None if " " in words else f"of {words}"
    return f"{key} {with_article(words)}" if key in ("wearing", "holding") else words


def _text(value: Any) -> str:
    """Numbers are measurements, which nobody says."""
    items = value if isinstance(value, list | tuple) else [value]
    return " ".join(plain(item) for item in items if isinstance(item, str) and len(item) <= 40)


def _sizes(entity: Entity, rivals: Sequence[Entity], context: Context) -> Iterator[Description]:
    if not rivals or (context.is_perceived and lexicon.is_person(entity.label)):
        return
    ratios = box_math.areas(np.array(entity.xyxy)) / box_math.areas(box_math.stack(rival.xyxy for rival in rivals))
    for key, lead in (("big", ratios.min()), ("small", 1 / ratios.max())):
        if lead >= CLEARLY_LARGER[context.is_perceived]:
            plainly, graded = lexicon.GRAMMAR["sizes"][key]
            is_plain = len(rivals) == 1 and not any("size" in rival.attributes for rival in rivals)
            yield Description(ranks=(Rank(key, strict=not is_plain, words=plainly[0] if is_plain else graded[1]),))
