"""What somebody in a photo wears or is doing, where the encoder is sure of it and sees it in no rival."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.context import Context

SURE, UNLIKELY = 0.85, 0.35  # the encoder's probability among a row of looks: for the person, and for each rival
SMALLEST = 0.01  # of the photo: the encoder guesses at anybody smaller
MOST_RIVALS = 8  # each costs a crop


def looks_of(entity: Entity, rivals: Sequence[Entity], context: Context) -> Iterator[Description]:
    is_person = ENGLISH.nouns.is_person(ENGLISH.nouns.name_of(entity.label))
    if not (context.likeness and is_person and rivals) or context.frame.area_shares(np.array(entity.box)) < SMALLEST:
        return
    largest = sorted(rivals, key=lambda rival: -box_math.areas(np.array(rival.box)))[:MOST_RIVALS]
    for row in ENGLISH.captions.looks:
        likeness = context.likeness.to_texts([thing.seen_box for thing in (entity, *largest)], [*row])
        chances = np.exp(likeness - np.logaddexp.reduce(likeness, axis=1, keepdims=True))
        own, *others = chances[:, chances[0].argmax()]
        if (words := [*row.values()][chances[0].argmax()]) and own >= SURE and max(others) <= UNLIKELY:
            meaning = ENGLISH.read(f"the {ENGLISH.nouns.person} {words}")[0].meaning
            yield from (replace(read.content, type=None) for read in meaning.things[:1])
