"""Choose a threshold above which few answers are wrong, with a stated confidence.

This is Learn then Test (Angelopoulos et al. 2021) with a fixed sequence of thresholds. Each scene is one observation,
however many cases it has, so nothing is assumed of how the cases of a scene fail together.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.calibration import NEVER

CONFIDENCE = 0.9
MOST_THRESHOLDS = 50
NO_FIND = -1.0  # in place of a probability, where the answer would not point at any threshold


@dataclass(frozen=True)
class Sample:
    """The answers to some cases."""

    chances: Floats  # of `found`, or NO_FIND
    are_wrong: np.ndarray
    scenes: np.ndarray

    @property
    def scene_count(self) -> int:
        return len(np.unique(self.scenes))

    def finds(self, threshold: float) -> np.ndarray:
        return self.chances >= threshold

    def errors(self, threshold: float) -> np.ndarray:
        return np.asarray(self.finds(threshold) & self.are_wrong)

    def by_scene(self, values: np.ndarray) -> Floats:
        """The mean over the cases of each."""
        _, scene, sizes = np.unique(self.scenes, return_inverse=True, return_counts=True)
        return np.asarray(np.bincount(scene, values) / sizes)


def thresholds_to_test(pilot: Sample, scenes: int, risk: float) -> list[float]:
    """Downwards, from the one that is likeliest to pass on that many scenes.

    The order may not depend on the scenes that test it, so it is chosen on others.
    """
    chances = pilot.chances[pilot.finds(0)]
    if not len(chances):
        return [0]
    quantiles = np.quantile(chances, np.linspace(0, 1, MOST_THRESHOLDS), method="lower")
    thresholds = [*sorted(set(quantiles.tolist()), reverse=True)[:-1], 0]
    # The very surest are few and often too bold, so none is trusted beyond half of the risk.
    doubts = np.maximum(1 - pilot.chances, risk / 2)

    def hoped_bound(threshold: float) -> float:
        finds = pilot.finds(threshold)
        share = pilot.by_scene(finds).mean()
        return _clopper_pearson(pilot.by_scene(finds * doubts).mean() / share, share * scenes)

    return thresholds[int(np.argmin([*map(hoped_bound, thresholds)])) :]


def threshold_for(samples: Sequence[Sample], thresholds: Sequence[float], risk: float) -> float:
    """The last that passes on every sample, before one fails. NEVER if the first does."""
    chosen = NEVER
    for threshold in thresholds:
        if not all(_passes(sample, threshold, risk) for sample in samples):
            break
        chosen = threshold
    return chosen


def fewest_scenes(risk: float, error_rate: float = 0) -> int:
    """How many it takes to promise the risk, if all cases are finds and this lower share of the scenes fails."""
    count = math.ceil(math.log(1 - CONFIDENCE) / math.log1p(-risk))
    while _clopper_pearson(error_rate, count) > risk * (1 + 1e-9):
        count = math.ceil(count * 1.05)
    return count


def growth_needed(sample: Sample, thresholds: Sequence[float], risk: float) -> float:
    """About how many times as many such scenes would keep the promise. Infinite if no number would."""
    growth = math.inf
    for threshold in thresholds:
        finds, errors = (sample.by_scene(cases).sum() for cases in (sample.finds(threshold), sample.errors(threshold)))
        if errors < 0.9 * risk * finds:
            growth = min(growth, fewest_scenes(risk, errors / finds) / finds)
    return growth


def _passes(sample: Sample, threshold: float, risk: float) -> bool:
    """At most `risk` of the finds are wrong just when a scene's mean excess of errors is at most zero."""
    excess = sample.errors(threshold) - risk * sample.finds(threshold)
    if excess.sum() > 0:  # counted by case, as where the largest scenes fail
        return False
    return _chance_of_a_positive_mean(sample.by_scene(excess), most=1 - risk) <= 1 - CONFIDENCE


def _chance_of_a_positive_mean(values: Floats, most: float) -> float:
    """The p-value of Gaffke (2005) and of Learned-Miller and Thomas (2019), for values that cannot exceed `most`.

    One worst value joins the sample, for the kind of scene that has not been met, and all get uniformly random weights.
    Where values are of only two sorts, it is the exact binomial test.
    """
    from scipy.interpolate import BSpline

    knots = np.sort([*values[values != 0], most])  # a zero has no bearing on the sign
    if knots[0] > 0:
        return 1
    # The weighted mean's density is the B-spline on those knots (Curry and Schoenberg 1966). This is its upper tail.
    degree = len(knots) - 1
    padded = np.pad(knots, degree, constant_values=(knots[0] - 1, knots[-1] + 1))
    return float(BSpline(padded, np.repeat([1.0, 0.0], degree), degree)(0))


def _clopper_pearson(error_rate: float, count: float) -> float:
    from scipy.stats import beta

    return float(beta.ppf(CONFIDENCE, error_rate * count + 1, (1 - error_rate) * count)) if error_rate < 1 else 1.0
