"""Means, with intervals that treat pairs, and not mentions, as independent."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

FEWEST_PAIRS = 5  # for an interval


class Key(NamedTuple):
    measure: str
    group: str
    level: int | str  # a repetition, a class of words, or ALL


ALL = "all"


@dataclass(frozen=True)
class Estimate:
    """`low` and `high` are the ends of the 95% interval, or NaN where the data support none."""

    mean: float
    low: float
    high: float
    pairs: int
    count: int  # of mentions, words or chains: whatever the mean is over


@dataclass(frozen=True)
class Scale:
    least: float = 0
    most: float = 1
    # Where each value compares two pairs, each pair stands on both sides. That doubles the standard error
    # (Hoeffding 1948, on U-statistics).
    sides: int = 1


class Tally:
    """Each pair's sum and count, for each key."""

    def __init__(self) -> None:
        self._sums: dict[Key, dict[int, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))

    def add(self, key: Key, pair: int, total: float, count: int = 1) -> None:
        sums = self._sums[key][pair]
        sums[0] += total
        sums[1] += count

    def __iter__(self) -> Iterator[Key]:
        return iter(self._sums)

    def estimate(self, key: Key, scale: Scale) -> Estimate:
        totals, counts = np.array(list(self._sums[key].values()), dtype=float).T
        mean = float(totals.sum() / counts.sum())
        margin = scale.sides * _margin(totals - mean * counts, counts)
        low, high = np.clip([mean - margin, mean + margin], scale.least, scale.most)
        return Estimate(mean, float(low), float(high), len(counts), int(counts.sum()))


def _margin(residuals: np.ndarray, counts: np.ndarray) -> float:
    """Student's t on the cluster-robust standard error, with Bell and McCaffrey's (2002) correction for leverage.

    A few pairs that say most of what is said count as fewer pairs.
    """
    from scipy.special import stdtrit

    shares = counts / counts.sum()
    if len(counts) < FEWEST_PAIRS or np.allclose(residuals, 0):
        return math.nan
    error = math.sqrt((residuals**2 / (1 - shares)).sum()) / counts.sum()
    effective_pairs = 1 / (shares**2).sum()
    return float(stdtrit(max(effective_pairs - 1, 1), 0.975) * error)
