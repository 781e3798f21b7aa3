"""What speaks for each of the things under a click. No crop is encoded, and no judge is asked."""

from collections.abc import Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.gesture import Pixel
from whichone.core.masks import sampled
from whichone.core.scene import UNNAMED, Entity
from whichone.language import ENGLISH
from whichone.listener.clicks.outlines import on_outlines, with_outlines
from whichone.listener.clicks.things import misses, thingness
from whichone.listener.context import Context
from whichone.listener.odds import log, logit

NOUNS = ENGLISH.nouns
Features = dict[str, Floats]  # a value for each thing

_CELLS = 24  # along each side of a box, for the measures of its outline


def features_of(things: Sequence[Entity], click: Pixel, noun: str | None, context: Context) -> Features:
    outlined = with_outlines(things, context)
    boxes = box_math.stack(thing.box for thing in things)
    features = _of_being_a_thing(things, context) | _of_the_aim(outlined, boxes, click, context)
    return features | (_of_the_kind(things, noun, context) if noun else {})


def _of_being_a_thing(things: Sequence[Entity], context: Context) -> Features:
    searcher, odds = context.searcher, thingness(context)
    at = searcher.sightings.best_at(box_math.stack(thing.seen_box for thing in things), odds)
    is_listed = np.array([thing.id in context.scene.by_id for thing in things])
    is_faint = ~is_listed & [thing.label != UNNAMED for thing in things]
    return {
        "bias": np.ones(len(things)),
        "listed": is_listed * 1.0,
        "faint": is_faint * 1.0,
        "faint_score": is_faint * logit([thing.score for thing in things]) / 2,
        "sighted": odds[at] / 2 + 1,
    }


def _of_the_aim(outlined: Sequence[Entity], boxes: Floats, click: Pixel, context: Context) -> Features:
    size = log(context.frame.area_shares(boxes)) / 2 + 2
    place = ((click.x, click.y) - boxes[:, :2]) / box_math.sides(boxes)  # from 0 to 1 across each box
    shapes = np.array([_shape_of(thing) for thing in outlined])
    return {
        "size": size,
        "behind": size - size.min(),  # the smallest thing under a click is mostly the one in front
        "speck": np.minimum(size + 1, 0),
        "miss": misses(click, boxes, context),
        "off_centre": np.linalg.norm(2 * place - 1, axis=1).clip(max=1.5),
        "off_outline_centre": np.linalg.norm(2 * (place - shapes[:, 1:]), axis=1).clip(max=1.5),
        "on_outline": on_outlines(outlined, click, context),
        "filled": shapes[:, 0],
    }


def _shape_of(thing: Entity) -> Floats:
    """How much of its box its outline fills, and how far across and down the box the outline's centre is."""
    cells = np.argwhere(sampled(thing.mask, thing.box, (_CELLS, _CELLS))) if thing.mask else np.zeros((0, 2))
    down, across = (cells.mean(0) + 0.5) / _CELLS if len(cells) else (0.5, 0.5)
    return np.array([len(cells) / _CELLS**2, across, down])


def _of_the_kind(things: Sequence[Entity], noun: str, context: Context) -> Features:
    searcher, odds = context.searcher, context.searcher.odds(noun)
    at = searcher.sightings.best_at(box_math.stack(thing.seen_box for thing in things), odds)
    labelled = np.array([_score_for(noun, thing) for thing in things])
    is_listed = np.array([thing.id in context.scene.by_id for thing in things])
    return {
        "labelled": labelled,
        "labelled_at_all": (labelled > 0) * 1.0,
        "listed_as_other": is_listed * (1 - labelled),
        "named": odds[at].clip(-9, 0) / 2 + 2,
        "named_behind": (odds[at] - odds[at].max()).clip(min=-4) / 2,
        "outdone": (odds - searcher.of_rivals(noun))[at].clip(-6, 2) / 2,
    }


def _score_for(noun: str, thing: Entity) -> float:
    """How sure its labels are that it is of the kind."""
    scores = thing.class_scores or dict.fromkeys((thing.label, *thing.aliases), thing.score)
    return min(1, sum(score for label, score in scores.items() if label != UNNAMED and NOUNS.is_kin(noun, label)))
