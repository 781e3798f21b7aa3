"""A second opinion on the detector: the searcher looks for the same class, and may add things that it overlooked."""

from dataclasses import replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import as_box
from whichone.core.scene import Entity
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.proposals.labelled import detection_features
from whichone.listener.proposals.unlisted import found_at
from whichone.listener.search import Searcher

MOST_ADDED = 2
FAINTEST = -4.0  # log odds of a thing that is added
UNDETECTED = 0.01  # the detector's score for such a thing
MOST_CROPS = 2  # of the detections; the best addition gets one too
DOUBTFUL = 0.05, 0.9  # the best detection's score. Outside these, a second opinion hardly ever changes the answer


def is_doubtful(labelled: Candidates) -> bool:
    return bool(DOUBTFUL[0] <= labelled.prior.max(initial=0) < DOUBTFUL[1])


def checked(labelled: Candidates, label: str, context: Context, likeness: Likeness, searcher: Searcher) -> Candidates:
    odds, sightings = searcher.odds(label), searcher.sightings
    added = _overlooked(labelled, label, context, searcher)
    prior = [*labelled.prior, *[UNDETECTED] * len(added)]
    found = Candidates.of([*labelled.entities, *added], context.weights, prior)
    at = sightings.best_at(found.seen_boxes, odds)
    detected, others = np.split(found.rows, [len(labelled.entities)])
    cropped, (lead, looks) = np.r_[detected[:MOST_CROPS], others[:1]], np.zeros((2, len(at)))
    lead[cropped], looks[cropped] = likeness.check(found.boxes_of(cropped), label)
    found.fit.judge(
        judges.CHECKED,
        found.rows,
        **detection_features(found, found.rows, context),
        undetected=found.rows >= len(labelled.entities),
        odds=odds[at].clip(min=-7) + 3,
        odds_behind=(odds[at] - odds.max()).clip(min=-4),
        outdone=(odds - searcher.of_rivals(label))[at].clip(-5, 2),
        lead=lead,
        likeness=looks,
    )
    return found


def _overlooked(labelled: Candidates, label: str, context: Context, searcher: Searcher) -> list[Entity]:
    odds, sightings = searcher.odds(label), searcher.sightings
    boxes = sightings.boxes[[row for row in sightings.instances(odds, MOST_ADDED) if odds[row] >= FAINTEST]]
    is_new = box_math.iou(boxes, labelled.seen_boxes).max(1, initial=0) < box_math.SAME_THING_IOU
    return [replace(found_at(as_box(box), label, context.scene), score=UNDETECTED) for box in boxes[is_new]]
