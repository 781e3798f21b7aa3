"""Judge how candidates stand to landmarks that are themselves uncertain."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.listener import geometry
from whichone.listener.context import Candidates, Context
from whichone.listener.factors import behind_best, log

SAME_BOX = 0.8  # IoU above which a region and a detection are one thing
_PLAIN_TO_SEE = ("left", "right", "above", "under")
_BLOCK = 256  # rows at a time, so that memory does not grow with the square of the scene
_ENDS_OF_BETWEEN = 12

Landmark = tuple[Candidates, Floats]  # with the probability that each candidate is meant


def judge_relation(name: str, landmarks: Sequence[Landmark], found: Candidates, context: Context) -> Floats:
    """Narrow the fit, and return each candidate's support: the probability that it stands so to some landmark."""
    if name == "between":
        support = _support_between(found, landmarks[0], landmarks[-1])
    else:
        support = _support(geometry.RELATIONS[name], found, landmarks[0])
    presence = min(presence_of(landmark) for landmark in landmarks)
    if not context.is_perceived or name in _PLAIN_TO_SEE:
        found.fit.require(support / max(presence, 0.5) if context.is_perceived else support)
        return support
    # Boxes say little about depth and contact, so how much the geometry counts is learned. The landmark must exist.
    rows = np.arange(len(support))
    found.fit.require(min(1, presence / 0.5))
    found.fit.judge(
        "relation",
        rows,
        support=support / max(presence, 1e-3),
        behind=behind_best(log(support + 0.02), found.prior),
        touching=_support(geometry.touching, found, landmarks[0]),
    )
    return support


def presence_of(landmark: Landmark) -> float:
    return float(1 - np.prod(1 - landmark[1]))


def distance_to(landmark: Landmark, found: Candidates) -> Floats:
    """From each candidate to the nearest of the likely landmarks, other than itself."""
    others, meant = landmark
    likely = np.flatnonzero(meant >= meant.max() / 2)

    def nearest(rows: slice) -> Floats:
        apart = geometry.distances(found.boxes[rows], others.boxes[likely])
        return np.asarray(np.where(_are_same(found, rows, others, likely), np.inf, apart).min(1))

    return _in_blocks(nearest, len(found.entities))


def is_landmark(found: Candidates, landmark: Landmark) -> Floats:
    """The probability that each candidate is itself what the landmark's words mean."""
    others, meant = landmark
    columns = np.flatnonzero(meant > 0)
    return _in_blocks(
        lambda rows: (_are_same(found, rows, others, columns) * meant[columns]).max(1, initial=0), len(found.entities)
    )


def _support(holds: Callable[[Floats, Floats], Floats], found: Candidates, landmark: Landmark) -> Floats:
    others, meant = landmark
    columns = np.flatnonzero(meant > 0)

    def some(rows: slice) -> Floats:
        degrees = holds(found.boxes[rows], others.boxes[columns]) * ~_are_same(found, rows, others, columns)
        return np.asarray(1 - np.prod(1 - degrees * meant[columns], axis=1))

    return _in_blocks(some, len(found.entities))


def _support_between(found: Candidates, first: Landmark, second: Landmark) -> Floats:
    ends = [
        [(others.boxes[row], meant[row]) for row in np.argsort(-meant, kind="stable")[:_ENDS_OF_BETWEEN]]
        for others, meant in (first, second)
    ]
    degrees = [geometry.between(found.boxes, one, other) * p * q for (one, p), (other, q) in product(*ends)]
    return np.asarray(np.max([np.zeros(len(found.entities)), *degrees], axis=0))


def _are_same(found: Candidates, rows: slice, others: Candidates, columns: np.ndarray) -> np.ndarray:
    if found.searched or others.searched:
        return np.asarray(box_math.iou(found.boxes[rows], others.boxes[columns]) > SAME_BOX)
    return np.asarray(found.identities[rows, None] == others.identities[columns])


def _in_blocks(compute: Callable[[slice], Floats], count: int) -> Floats:
    return np.concatenate([np.zeros(0), *(compute(slice(start, start + _BLOCK)) for start in range(0, count, _BLOCK))])
