"""Candidates for a noun that the detector has not settled: the searcher boxes them, and the encoder checks them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.odds import log, logit
from whichone.listener.proposals.nested_boxes import discount_nested
from whichone.listener.proposals.unlisted import entity_at
from whichone.listener.search_results import NOTHING, View, Wanted, distinct
from whichone.listener.second_look import SMALLEST_SIDE, round_a_speck, side_for
from whichone.vision.models import SEARCHED_SIDE

NOUNS = ENGLISH.nouns

MOST_INSTANCES, MOST_IN_A_ZOOM = 6, 2
FURTHEST_BEHIND = 3.0  # log odds. A box that is further behind the best is no candidate
DOUBTFUL = -3.0, 0.0  # log odds between which the best box is zoomed in on, if it is small
MOST_CROPS, WORTH_A_CROP = 3, 2.0  # the second is how far behind the best a box may be, in log odds
FAINT = -4.5  # log odds below which only the best box gets a crop
MOST_GUESSES = 6  # entities that are tried for a word that nobody knows, which may be a slip or slang
UNDETECTED = 0.01  # the detector's score for a thing that only the search has found


def by_search(
    description: Description, noun: str, labelled: Candidates, label: str | None, context: Context, likeness: Likeness
) -> Candidates:
    """`labelled` are the detections that may be of the kind. They stay candidates, with the detector's boxes.

    `label` is the detector's class that the noun names, if there is one.
    """
    whole, zooms, boxes = _searched(_wanted(description, noun, label), context, likeness)
    is_guessing = description.terse and not NOUNS.is_known(noun.split()[-1])
    things = _things(noun, boxes, labelled, context.things[:MOST_GUESSES] if is_guessing else (), context)
    if not things:
        return Candidates.of([], context.weights, searched=True)

    scores = _detectors_scores(things, labelled, context)
    promise = np.logaddexp(_best_odds(things, [whole, *zooms]), logit(scores))
    order = np.argsort(-promise, kind="stable")
    things, scores, promise = [things[row] for row in order], scores[order], promise[order]

    found = Candidates.of(things, context.weights, searched=label is None)
    is_a_guess = np.array([is_guessing and thing in context.scene.entities for thing in things])
    is_promising = (found.rows < MOST_CROPS) & (promise >= max(promise[0] - WORTH_A_CROP, FAINT))
    is_worth_a_crop = is_promising | (found.rows == 0) | is_a_guess
    found.fit.judge(
        judges.CHECKED if label else judges.SIGHTED,
        found.rows,
        **_by_the_searcher(found.seen_boxes, whole, zooms),
        **_by_the_detector(found, scores, context),
        **_by_the_encoder(found, is_worth_a_crop, label or noun, whole, likeness),
        **_among_the_others(found, promise, context),
        guess=is_a_guess,
        named_within=[_is_named_within(noun, thing) and description.terse for thing in things],
    )
    discount_nested(found)
    found.entities = [_with_its_doubt(*pair, context) for pair in zip(things, found.fit.value, strict=True)]
    found.prior = np.exp((promise - promise[0]) / 2)
    found.familiarity = 1 if label else max(whole.familiarity, NOUNS.is_everyday_thing(noun))
    return found


def _wanted(description: Description, noun: str, label: str | None) -> Wanted:
    """A "brick" is a poor name for a Lego brick, and a small thing is often found only by its colour."""
    own = noun, label or ENGLISH.captions.fuller_name(description)
    return Wanted(tuple(dict.fromkeys(own)), () if noun == label else NOUNS.guises(noun))


def _searched(wanted: Wanted, context: Context, likeness: Likeness) -> tuple[View, list[View], list[Box]]:
    """The search of the whole photo, those of any zooms, and the separate things that they have boxed."""
    view = partial(View, likeness.encoder, likeness.photo, wanted)
    whole = view(None, SEARCHED_SIDE)
    boxes = _instances(whole, MOST_INSTANCES)
    zooms = [view(zoom, side_for(zoom, likeness.photo)) for zoom in context.zooms]
    in_zooms = [box for zoom in zooms for box in _instances(zoom, MOST_IN_A_ZOOM)]
    if closer := _round_a_faint_one(whole, boxes, likeness):
        zooms.append(view(closer, SMALLEST_SIDE))
    return whole, zooms, distinct([*boxes, *in_zooms])


def _instances(view: View, most: int) -> list[Box]:
    boxes = view.instances(most)
    odds = view.odds(box_math.stack(boxes))
    return [box for box, own in zip(boxes, odds, strict=True) if own >= odds.max() - FURTHEST_BEHIND]


def _round_a_faint_one(whole: View, boxes: Sequence[Box], likeness: Likeness) -> Box | None:
    is_faint = bool(boxes) and DOUBTFUL[0] <= whole.odds(box_math.stack(boxes[:1]))[0] < DOUBTFUL[1]
    return round_a_speck(boxes[0], likeness.photo) if is_faint else None


def _things(
    noun: str, boxes: Sequence[Box], labelled: Candidates, guesses: Sequence[Entity], context: Context
) -> list[Entity]:
    is_new = box_math.iou(box_math.stack(boxes), labelled.seen_boxes).max(1, initial=0) < box_math.SAME_THING_IOU
    sighted = (entity_at(box, noun, context.scene, box_math.SAME_BOX_IOU) for box in compress(boxes, is_new))
    return list({thing.id: thing for thing in (*labelled.entities, *sighted, *guesses)}.values())


def _detectors_scores(things: Sequence[Entity], labelled: Candidates, context: Context) -> Floats:
    scored = zip(labelled.entities, labelled.prior.tolist(), strict=True)
    by_id = {thing.id: score for thing, score in scored if context.is_detected(thing)}
    return np.array([by_id.get(thing.id, UNDETECTED) for thing in things])


def _best_odds(things: Sequence[Entity], views: Sequence[View]) -> Floats:
    boxes = box_math.stack(thing.seen_box for thing in things)
    return np.asarray(np.max([view.odds(boxes) for view in views], axis=0))


def _by_the_searcher(boxes: Floats, whole: View, zooms: Sequence[View]) -> dict[str, ArrayLike]:
    odds = whole.odds(boxes).clip(min=-6)
    closer = np.max([np.full(len(boxes), NOTHING), *(view.odds(boxes) for view in zooms)], axis=0)
    is_zoomed = closer > NOTHING
    return {
        "odds": odds + 1,
        "odds_behind": (odds - odds.max()).clip(min=-4),
        "familiar": whole.familiarity,
        "outdone": whole.lead_over_rivals(boxes).clip(-5, 2),
        "zoomed": is_zoomed,
        "zoom_gain": is_zoomed * (closer - odds).clip(-3, 3),
    }


def _by_the_detector(found: Candidates, scores: Floats, context: Context) -> dict[str, ArrayLike]:
    """What it makes of each box: a thing of the kind, one of another kind, or nothing."""
    listed = box_math.stack(entity.seen_box for entity in context.things if context.is_detected(entity))
    is_listed = box_math.iou(found.seen_boxes, listed).max(1, initial=0) >= box_math.SAME_THING_IOU
    is_undetected = scores <= UNDETECTED
    return {
        "score": logit(scores) / 2 * ~is_undetected,
        "high_score": logit(scores).clip(min=0) / 2,
        "undetected": is_undetected,
        "other_class": is_listed * (1 - scores),
    }


def _by_the_encoder(
    found: Candidates, is_cropped: np.ndarray, noun: str, whole: View, likeness: Likeness
) -> dict[str, ArrayLike]:
    """Each crop is held against the noun, and against the name that the searcher has for that box."""
    rows, (lead, looks) = np.flatnonzero(is_cropped), np.zeros((2, len(is_cropped)))
    for row, box, name in zip(rows, found.boxes_of(rows), whole.best_names(found.seen_boxes[rows]), strict=True):
        lead[row], looks[row] = np.max([likeness.check([box], one) for one in {noun, name}], axis=0)[:, 0]
    return {
        "uncropped": ~is_cropped,
        "lead": lead,
        "lead_behind": is_cropped * (lead - lead[rows].max()),
        "likeness": looks,
    }


def _among_the_others(found: Candidates, promise: Floats, context: Context) -> dict[str, ArrayLike]:
    """A second box is wrong far more often than a first, above all if the two are nested."""
    overlap, inside, around = box_math.overlap_with_earlier(found.seen_boxes)
    return {
        "first": found.rows == 0,
        "later": np.log1p(found.rows),
        "behind": (promise - promise[0]).clip(min=-4),
        "size": log(context.frame.area_shares(found.seen_boxes)) / 2 + 2,
        "overlap": overlap,
        "inside": inside,
        "around": around,
    }


def _with_its_doubt(thing: Entity, fit: float, context: Context) -> Entity:
    """A conversation lists what it has asked about. That must not make a guess into a fact."""
    is_new = thing.id not in context.scene.by_id and not context.is_detected(thing)
    return replace(thing, score=round(max(float(fit), UNDETECTED), 4)) if is_new else thing


def _is_named_within(noun: str, entity: Entity) -> bool:
    """True of an elephant, for "elephant trunk"."""
    return any(NOUNS.is_kin(word, entity.label) for word in noun.split()[:-1])
