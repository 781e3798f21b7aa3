"""Clicks on labelled things, each with the features of all that lies under it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from training.clicks.labelled import LabelledPhoto, anywhere_on, in_the_middle
from whichone.core import boxes as box_math
from whichone.core.gesture import Pixel
from whichone.core.scene import Entity
from whichone.formats.photos import read_photo
from whichone.listener.clicks.features import Features, features_of
from whichone.listener.clicks.things import things_at
from whichone.listener.context import Context
from whichone.listener.proposals.perceiving import perceive
from whichone.listener.weights import shipped_weights
from whichone.vision.encoder import Encoder

MOST_THINGS = 10  # of a photo
SLIP = 3  # pixels: the spread of a click about the spot that was aimed at


@dataclass(frozen=True)
class Trial:
    noun: str | None  # that is said with the click
    features: Features
    is_right: np.ndarray  # of each thing under the click. None is, if the noun is true of nothing there


def trials_of(photos: Sequence[LabelledPhoto], encoder: Encoder) -> Iterator[Trial]:
    """Two clicks on each thing, each with no noun and with the right one. That in the middle also gets a wrong one."""
    nouns = [thing.label for photo in photos for thing in photo.things]
    for photo in photos:
        context = Context.of(perceive(read_photo(photo.path), encoder), encoder, shipped_weights())
        dice = photo.dice()
        for meant in photo.some_things(MOST_THINGS):
            aimed_at = in_the_middle(meant), anywhere_on(meant, dice)
            middle, other = (Pixel(*dice.normal((spot.x, spot.y), SLIP)) for spot in aimed_at)
            for click in (middle, other):
                yield from _trial(click, None, [meant], context)
                yield from _trial(click, meant.label, [meant], context)
            wrong = str(dice.choice([noun for noun in nouns if noun != meant.label]))
            yield from _trial(middle, wrong, [thing for thing in photo.things if thing.label == wrong], context)


def _trial(click: Pixel, noun: str | None, meant: Sequence[Entity], context: Context) -> Iterator[Trial]:
    if things := things_at(click, noun, context):
        agreement = box_math.iou(box_math.stack(one.box for one in things), box_math.stack(one.box for one in meant))
        is_right = agreement.max(1, initial=0) >= box_math.SAME_THING_IOU
        yield Trial(noun, features_of(things, click, noun, context), is_right)
