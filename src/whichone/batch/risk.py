"""Choose a threshold above which few answers are wrong, with a stated confidence.

This is Learn then Test (Angelopoulos et al. 2021) with a fixed sequence of thresholds. Each test is a Clopper-Pearson
bound on the effective sample size (Korn and Graubard 1998), since cases about one scene tend to fail together.
"""

import math
from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.calibration import NEVER

CONFIDENCE = 0.9
LEAST_CORRELATION = 0.01  # within a scene: a few scenes without an error do not show that there is none
MOST_THRESHOLDS = 50


@dataclass(frozen=True)
class Finds:
    """Answers that would point, if their probability were high enough."""

    chances: Floats
    are_wrong: np.ndarray
    scenes: np.ndarray

    def above(self, threshold: float) -> "Finds":
        kept = self.chances >= threshold
        return Finds(self.chances[kept], self.are_wrong[kept], self.scenes[kept])


def threshold_for(finds: Finds, risk: float) -> float:
    """The lowest that passes, going down from the one that is likeliest to. NEVER if that one fails."""
    if not len(finds.chances):
        return NEVER
    shares = np.linspace(1, 0, MOST_THRESHOLDS)
    thresholds = sorted(set(np.quantile(finds.chances, shares, method="lower").tolist()), reverse=True)
    # The order of the tests may not depend on which answers were wrong, so the start goes by their probabilities.
    # The very surest are few and often too bold, so none is trusted beyond half of the risk.
    hoped = [
        _upper_bound(np.maximum(1 - one.chances, risk / 2).mean(), one.scenes, LEAST_CORRELATION)
        for one in map(finds.above, thresholds)
    ]
    chosen, overall = NEVER, correlation_of(finds)
    for threshold in thresholds[int(np.argmin(hoped)) :]:
        own = finds.above(threshold)
        if _upper_bound(own.are_wrong.mean(), own.scenes, max(overall, correlation_of(own))) > risk:
            break
        chosen = threshold
    return chosen


def fewest_cases(risk: float, error_rate: float = 0) -> int:
    """How many independent finds it takes to promise the risk, if this share of them is wrong. It must be lower."""
    count = math.ceil(math.log(1 - CONFIDENCE) / math.log1p(-risk))
    while _clopper_pearson(error_rate, count) > risk * (1 + 1e-9):
        count = math.ceil(count * 1.05)
    return count


def effective_size(scenes: np.ndarray, correlation: float = LEAST_CORRELATION) -> float:
    """How many independent cases these are worth: Kish's design effect, and less if it is estimated from few scenes."""
    from scipy.stats import t

    _, sizes = np.unique(scenes, return_counts=True)
    if len(sizes) < 2:
        return float(len(sizes))
    design_effect = 1 + ((sizes**2).sum() / len(scenes) - 1) * correlation
    few_scenes = (t.ppf(CONFIDENCE, len(scenes) - 1) / t.ppf(CONFIDENCE, len(sizes) - 1)) ** 2
    return float(len(scenes) / design_effect * few_scenes)


def correlation_of(finds: Finds) -> float:
    """Between the errors of two cases about one scene."""
    _, scene, sizes = np.unique(finds.scenes, return_inverse=True, return_counts=True)
    surprises, pairs = finds.are_wrong - finds.are_wrong.mean(), (sizes * (sizes - 1)).sum()
    if not (pairs and surprises.any() and len(sizes) > 1):
        return LEAST_CORRELATION
    # Measured from their own mean, the scenes' sums spread less than they would round the true one.
    between = (np.bincount(scene, surprises) ** 2).sum() * len(sizes) / (len(sizes) - 1)
    return float(np.clip((between - (surprises**2).sum()) / pairs / surprises.var(), LEAST_CORRELATION, 1))


def _upper_bound(error_rate: float, scenes: np.ndarray, correlation: float) -> float:
    return _clopper_pearson(error_rate, effective_size(scenes, correlation))


def _clopper_pearson(error_rate: float, count: float) -> float:
    from scipy.stats import beta

    return float(beta.ppf(CONFIDENCE, error_rate * count + 1, (1 - error_rate) * count)) if error_rate < 1 else 1.0
