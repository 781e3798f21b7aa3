"""Ways to split more things than a question can name into a few groups."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank
from whichone.language import ENGLISH
from whichone.speaker.rooms.room_places import FALSE, TRUE, Comparison, related

Split = list[tuple[Description, np.ndarray]]  # where each group is, and the indices of its things

MOST_LANDMARKS = 7  # whose twos and threes are tried
FEWEST = 0.15  # the share of the things that must be on either side of a cut


def splits_of(comparison: Comparison) -> Iterator[Split]:
    """The plainest first."""
    if comparison.landmarks:
        yield from _by_support(comparison)
        yield from _by_nearest(comparison)
    if (rightwards := comparison.rightwards) is not None:
        yield from _in_two(rightwards, Rank("left"), Rank("right"), comparison.step)
    solids = comparison.solids
    yield from _in_two(np.array([solids.bottom, solids.top]), Rank("bottom"), Rank("top"), 2 * comparison.step)
    yield from islice(_by_distance(comparison), 1)


def _by_distance(comparison: Comparison) -> Iterator[Split]:
    for landmark, distances in zip(comparison.landmarks, comparison.pairs.distance.T, strict=True):
        ends = (ENGLISH.realise.comparative(key, landmark.description) for key in ("closest", "farthest"))
        yield from _in_two(distances[None], next(ends), next(ends), comparison.step / 2)


def _by_support(comparison: Comparison) -> Iterator[Split]:
    degrees = comparison.degrees("on")
    if ((degrees >= TRUE).sum(1) == 1).all():
        columns = degrees.argmax(1)
        yield [(related("on", comparison.landmarks[own]), np.flatnonzero(columns == own)) for own in np.unique(columns)]


def _by_nearest(comparison: Comparison) -> Iterator[Split]:
    """Each thing goes with the nearest of two or three landmarks, which are chosen so that few are in doubt."""
    pairs = comparison.pairs
    distances, things = pairs.distance, len(pairs.distance)
    noticeable = np.argsort(-pairs.landmarks.size, kind="stable")[:MOST_LANDMARKS]
    for count in (2, 3):
        choices = np.array(list(combinations(noticeable, count)), dtype=int).reshape(-1, count)
        to_each = distances[:, choices]  # thing, choice, landmark
        nearest, ordered = to_each.argmin(2), np.sort(to_each, 2)
        sizes = (nearest[..., None] == np.arange(count)).sum(0)
        in_doubt = (ordered[..., 1] - ordered[..., 0] < comparison.step).mean(0)
        remoteness = ordered[..., 0].mean(0) / max(distances.mean(), 1e-9)
        costs = ((sizes / things) ** 2).sum(1) + 2 * in_doubt + remoteness / 2
        usable = np.flatnonzero(sizes.all(1) & (in_doubt <= FEWEST))
        if len(usable):
            best = usable[costs[usable].argmin()]
            groups = [np.flatnonzero(nearest[:, best] == place) for place in range(count)]
            yield [(_near(comparison, own, column), own) for own, column in zip(groups, choices[best], strict=True)]


def _near(comparison: Comparison, group: np.ndarray, column: int) -> Description:
    landmark = comparison.landmarks[column]
    if (comparison.degrees("on")[group, column] >= TRUE).all():
        return related("on", landmark)
    if (comparison.degrees("near")[group, column] >= FALSE).all():
        return related("near", landmark)
    return Description(ranks=(ENGLISH.realise.comparative("closest", landmark.description),))


def _in_two(scales: Floats, low: Rank, high: Rank, least_gap: float) -> Iterator[Split]:
    """At a clear gap near the middle, which must part the things alike on every row of `scales`."""
    order = np.argsort(scales[0], kind="stable")
    along = scales[:, order]
    below, above = np.maximum.accumulate(along, 1), np.minimum.accumulate(along[:, ::-1], 1)[:, ::-1]
    gaps = (above[:, 1:] - below[:, :-1]).min(0)
    shares = np.arange(1, len(order)) / len(order)
    evenness = np.minimum(shares, 1 - shares)
    merits = np.where((gaps >= least_gap) & (evenness >= FEWEST), gaps * evenness**2, 0)
    if merits.any():
        cut = merits.argmax() + 1
        yield [(Description(ranks=(low,)), order[:cut]), (Description(ranks=(high,)), order[cut:])]
