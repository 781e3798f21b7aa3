"""Judge how candidates stand to landmarks that are themselves uncertain."""

import math
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence import metres
from whichone.listener.odds import behind_best, likely, log
from whichone.space import picture
from whichone.space.frames import Picture
from whichone.space.relations import RELATIONS, TOUCHING, Spatial

SAME_BOX = 0.8  # IoU above which a region and a detection are one thing
MISMEASURED = 0.1  # that a relation holds although the depth of perceived boxes says otherwise
_BLOCK = 128  # boxes at a time, so that memory does not grow with the square of the scene
_MOST_ENDS = 12  # that are tried for each of two landmarks

Landmark = tuple[Candidates, Floats]  # with the probability that each candidate is meant


def judge_relation(name: str, landmarks: Sequence[Landmark], found: Candidates, context: Context) -> Floats:
    """Narrow the fit, and return each candidate's support: the probability that it stands so to some landmark."""
    relation = RELATIONS[name]
    if relation.landmarks == 2:
        support = _support_of_pairs(relation, found, landmarks[0], landmarks[-1], context.frame)
    else:
        support = _support(relation, found, landmarks[0], context.frame)
    presence = min(presence_of(landmark) for landmark in landmarks)
    is_measured = np.zeros(len(support), dtype=bool)
    if metres.is_measured(name, context.scene) and metres.can_pair(found, *landmarks[0]):
        is_measured = found.is_placed
        support[is_measured] = _support_in_metres(name, found, landmarks[0], context)
    if not context.is_perceived or relation.is_plain:
        found.fit.require(support / max(presence, 0.5) if context.is_perceived else support)
        return support
    # Boxes say little about depth and contact, so how much the geometry counts is learned. The landmark must exist.
    rows = np.flatnonzero(~is_measured)
    found.fit.require(min(1, presence / 0.5))
    measured = np.minimum(support[is_measured] / max(presence, 1e-3), 1)
    found.fit.require(MISMEASURED + (1 - MISMEASURED) * measured, np.flatnonzero(is_measured))
    found.fit.judge(
        judges.RELATION,
        rows,
        support=support[rows] / max(presence, 1e-3),
        behind=behind_best(log(support + 0.02), found.prior)[rows],
        touching=_support(TOUCHING, found, landmarks[0], context.frame)[rows],
    )
    return support


def presence_of(landmark: Landmark) -> float:
    return float(1 - np.prod(1 - landmark[1]))


def distance_to(landmark: Landmark, found: Candidates) -> Floats:
    """From each candidate to the nearest of the likely landmarks, other than itself."""
    others, meant = landmark
    columns = np.flatnonzero(likely(meant))

    def nearest(rows: np.ndarray) -> Floats:
        around = np.r_[found.boxes[rows, :2].min(0), found.boxes[rows, 2:].max(0)]
        at_least, best = box_math.gaps(around[None], others.boxes[columns])[0], np.full(len(rows), np.inf)
        for some in _blocks(np.argsort(at_least)):
            if (unsure := best > at_least[some[0]]).any():
                apart = picture.distances(found.boxes[rows[unsure]], others.boxes[columns[some]])
                apart[_are_same(found, rows[unsure], others, columns[some])] = np.inf
                best[unsure] = np.minimum(best[unsure], apart.min(1))
        return best

    return _in_blocks(nearest, found)


def metres_to(landmark: Landmark, found: Candidates) -> Floats | None:
    """As `distance_to`. None unless the likely candidates and landmarks all have positions."""
    others, meant = landmark
    columns = np.flatnonzero(likely(meant))
    if not (others.is_placed[columns].all() and found.is_placed[likely(found.fit.value)].all()):
        return None
    pairs, partners = metres.paired(found, others, columns)
    nearest = np.where(_are_partners_same(found, others, partners), np.inf, pairs.distance).min(1)
    distance = np.full(len(found.entities), np.median(nearest))
    distance[found.is_placed] = nearest
    return distance


def is_landmark(found: Candidates, landmark: Landmark) -> Floats:
    """The probability that each candidate is itself what the landmark's words mean."""
    others, meant = landmark
    columns = np.flatnonzero(meant > 0)
    return _in_blocks(lambda rows: (_are_same(found, rows, others, columns) * meant[columns]).max(1, initial=0), found)


def _support(relation: Spatial, found: Candidates, landmark: Landmark, frame: Picture) -> Floats:
    others, meant = landmark
    own, theirs = relation.reach(found.boxes), relation.reach(others.boxes)

    # In a crowd, most pairs need no look: they are out of each other's reach, or an earlier landmark has settled it.
    def some(rows: np.ndarray) -> Floats:
        start, end = own[rows, :2].min(0), own[rows, 2:].max(0)
        in_reach = np.flatnonzero((meant > 0) & (theirs[:, :2] <= end).all(1) & (theirs[:, 2:] >= start).all(1))
        none = np.ones(len(rows))
        for columns in _blocks(in_reach):
            unsure = rows[none > 0]
            degrees = relation.holds(found.boxes[unsure], others.boxes[columns], frame)
            degrees = degrees * ~_are_same(found, unsure, others, columns)
            none[none > 0] *= np.prod(1 - degrees * meant[columns], axis=1)
        return 1 - none

    return _in_blocks(some, found)


def _support_in_metres(name: str, found: Candidates, landmark: Landmark, context: Context) -> Floats:
    """For the candidates that have positions. A landmark that has none is judged in the picture."""
    others, meant = landmark
    pairs, partners = metres.paired(found, others, np.flatnonzero((meant > 0) & others.is_placed))
    degrees = metres.degrees(name, pairs, context.scene) * ~_are_partners_same(found, others, partners)
    in_picture = _support(RELATIONS[name], found, (others, meant * ~others.is_placed), context.frame)
    return np.asarray(1 - np.prod(1 - degrees * meant[partners], axis=1) * (1 - in_picture[found.is_placed]))


def _are_partners_same(found: Candidates, others: Candidates, partners: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(found.is_placed)
    return np.array([_are_same(found, rows[[at]], others, columns)[0] for at, columns in enumerate(partners)])


def _support_of_pairs(
    relation: Spatial, found: Candidates, first: Landmark, second: Landmark, frame: Picture
) -> Floats:
    ends = [
        [(others.boxes[row], meant[row]) for row in np.argsort(-meant, kind="stable")[:_MOST_ENDS]]
        for others, meant in (first, second)
    ]
    pairs = np.array([(one, other) for (one, _), (other, _) in product(*ends)]).reshape(-1, 2, 4)
    chances = np.array([one * other for (_, one), (_, other) in product(*ends)])
    return np.asarray((relation.holds(found.boxes, pairs, frame) * chances).max(1, initial=0))


def _are_same(found: Candidates, rows: np.ndarray, others: Candidates, columns: np.ndarray) -> np.ndarray:
    if found.searched or others.searched:
        return np.asarray(box_math.iou(found.boxes[rows], others.boxes[columns]) > SAME_BOX)
    return np.asarray(found.identities[rows, None] == others.identities[columns])


def _in_blocks(compute: Callable[[np.ndarray], Floats], found: Candidates) -> Floats:
    """A value for each candidate. A block holds neighbours: a run from top to bottom of an upright strip."""
    values, across = np.zeros(len(found.entities)), np.argsort(found.boxes[:, 0])
    for strip in np.array_split(across, 1 + math.isqrt(len(across) // _BLOCK)):
        for rows in _blocks(strip[np.argsort(found.boxes[strip, 1])]):
            values[rows] = compute(rows)
    return values


def _blocks(rows: np.ndarray) -> list[np.ndarray]:
    return [rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)]
