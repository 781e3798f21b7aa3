"""Which of the things under a click is meant by "that one" or "this cup", by a model that is fitted to clicks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import Description
from whichone.core.gesture import Pixel
from whichone.core.scene import Entity
from whichone.listener.candidates import Candidates
from whichone.listener.clicks.features import Features, features_of
from whichone.listener.clicks.outlines import have_one_outline, with_outlines
from whichone.listener.clicks.things import as_meant, things_at
from whichone.listener.context import Context
from whichone.listener.evidence.selection import Choice
from whichone.listener.match import Match, Narrowing
from whichone.listener.weights import Weights, read_fitted

SHIPPED = Path(__file__).with_name("weights.json")  # written by `python -m training.clicks`
BORNE_OUT = 0.3  # that any is of the kind that is named. Short of it, the click is taken as a rough one
HIDDEN = -2.0  # log odds. Set by hand, since a set that has only boxes cannot teach what outlines are worth
SURE_OF_UNLISTED = 0.6  # short of it whichone asks, since a wrong box costs more than a question
WORTH_OFFERING = 0.15


def match_by_click(description: Description, context: Context) -> Match | None:
    """None where the words lead and the gesture only chooses, as for "those", "the red cup" and a user's own boxes."""
    click, noun = context.gesture, description.type
    if not (isinstance(click, Pixel) and context.is_perceived and _leans_on_the_click(description, context)):
        return None
    things = things_at(click, noun, context)
    if not things:
        return None
    chances = _chances_of(features_of(things, click, noun, context), _shipped()["named" if noun else "nameless"])
    if noun and chances.sum() < BORNE_OUT:
        return None
    ranked = _likeliest_first(things, chances, context)
    meant = [(as_meant(thing, noun, _sureness(chance), context), chance) for thing, chance in ranked]
    return _match_of(description, meant, context)


def _sureness(chance: float) -> float:
    """What has only been asked about must not later pass for a fact."""
    return chance if chance < SURE_OF_UNLISTED else 1


def _chances_of(features: Features, weights: Mapping[str, float]) -> Floats:
    """That each is meant. What they leave is the chance that none of them is."""
    scores = np.sum([weights[name] * values for name, values in features.items()], axis=0)
    scores += HIDDEN * _hidden(features)
    return np.asarray(np.exp(scores - np.logaddexp.reduce([0, *scores])))


def _hidden(features: Features) -> Floats:
    """How far the click is off each thing's outline, and on that of a smaller thing which is listed."""
    size, is_hit = features["size"], features["on_outline"]
    is_smaller = size[None] < size[:, None]
    return np.asarray((1 - is_hit) * (is_smaller * is_hit * features["listed"]).max(1))


def _likeliest_first(things: Sequence[Entity], chances: Floats, context: Context) -> list[tuple[Entity, float]]:
    """Two boxes round one thing pool their chances, and a listed one stands for both."""
    boxes = box_math.stack(thing.box for thing in things)
    is_same = box_math.iou(boxes, boxes) >= box_math.SAME_THING_IOU
    is_listed = np.array([thing.id in context.scene.by_id for thing in things])
    outlined = with_outlines(things, context)
    for row in np.flatnonzero(is_listed).tolist():
        is_same[row] |= [have_one_outline(outlined[row], other) for other in outlined]
    is_same &= ~(is_listed[:, None] & is_listed) | np.eye(len(things), dtype=bool)
    ranked, is_left = [], np.ones(len(things), dtype=bool)
    for row in np.lexsort((-chances, ~is_listed)):
        if is_left[row]:
            ranked.append((things[row], float(chances[is_same[row] & is_left].sum())))
            is_left &= ~is_same[row]
    return sorted(ranked, key=lambda pair: -pair[1])


def _leans_on_the_click(description: Description, context: Context) -> bool:
    """A finder takes the searcher's place, and the searcher knows nothing of what the user has taught."""
    says_more = description.is_modified or description.use or description.shape or description.among is not None
    can_be_searched_for = context.finder is None and description.type not in context.lessons
    return description.determiner.take == 1 and can_be_searched_for and not says_more


def _match_of(description: Description, ranked: Sequence[tuple[Entity, float]], context: Context) -> Match:
    """Something is there, so all doubt becomes a question."""
    offered = [ranked[0], *((thing, chance) for thing, chance in ranked[1:] if chance >= WORTH_OFFERING)]
    found = Candidates.of([thing for thing, _ in offered], context.weights)
    chances, level = np.array([chance for _, chance in offered]), Choice.among(len(offered))
    choice = Choice(chances, chances / chances[0], surest=float(chances[0]))
    start = Narrowing((), found.fit.value, level.standing, level.contention, parts=0, unused=0, evidence=0)
    matched = Match(description, found, found.fit.value, choice, trail=[start], before_gesture=level)
    must_ask = found.entities[0].id not in context.scene.by_id and bool(chances[0] < SURE_OF_UNLISTED)
    return replace(matched, presence=1, astray=0, must_ask=must_ask)


@cache
def _shipped() -> Weights:
    weights: Weights = read_fitted(SHIPPED)["weights"]
    return weights
