"""What may lie under a click: listed things, faint detections, and the searcher's boxes."""

from dataclasses import replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats, as_box
from whichone.core.gesture import Pixel
from whichone.core.scene import UNNAMED, Entity
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.likeness import RIVALS
from whichone.listener.proposals.unlisted import faint_of, found_at

REACH = 0.02  # of the photo's diagonal: how far outside its box a click may fall
MOST_FAINT, MOST_SIGHTED = 2, 4  # each costs an outline
SURE_LABEL = 0.5  # the detector's score

_IS_A_THING = np.array([not ENGLISH.nouns.is_setting(kind) for kind in RIVALS])


def things_at(click: Pixel, noun: str | None, context: Context) -> list[Entity]:
    """The listed ones come first, and there is no second box for any."""
    scene = context.scene
    listed = _within_reach(click, list(scene.by_size), context)
    faint = sorted(_within_reach(click, list(faint_of(scene)), context), key=lambda thing: -thing.score)
    things = listed
    for other in (*faint[:MOST_FAINT], *_within_reach(click, _sighted(click, noun, context), context)):
        agreement = box_math.iou(box_math.stack([other.box]), box_math.stack(thing.box for thing in things))
        if agreement.max(initial=0) < box_math.SAME_BOX_IOU:
            things.append(other)
    return things


def as_meant(thing: Entity, noun: str | None, sureness: float, context: Context) -> Entity:
    """An unlisted thing is of the kind that the user says. A faint guess at its kind is worse than none.

    A conversation goes on to list it, so its score is how sure it is that the click was on such a thing.
    """
    if thing.id in context.scene.by_id or (noun is None and thing.score >= SURE_LABEL):
        return thing
    return replace(thing, label=noun or UNNAMED, score=round(sureness, 4), class_scores={})


def thingness(context: Context) -> Floats:
    """For each of the searcher's boxes, the log odds for the everyday thing that suits it best."""
    return np.asarray(context.searcher.of_everyday_things[:, _IS_A_THING].max(1))


def misses(click: Pixel, boxes: Floats, context: Context) -> Floats:
    """How far outside each box it falls, where 1 is as far as it may."""
    at = box_math.stack([(click.x, click.y) * 2])
    return np.asarray(box_math.gaps(at, boxes)[0] / (REACH * np.linalg.norm(context.frame.extent)))


def _within_reach(click: Pixel, things: list[Entity], context: Context) -> list[Entity]:
    missed_by = misses(click, box_math.stack(thing.box for thing in things), context)
    return [thing for thing, miss in zip(things, missed_by, strict=True) if miss <= 1]


def _sighted(click: Pixel, noun: str | None, context: Context) -> list[Entity]:
    """The likeliest boxes round the click: for a thing of any kind, after the best for the noun."""
    searcher = context.searcher
    boxes = searcher.sightings.boxes
    is_round_it = (misses(click, boxes, context) == 0) & (box_math.sides(boxes).min(1) >= 1)

    def likeliest(odds: Floats, most: int) -> list[int]:
        rows = searcher.sightings.instances(np.where(is_round_it, odds, -np.inf), most)
        return [row for row in rows if is_round_it[row]]

    of_the_kind = likeliest(searcher.odds(noun), 1) if noun else []
    of_any_kind = likeliest(searcher.of_any(_IS_A_THING * 1.0), MOST_SIGHTED)
    return [found_at(as_box(boxes[row]), UNNAMED, context.scene) for row in (*of_the_kind, *of_any_kind)]
