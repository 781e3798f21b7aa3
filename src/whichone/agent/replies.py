"""The sentence that goes with an outcome."""

from collections.abc import Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.language.wording import counted, listing, number_word, with_article
from whichone.listener.labels import Kinship, kinship, name_of
from whichone.listener.resolution import Resolution


def reply_to(resolution: Resolution, outcome: Outcome, referents: Sequence[Entity]) -> str:
    description = resolution.description
    if outcome != resolution.outcome() and resolution.candidates:  # caution held back a find
        where = _places([entity for entity, _ in resolution.candidates[:2]])
        if outcome == "missing":
            return f"I'm not sure that I see {_indefinite(description)}. Could you describe it another way?"
        return (
            f"I'm not sure. Do you mean the {description.type or 'one'}{where[0] if where else ' that I have marked'}?"
        )
    if outcome == "found":
        count = len(referents)
        return (
            f"Here is the {_said(description, referents[0])}."
            if count == 1
            else f"Here are {counted(count, description.type or 'thing')}."
        )
    return _what_failed(resolution) if outcome == "missing" else _question(description, referents)


def _what_failed(resolution: Resolution) -> str:
    description, shortfall = resolution.description, resolution.shortfall()
    noun = description.type or "thing"
    if not shortfall.of_the_kind:
        return f"I don't see {with_article(noun) if description.type else 'anything like that'}."
    if landmark := shortfall.absent_landmark:
        seen = f"I see {counted(shortfall.of_the_kind, noun)}, but " if description.type else ""
        return f"{seen}I don't see {_indefinite(landmark)}."
    if shortfall.fitting:
        which = "" if shortfall.fitting == shortfall.of_the_kind else " like that"
        return f"I see only {counted(shortfall.fitting, noun, one='one')}{which}."
    return f"I don't see {_indefinite(description)}."


def _question(description: Description, contenders: Sequence[Entity]) -> str:
    noun = description.type or "thing"
    if description.determiner.most != 1:
        return f"Which {number_word(description.determiner.least)}? I see {counted(len(contenders), noun)}."
    labels = [name_of(contender.label) for contender in contenders]
    is_broad = not description.type or all(kinship(description.type, label) is Kinship.BROADER for label in labels)
    if is_broad and len(set(labels)) == len(labels) <= 4:
        return f"Which one: {listing([f'the {label}' for label in labels], 'or')}?"
    if places := _places(contenders):
        ordered = sorted(places, key=_ORDER.index)
        options = [f"the {noun if not number else 'one'}{place}" for number, place in enumerate(ordered)]
        return f"Which one: {listing(options, 'or')}?"
    return f"Which one? I see {counted(len(contenders), noun)}."


_ORDER = (" on the left", " at the top", " in the middle", " on the right", " at the bottom")


def _places(entities: Sequence[Entity]) -> list[str]:
    """A place for each of two or three things, if that tells them apart."""
    if len(entities) not in (2, 3):
        return []
    boxes = box_math.stack(entity.xyxy for entity in entities)
    steps = np.diff(np.sort(box_math.centres(boxes), axis=0), axis=0).min(0) / box_math.sides(boxes).min(0)
    if steps.max() < 0.2:
        return []
    axis = 0 if steps[0] >= min(steps[1], 1) else 1
    names = [_ORDER[axis], *[_ORDER[2]] * (len(entities) - 2), _ORDER[3 + axis]]
    return [names[place] for place in np.argsort(np.argsort(box_math.centres(boxes)[:, axis]))]


def _said(description: Description, referent: Entity) -> str:
    """The speaker's own words where they make a short singular phrase, and else just the noun."""
    noun = description.type or name_of(referent.label)
    usable = noun in description.words and len(description.words) <= 60 and not description.terse
    return description.words if usable else noun


def _indefinite(description: Description) -> str:
    words = description.words if len(description.words) <= 60 else description.type
    if description.type is None or not words:
        return "anything like that"
    is_plural = f" {description.type} " not in f" {words.replace(',', '')} "
    return f"any {words}" if is_plural else with_article(words, description.type)
